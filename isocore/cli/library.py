"""``isocore library``."""

from typing import Annotated

import typer
from typer import Argument, Option

from isocore.api.library import describe_library
from isocore.cli import console, options
from isocore.core.provenance import provenance
from isocore.workspace import KINDS, Workspace
from isocore.workspace.items import UNDO_DAYS

library = typer.Typer(help="List, rename, delete and restore what you have in the workspace.", rich_markup_mode=None)

Name = Annotated[str, Argument(help="A space, lexicon, run or study of yours.")]
Kind = Annotated[str | None, Option(help=f"One of {', '.join(KINDS)}, if several entries have the name.")]


@library.command("list")
def list_entries(as_json: options.Json = False) -> None:
    """List your spaces, lexicons, runs and studies, and what can still be restored."""
    entries = describe_library(Workspace())
    if as_json:
        console.print_json({"entries": entries, "provenance": provenance([])})
    else:
        console.print_table(["Name", "Kind", "Holds", "State"], (list(entry.values()) for entry in entries))


@library.command()
def rename(old: Name, new: Annotated[str, Argument()], kind: Kind = None, as_json: options.Json = False) -> None:
    """Give an entry another name."""
    name = Workspace().rename(old, new, kind=kind)
    _report(f'"{old}" is now "{name}".', name, as_json)


@library.command()
def delete(name: Name, kind: Kind = None, as_json: options.Json = False) -> None:
    """Delete an entry. That can be undone for a week."""
    from isocore.jobs import delete_entry

    delete_entry(Workspace(), name, kind)
    _report(f'"{name}" was deleted. For {UNDO_DAYS} days, isocore library restore brings it back.', name, as_json)


@library.command()
def restore(name: Name, kind: Kind = None, as_json: options.Json = False) -> None:
    """Undo a deletion. Of several with one name, the earlier ones are listed as NAME/ID."""
    restored = Workspace().restore(name, kind=kind)
    _report(f'"{restored}" is back.', restored, as_json)


def _report(message: str, name: str, as_json: bool) -> None:
    if as_json:
        console.print_json({"name": name, "notes": [message], "provenance": provenance([])})
    else:
        console.print_line(message)
