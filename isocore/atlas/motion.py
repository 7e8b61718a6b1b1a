"""Target words that move over a source which holds still: through a series of spaces, or the maps of a search."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from isocore.alignment.supervised.procrustes import procrustes
from isocore.atlas import layout
from isocore.atlas.topics import Topics, directions, find_topics
from isocore.core.alignment import Alignment
from isocore.core.arrays import Matrix, Rows
from isocore.core.display.numbers import show
from isocore.core.display.plurals import counted
from isocore.core.display.result import Part, Result
from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon, Pairs
from isocore.core.normalize import normalized, unit
from isocore.core.space import Space
from isocore.evaluation.bli.protocol import every_fifth
from isocore.measures.measure import LEAST_WORDS

ABSENT = -1
"""The host of a word that a frame's space lacks."""
AT_HOME = "Words at their translation"

_SOURCE_WORDS = 4_000
_MOVING_WORDS = 2_000
_TOPICS = 12


@dataclass(frozen=True)
class Line:
    """A curve beside the map. Its ``x`` counts frames."""

    name: str
    x: list[float]
    y: list[float | None]
    span: tuple[float, float] = (0, 1)
    """What its axis shows at least."""


@dataclass(frozen=True, eq=False, repr=False)
class Motion(Result):
    """Where some target words stand in each frame. ``isocore.plots.word_map`` plays it."""

    names: tuple[str, str]
    source_words: tuple[str, ...]
    points: Matrix
    topics: Topics
    moving_words: tuple[str, ...]
    translations: Pairs
    """From a source word's row to a moving word's."""
    labels: list[str]
    hosts: list[Rows]
    """For each frame, the source word that each moving word stands beside."""
    lines: list[Line]

    def at_home(self) -> Line:
        """Return for each frame the share of all moving words that stand beside a translation."""
        everyone = np.arange(len(self.moving_words))
        shares = [float(Pairs(hosts, everyone).among(self.translations).mean()) for hosts in self.hosts]
        return Line(AT_HOME, list(range(len(shares))), [*shares])

    def records(self) -> dict[str, Any]:
        """Return a row for each frame."""
        curves = {line.name: dict(zip(line.x, line.y, strict=True)) for line in (*self.lines, self.at_home())}
        frames = range(len(self.labels))
        return {"Frame": self.labels} | {name: list(map(curve.get, frames)) for name, curve in curves.items()}

    def parts(self) -> Iterator[Part]:
        columns = self.records()
        yield f"{counted(len(self.moving_words), 'word')} moving over {self.names[0]}"
        yield [list(columns), *([label, *map(show, values)] for label, *values in zip(*columns.values(), strict=True))]


@dataclass
class Film:
    """Collects the frames of a ``Motion``. The target's frequent words that the lexicon translates are the cast."""

    source: Space
    target: Space
    lexicon: Lexicon
    labels: list[str] = field(default_factory=list)
    hosts: list[Rows] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.ground = self.source.head(_SOURCE_WORDS)
        pairs = self.lexicon.resolve(self.source, self.target).pairs
        pairs = pairs[pairs.source < len(self.ground)]
        self.moving = np.unique(pairs.target)[:_MOVING_WORDS]
        if len(self.moving) < LEAST_WORDS:
            raise InputError(f"Too few frequent words of {self.source.name} have a translation in {self.target.name}.")
        pairs = pairs[np.isin(pairs.target, self.moving)]
        self.translations = Pairs(pairs.source, np.searchsorted(self.moving, pairs.target))

    def add_map(self, label: str, alignment: Alignment) -> None:
        """Add the two spaces under a map that was found without the lexicon."""
        source, moving = alignment.map_source(self.ground.vectors), self.target.vectors[self.moving]
        self.labels.append(label)
        self.hosts.append(layout.match_to_source(unit(source), unit(alignment.map_target(moving))).astype(np.int16))

    def add_spaces(self, label: str, source: Space, target: Space, normalize: str) -> None:
        """Add other spaces with the same words. Each word is placed by the best rotation that did not see it."""
        still, source_vectors = _found(self.ground.words, source, normalize)
        present, target_vectors = _found([self.target.words[row] for row in self.moving], target, normalize)
        pairs = self.translations[np.isin(self.translations.source, still) & np.isin(self.translations.target, present)]
        hosts = np.full(len(self.moving), ABSENT, np.int16)
        if len(pairs):
            carried = np.zeros((len(self.moving), source.dimension), np.float32)
            for fold in every_fifth(Pairs(pairs.target, pairs.source), 0):
                rotation = procrustes(target_vectors, source_vectors, fold.train)
                carried[fold.test.source] = target_vectors[fold.test.source] @ rotation
            placed = np.unique(pairs.target)
            hosts[placed] = still[layout.match_to_source(unit(source_vectors[still]), unit(carried[placed]))]
        self.labels.append(label)
        self.hosts.append(hosts)

    def motion(self, *lines: Line) -> Motion:
        topics = find_topics(self.ground, _TOPICS)
        return Motion(
            (self.source.name, self.target.name),
            self.ground.words,
            layout.islands(directions(self.ground), topics.of_word),
            topics,
            tuple(self.target.words[row] for row in self.moving),
            self.translations,
            self.labels,
            self.hosts,
            list(lines),
        )


def _found(words: tuple[str, ...] | list[str], space: Space, normalize: str) -> tuple[Rows, Matrix]:
    """Return the places of those words that a space has, and a vector for every word, which is 0 for the others."""
    rows = {place: row for place, word in enumerate(words) if (row := space.find(word)) is not None}
    vectors = np.zeros((len(words), space.dimension), np.float32)
    vectors[list(rows)] = normalized(space.vectors, normalize)[list(rows.values())]
    return np.array(list(rows), np.intp), vectors
