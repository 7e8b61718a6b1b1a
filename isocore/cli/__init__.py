"""The ``isocore`` command: a module for each subcommand."""
