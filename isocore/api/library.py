"""Adding files to the workspace, listing it, and finding in it the lexicon for a pair."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from isocore.api.study import open_study
from isocore.core.display.plurals import counted
from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.progress import Progress, silent
from isocore.core.space import Space
from isocore.diagnosis.lexicon_choice import fitting_stored_lexicon
from isocore.io.atomic import is_busy
from isocore.io.vectors import read_space
from isocore.workspace import KINDS, Workspace, entries, texts
from isocore.workspace.items import FORMAT, Item
from isocore.workspace.run_stores import is_unfinished
from isocore.workspace.snapshots import snapshots_in

_OPENERS: dict[str, Callable[[Item], object]] = {
    "space": entries.open_space,
    "lexicon": entries.open_lexicon,
    "text": texts.sides_of,
    "study": open_study,
    "dictionary": entries.open_lexicon,
}


def add_space_file(
    path: Path,
    name: str,
    *,
    labels: Path | None,
    max_words: int,
    encoding: str,
    workspace: Workspace,
    progress: Progress = silent,
) -> str:
    return workspace.add_space(read_space(path, max_words, encoding=encoding, labels=labels, progress=progress), name)


def describe_library(workspace: Workspace) -> list[dict[str, str]]:
    """Return the name, kind, size and state of each of the user's entries, the deleted ones last."""
    folders = {kind: workspace.folder(folder) for kind, folder in KINDS.items()}
    kept = [(kind, *entry) for kind, folder in folders.items() for entry in folder.items().items()]
    gone = [(kind, *entry) for kind, folder in folders.items() for entry in folder.deleted().items()]
    states = [_state(kind, item) for kind, _, item in kept] + ["deleted"] * len(gone)
    return [
        {"name": name, "kind": kind, "holds": describe_size(kind, item), "state": state}
        for (kind, name, item), state in zip(kept + gone, states, strict=True)
    ]


def describe_size(kind: str, item: Item) -> str:
    if kind in ("run", "study"):
        return counted(len(snapshots_in(item.folder)), "space")
    if kind == "text":
        tokens = " + ".join(f"{side['tokens']:,}" for side in item.details.get("sides", ()))
        pairs = f"; {counted(item.details['pairs'], 'passage')} on both sides" if "pairs" in item.details else ""
        return f"{tokens} tokens{pairs}" if tokens else ""
    return "".join(counted(item.details[f"{noun}s"], noun) for noun in ("word", "pair") if f"{noun}s" in item.details)


def _state(kind: str, item: Item) -> str:
    try:
        _OPENERS.get(kind, Item.checked)(item)
    except InputError:
        return "damaged" if item.details.get("format", FORMAT) == FORMAT else "of a later isocore"
    if is_busy(item.folder):
        return "running"
    if not all(map(entries.is_whole, snapshots_in(item.folder))):
        return "damaged"
    return "unfinished" if is_unfinished(item) or (kind == "study" and not open_study(item)) else "whole"


def best_lexicon(workspace: Workspace, source: Space, target: Space) -> Lexicon:
    """Return the stored lexicon that fits the pair, the user's own before the demo's, or else words spelled alike."""
    lexicons, damaged = [], []
    for name in workspace.lexicon_names():
        try:
            lexicons.append(workspace.lexicon(name))
        except InputError as error:
            damaged.append(f"It was chosen without a look at one lexicon. {error}")
    best = fitting_stored_lexicon(lexicons, source, target) or Lexicon.stand_in(source, target)
    return replace(best, notes=(*best.notes, *damaged)) if damaged else best
