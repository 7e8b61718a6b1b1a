"""A space or a lexicon from whatever names it: the object, a path, or a name in the workspace."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.progress import Progress, silent
from isocore.core.space import Space
from isocore.io.lexicons import read_lexicon
from isocore.io.vectors import check_max_words, read_space
from isocore.workspace import Workspace

PathLike: TypeAlias = str | os.PathLike[str]
SpaceLike: TypeAlias = Space | PathLike
LexiconLike: TypeAlias = Lexicon | PathLike | Iterable[tuple[str, str]]


def load_space(
    space: SpaceLike, max_words: int, encoding: str, workspace: Workspace | None, progress: Progress = silent
) -> Space:
    check_max_words(max_words)
    if isinstance(space, Space):
        return space.head(max_words)
    if not isinstance(space, str | os.PathLike):
        raise InputError("A space must be a path, a name or a Space. Wrap an array with Space.from_array.")
    if Path(space).is_file():
        return read_space(space, max_words, encoding=encoding, progress=progress)
    workspace = workspace or Workspace()
    return workspace.space(_stored_name(space, workspace.space_names(), "space")).head(max_words)


def load_lexicon(lexicon: LexiconLike, encoding: str, workspace: Workspace | None) -> Lexicon:
    if isinstance(lexicon, Lexicon):
        return lexicon
    if not isinstance(lexicon, str | os.PathLike):
        return Lexicon(tuple((source, target) for source, target in lexicon))
    if Path(lexicon).is_file():
        return read_lexicon(lexicon, encoding=encoding)
    workspace = workspace or Workspace()
    return workspace.lexicon(_stored_name(lexicon, workspace.lexicon_names(), "lexicon"))


def reading_notes(*inputs: Space | Lexicon | None) -> tuple[str, ...]:
    """Return what the readers had to say, each note under its file's name."""
    notes = (f"{item.name}: {note}" for item in inputs if item is not None for note in item.notes)
    return tuple(dict.fromkeys(notes))


def check_seed(seed: int) -> None:
    if not 0 <= seed < 2**31:
        raise InputError(f"The seed must be between 0 and {2**31 - 1}, not {seed}.")


def _stored_name(path: PathLike, names: list[str], kind: str) -> str:
    name = Path(path).as_posix()
    if name in names:
        return name
    cause = "this is a folder" if Path(path).is_dir() else "no such file"
    some = ", ".join(names[:8]) + (", …" if len(names) > 8 else "")
    raise InputError(f"{path}: {cause}, and the workspace has no {kind} of that name (it has {some}).")
