"""``python -m isocore`` is the ``isocore`` command."""

from isocore.cli.main import main

if __name__ == "__main__":
    main()
