"""What a study is: a spec that is planned into stages of independent cells, each giving rows of one table."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.provenance import Input
from isocore.core.settings import Entry, choose
from isocore.io.files import File
from isocore.io.lexicons import read_lexicon
from isocore.studies.engine.costs import Cost
from isocore.studies.engine.spec import Spec
from isocore.workspace import Workspace, packing

Row = dict[str, Any]


P = TypeVar("P", bound=Spec)


@dataclass(frozen=True)
class Inputs:
    """Where the names in a spec are looked up: below ``base``, else in the workspace."""

    base: Path
    workspace: Workspace
    encoding: str
    max_words: int = DEFAULT_MAX_WORDS
    corpus_tokens: Mapping[str, int] = field(default_factory=dict)
    absent: list[str] | None = None
    """If a list, a missing file is noted here and planning goes on. Such a plan cannot be run."""
    columns: tuple[int | str, int | str] | None = None
    read: list[Input] = field(default_factory=list)
    """All that the plan has asked for."""

    def path(self, name: str) -> Path | None:
        path = self.base / name
        return path if path.exists() else None

    def corpus(self, name: str) -> tuple[Path | None, str]:
        """Return a corpus's file or folder, if it is there, and its encoding."""
        if self.path(name) is None and name in (*self.workspace.corpus_names(), *self.workspace.text_items()):
            return self.workspace.corpus(name).path, "utf-8"
        return self.path(name), self.encoding

    def file(self, path: Path) -> File:
        self.read.append(found := File.at(path))
        return found

    def missing(self, name: str) -> None:
        if self.absent is None:
            raise InputError(f"{name}: not found in {self.base}, nor in the workspace. `data` names another folder.")
        self.absent.append(name)

    def lexicon(self, names: Iterable[str]) -> Lexicon:
        """Join the named lexicons, in order."""
        parts = []
        for name in names:
            if path := self.path(name):
                parts.append(read_lexicon(path, encoding=self.encoding, columns=self.columns))
            elif name in self.workspace.lexicon_items():
                parts.append(self.workspace.lexicon(name))
            else:
                self.missing(name)
        self.read.extend(parts)
        return Lexicon(tuple(pair for part in parts for pair in part.pairs), " + ".join(part.name for part in parts))


@dataclass(frozen=True)
class CellFolders:
    """Where a cell works: the study's folder, and a cache that studies share."""

    folder: Path
    cache: Path


@dataclass(frozen=True, eq=False)
class Cell:
    """A piece of work that depends only on its arguments and on earlier stages."""

    label: str
    function: Callable[..., list[Row]]
    """Called with a ``CellFolders`` and the arguments."""
    arguments: tuple[Any, ...]
    cost: Cost

    @cached_property
    def key(self) -> str:
        return packing.key(packing.refer(self.function), self.arguments)


@dataclass(frozen=True, kw_only=True)
class Study(Entry[P], Generic[P]):
    """A study's entry in ``STUDIES``."""

    plan: Callable[[P, Inputs], list[list[Cell]]]
    paper: str
    """Where the experiment is in its paper."""
    table: Literal["curves", "languages", "texts", "topics", "algorithms"] = "curves"
    """Which kind of table it makes."""
    measures: tuple[str, ...] = ("mrr_fixed_test", "rsim_shared")
    """The panels that its figure opens with."""
    lines: str = "method"
    """The column of the table that tells that figure's lines apart."""
    stacked: bool = False
    """Whether the panels stand on one shared axis, or side by side."""

    @property
    def page(self) -> str:
        return "game" if self.table == "algorithms" else "curves"


def method_settings(methods: Mapping[str, Entry[Any]], changes: Mapping[str, Row]) -> dict[str, Row]:
    """Return each method's settings in full. A method's ``changes`` may name a ``preset``."""
    for name in changes:
        choose(methods, name, "method in this study called")
    given = {name: dict(changes.get(name, {})) for name in methods}
    return {
        name: methods[name].configure(changes.pop("preset", None), changes).model_dump()
        for name, changes in given.items()
    }
