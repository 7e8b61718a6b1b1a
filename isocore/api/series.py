"""Reading the spaces of a comparison, some of which are whole series, each once and under a name of its own."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from isocore.api.inputs import SpaceLike, load_space
from isocore.comparison.result import Edge
from isocore.core.errors import InputError
from isocore.core.limits import MAX_COMPARED_SPACES
from isocore.core.progress import Progress
from isocore.core.series import AXES, axis_in
from isocore.core.space import Space
from isocore.io.snapshots import find_snapshots, is_series
from isocore.io.streams import unpacked_name
from isocore.io.vectors import read_space
from isocore.workspace import Workspace
from isocore.workspace.items import Item
from isocore.workspace.snapshots import named_snapshots, position


@dataclass(frozen=True)
class Series:
    """A run's spaces, opened, with their positions on its axis."""

    axis: str
    spaces: tuple[tuple[int, Space], ...]

    @classmethod
    def of(cls, workspace: Workspace, run: Item) -> "Series":
        items = list(named_snapshots(run.checked()).values())
        axis = axis_in(items[0].details if items else ())
        return cls(axis.name, tuple((position(item), workspace.space(item.name)) for item in items))


@dataclass(frozen=True)
class _Entry:
    """A space that is not yet read. ``typed`` tells it from another of the same name."""

    typed: str
    read: Callable[[], Space] = field(compare=False)
    name: str | None = None
    axis: str | None = None
    position: int = 0


@dataclass
class SpacesReader:
    max_words: int
    encoding: str
    workspace: Workspace
    drop_affixes: bool
    unread: dict[str, str] = field(default_factory=dict)

    def read(self, groups: Sequence[Sequence[SpaceLike]], progress: Progress) -> list[tuple[Edge, list[Space]]]:
        """Return each group's spaces, without those that cannot be read."""
        listed = [list(dict.fromkeys(entry for given in group for entry in self._entries(given))) for group in groups]
        entries, spaces = list(dict.fromkeys(entry for group in listed for entry in group)), dict[_Entry, Space]()
        if len(entries) > MAX_COMPARED_SPACES:
            raise InputError(f"{len(entries):,} spaces are past the limit of {MAX_COMPARED_SPACES} in one comparison.")
        for done, entry in enumerate(entries):
            progress(done / len(entries), f"Reading {entry.name or Path(entry.typed).name}")
            try:
                space = entry.read().without_affixes() if self.drop_affixes else entry.read()
            except InputError as error:
                self.unread[entry.name or entry.typed] = str(error)
            else:
                spaces[entry] = replace(space, name=entry.name) if entry.name else space
        spaces = _named_apart(spaces)
        return [
            _edge([entry for entry in entries if entry in spaces], spaces, len(group) == 1)
            for entries, group in zip(listed, groups, strict=True)
        ]

    def _entries(self, given: SpaceLike | Series) -> Iterator[_Entry]:
        load = partial(load_space, max_words=self.max_words, encoding=self.encoding, workspace=self.workspace)
        if isinstance(given, Series):
            yield from (_Entry(space.name, partial(load, space), None, given.axis, at) for at, space in given.spaces)
            return
        if not isinstance(given, str | os.PathLike):
            yield _Entry(f"{getattr(given, 'name', 'space')} {id(given)}", partial(load, given))
            return
        path, typed = Path(given), os.fspath(given)
        try:
            if is_series(path):
                axis, members = find_snapshots(path)
                stem = path.absolute().name if path.is_dir() else unpacked_name(path.name).stem
                for at, file in members.items():
                    read = partial(read_space, file.path, self.max_words, encoding=self.encoding, matrix=file.matrix)
                    yield _Entry(f"{typed}/{at}", read, f"{stem}/{AXES[axis].label(at)}", axis, at)
            elif not path.exists() and (run := self.workspace.folder("runs").items().get(typed)):
                yield from self._entries(Series.of(self.workspace, run))
            else:
                yield _Entry(typed, partial(load, given))
        except InputError as error:
            self.unread[typed] = str(error)


def _named_apart(spaces: dict[_Entry, Space]) -> dict[_Entry, Space]:
    """Give different spaces different names. One that was given both alone and in its series is one space."""
    members = {space.name: space for entry, space in spaces.items() if entry.axis}
    for entry, space in spaces.items():
        if not entry.axis and (member := members.get(space.name)) and member.fingerprint == space.fingerprint:
            spaces[entry] = member
    distinct = {space: entry.typed for entry, space in spaces.items()}
    taken, seen, renamed = Counter(space.name for space in distinct), Counter[str](), {}
    for space, typed in distinct.items():
        if taken[space.name] > 1:
            seen[space.name] += 1
            renamed[space] = replace(space, name=typed if Path(typed).exists() else f"{space.name} {seen[space.name]}")
    return {entry: renamed.get(space, space) for entry, space in spaces.items()}


def _edge(entries: list[_Entry], spaces: dict[_Entry, Space], alone: bool) -> tuple[Edge, list[Space]]:
    """Return one edge of the matrix, and its spaces. Only a series that stands ``alone`` gives its edge an axis."""
    axis = entries[0].axis if alone and entries else None
    positions = tuple(entry.position for entry in entries) if axis else ()
    distinct = list(dict.fromkeys(spaces[entry] for entry in entries))
    return Edge(tuple(space.name for space in distinct), axis, positions), distinct
