"""A space or a lexicon from whatever names it: the object, a path, or a name in the workspace."""

import operator
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.limits import check_max_words
from isocore.core.progress import Progress, silent
from isocore.core.settings import choose
from isocore.core.space import Space
from isocore.diagnosis.guards import Lexicons
from isocore.io.atomic import aside, claim_file
from isocore.io.lexicons import read_lexicon
from isocore.io.models import is_model
from isocore.io.vectors import read_space
from isocore.workspace import Workspace

PathLike: TypeAlias = str | os.PathLike[str]
SpaceLike: TypeAlias = Space | PathLike
LexiconLike: TypeAlias = Lexicon | PathLike | Mapping[str, str | Sequence[str]] | Iterable[tuple[str, str]]
LexiconsLike: TypeAlias = LexiconLike | Sequence[Lexicon | PathLike] | None
T = TypeVar("T")


def load_space(
    space: SpaceLike, max_words: int, encoding: str, workspace: Workspace | None, progress: Progress = silent
) -> Space:
    check_max_words(max_words)
    if isinstance(space, str | os.PathLike):
        if Path(space).is_file() or is_model(Path(space)):
            return read_space(space, max_words, encoding=encoding, progress=progress)
        workspace = workspace or Workspace()
        space = workspace.space(_stored_name(space, workspace.space_names(), "space"))
    if not isinstance(space, Space):
        raise InputError("A space must be a path, a name or a Space. Wrap an array with Space.from_array.")
    note = f"Only the first {max_words:,} of its {len(space):,} words were used. For more, raise `max_words`."
    return space if len(space) <= max_words else replace(space.head(max_words), notes=(*space.notes, note))


def load_lexicon(lexicon: LexiconLike, workspace: Workspace | None, **reading: Any) -> Lexicon:
    """``reading`` goes to ``read_lexicon``, if this is a file."""
    if isinstance(lexicon, Lexicon):
        return lexicon
    if not isinstance(lexicon, str | os.PathLike):
        return Lexicon(list(lexicon) if isinstance(lexicon, tuple) else lexicon)  # type: ignore[arg-type]
    if Path(lexicon).is_file():
        return read_lexicon(lexicon, **reading)
    workspace = workspace or Workspace()
    return workspace.lexicon(_stored_name(lexicon, workspace.lexicon_names(), "lexicon"))


def load_lexicons(names: Iterable[LexiconLike | None], workspace: Workspace | None, **reading: Any) -> Lexicons:
    """``names`` are those given as train, test and lexicon."""
    lexicons = Lexicons(*(None if name is None else load_lexicon(name, workspace, **reading) for name in names))
    if lexicons.whole is not None and len(lexicons.given) > 1:
        raise InputError("Give either `lexicon`, which is split, or `train` and `test`, but not both.")
    return lexicons


def as_list(value: Any) -> list[Any]:
    """Return the one or many things that an argument names. A list of word pairs is one lexicon."""
    value = list(value) if isinstance(value, Iterator) else value
    if isinstance(value, list | tuple) and not (value and isinstance(value[0], list | tuple)):
        return list(value)
    return [] if value is None else [value]


def claim_table(
    path: PathLike | None, writers: Mapping[str, Callable[[T], bytes]], *, overwrite: bool
) -> Callable[[T], None]:
    """Refuse now an output that could not be written, and return what writes it when the work is done."""
    if path is None:
        return lambda result: None
    write = choose(writers, Path(path).suffix.lower(), "table format")
    claim_file(Path(path), overwrite=overwrite)

    def save(result: T) -> None:
        with aside(Path(path)) as draft:
            draft.write_bytes(write(result))
            claim_file(Path(path), overwrite=overwrite)  # another command may have written it in the meantime

    return save


def check_seed(seed: int) -> None:
    if not 0 <= operator.index(seed) < 2**31:
        raise InputError(f"The seed must be between 0 and {2**31 - 1}, not {seed}.")


def _stored_name(path: PathLike, names: list[str], kind: str) -> str:
    name = Path(path).as_posix()
    if name in names:
        return name
    cause = "this is a folder" if Path(path).is_dir() else "no such file"
    some = ", ".join(names[:8]) + (", …" if len(names) > 8 else "")
    raise InputError(f"{path}: {cause}, and the workspace has no {kind} of that name (it has {some}).")
