"""What a study is: a spec that is planned into stages of independent cells, each giving rows of one table."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BeforeValidator, Field

from isocore.core.display.numbers import parse_count
from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.limits import DEFAULT_MAX_WORDS, MAX_WORDS
from isocore.core.provenance import Input
from isocore.core.settings import Entry, Settings, choose
from isocore.io.files import File
from isocore.io.lexicons import read_lexicon
from isocore.studies.engine.costs import Cost
from isocore.workspace import Workspace, packing

FORMAT = 1

Row = dict[str, Any]
FIXED_SEED = 1_000
"""A finished side is trained once, with a seed of its own, so that it is never the run it is compared with."""

Seed = Annotated[int, Field(ge=0, lt=FIXED_SEED)]
Count = Annotated[int, BeforeValidator(parse_count)]
Files = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


class Spec(Settings):
    format: Literal[1] = 1
    study: str
    title: str = ""
    encoding: str = Field("utf-8", description="The encoding of the text files.")
    columns: tuple[int, int] | None = Field(None, description="The source and target columns of the lexicons.")
    max_words: int = Field(DEFAULT_MAX_WORDS, ge=100, le=MAX_WORDS, description="Words of each space that are used.")
    corpus_tokens: dict[str, Count] = Field(
        {}, description="The size of each corpus, by its path. With it, a dry run needs none of the files."
    )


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
    columns: tuple[int, int] | None = None
    read: list[Input] = field(default_factory=list)
    """All that the plan has asked for."""

    def path(self, name: str) -> Path | None:
        path = self.base / name
        return path if path.exists() else None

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
    table: Literal["curves", "languages", "topics", "algorithms"] = "curves"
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
    return {name: methods[name].configure(own.pop("preset", None), own).model_dump() for name, own in given.items()}
