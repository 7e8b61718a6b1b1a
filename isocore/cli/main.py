"""The table of subcommands, and how a run ends."""

import io
import os
import sys

import typer

from isocore.cli import align, app, changes, check, compare, dictionary, fetch, inspect, library, measure, study, train
from isocore.cli.console import printable
from isocore.core.errors import InputError, explain
from isocore.core.version import __version__

cli = typer.Typer(
    help="See whether, and why, two word-embedding spaces can be aligned. With no command, opens the app.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    app.app,
    inspect.inspect,
    measure.measure,
    align.align,
    check.check,
    dictionary.dictionary,
    compare.compare,
    changes.changes,
    train.train,
    study.study,
    fetch.fetch,
):
    cli.command()(command)
cli.add_typer(library.library, name="library")


def main() -> None:
    """Exit with 2 for bad input and 1 for any other failure. ISOCORE_DEBUG=1 shows the traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:]
    if arguments == ["--version"]:
        print(f"isocore {__version__}")
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["app", *arguments]
    try:
        cli(arguments, prog_name="isocore")
    except Exception as error:
        if os.environ.get("ISOCORE_DEBUG"):
            raise
        print(f"isocore: {printable(explain(error))}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
