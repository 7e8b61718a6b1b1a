"""``isocore library``."""

from typing import Annotated

import typer
from typer import Argument, Option

from isocore.api.library import describe_library
from isocore.api.texts import stored
from isocore.cli import console, options
from isocore.core.provenance import provenance
from isocore.workspace import KINDS, Workspace
from isocore.workspace.items import UNDO_DAYS

library = typer.Typer(help="Add a text; list, rename, delete and restore what you have.", rich_markup_mode=None)

Name = Annotated[str, Argument(help="A space, lexicon, text, run, study or dictionary of yours.")]
Text = Annotated[str, Argument(help="A text in the workspace.")]
Kind = Annotated[str | None, Option(help=f"One of {', '.join(KINDS)}, if several entries have the name.")]


@library.command("list")
def list_entries(as_json: options.Json = False) -> None:
    """List your entries, and what can still be restored."""
    entries = describe_library(Workspace())
    if as_json:
        console.print_json({"entries": entries, "provenance": provenance([])})
    else:
        console.print_table(["Name", "Kind", "Holds", "State"], (list(entry.values()) for entry in entries))


@library.command()
def add(
    path: Annotated[str, Argument(help="A corpus, as a file or a folder, or one file of sentence pairs.")],
    translation: Annotated[str | None, Argument(help="The other side of a parallel text.")] = None,
    name: Annotated[str | None, Option(help="In the workspace. [default: the file's]")] = None,
    encoding: Annotated[list[str] | None, Option(help="Once, or once for each file. [default: utf-8]")] = None,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
) -> None:
    """Copy a text into the workspace, where every command takes it by name."""
    console.run(stored.add_text, locals())


@library.command()
def preview(
    name: Text,
    tokenizer: Annotated[str, Option(help="words, as-is or japanese.")] = "words",
    letters: Annotated[str, Option(help="The marks that are letters, none, or auto.")] = "auto",
    as_json: options.Json = False,
) -> None:
    """Show a text's size, and how it is split into words."""
    console.run(stored.preview_text, locals())


@library.command("set-encoding")
def set_encoding(
    name: Text,
    encoding: Annotated[list[str], Argument(help="One, or one for each of its files.")],
    as_json: options.Json = False,
) -> None:
    """Read a text again from its own files, in another encoding."""
    console.run(stored.set_encoding, locals())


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
