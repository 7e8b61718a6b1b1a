"""The table of subcommands, and how a run ends."""

import gc
import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from isocore.core.errors import InputError, explain
from isocore.core.version import __version__

_COMMANDS = "app inspect measure align check whatif dictionary compare changes train study fetch library"
"""Each has a module of its name, with a function or a group of that name."""

_STYLE: dict[str, Any] = {"add_completion": False, "pretty_exceptions_enable": False, "rich_markup_mode": None}
_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # at Python's 700, the collector takes a tenth of every import
_MOST_NUMBERS_IN_TEXT = 6  # a row of ELAN's export may have its begin, end and duration, in two units


class _Command(TyperCommand):
    """Lets ``--documents`` take one value or two, which Typer's options cannot."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        args = [part for word in args for part in (word.split("=", 1) if word.startswith("--documents=") else [word])]
        second = args.index("--documents") + 2 if "--documents" in args else len(args)
        if second < len(args) and _names_a_text(args[second]):
            args.insert(second, "--documents")
        return super().parse_args(ctx, args)


def _names_a_text(word: str) -> bool:
    """Say whether the word after the first of ``--documents`` is a second text, and not a flag or a space."""
    from isocore.io.vectors import read_space
    from isocore.workspace import Workspace

    is_a_space = {".vec", ".bin", ".npy", ".npz"} & set(Path(word).suffixes) or word in Workspace().space_names()
    if word.startswith("-") or is_a_space:
        return False
    try:
        return read_space(word, max_words=1).dimension <= _MOST_NUMBERS_IN_TEXT
    except InputError:
        return True


class _Commands(TyperGroup):
    """Imports only the command that is called."""

    def list_commands(self, ctx: Any) -> list[str]:
        return _COMMANDS.split()

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self.list_commands(ctx):
            return None
        found = getattr(import_module(f"isocore.cli.{cmd_name}"), cmd_name)
        holder = typer.Typer(**_STYLE)
        if isinstance(found, typer.Typer):
            holder.add_typer(found, name=cmd_name)
        else:
            holder.command(cls=_Command)(found)
        return typer.main.get_group(holder).commands[cmd_name]


cli = typer.Typer(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]}, **_STYLE)


@cli.callback()
def _about() -> None:
    """See whether, and why, two word-embedding spaces can be aligned. With no command, opens the app."""


def main() -> None:
    """Exit with 2 for bad input and 1 for any other failure. ISOCORE_DEBUG=1 shows the traceback."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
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
        from isocore.cli.console import printable

        print(f"isocore: {printable(explain(error))}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
    finally:
        gc.freeze()  # or the exit would search numba's objects for garbage, for a fifth of a second
