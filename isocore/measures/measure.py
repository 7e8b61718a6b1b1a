"""What a measure is given, and how it describes its scores."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeVar

import numpy as np
from pydantic import Field

from isocore.core.arrays import Matrix, Rows
from isocore.core.lexicon import Pairs
from isocore.core.normalize import DEFAULT_NORMALIZATION, Normalization
from isocore.core.settings import Settings

T = TypeVar("T")

LEAST_WORDS = 4
CHANCE = "{}_chance"
"""The key of what a paired score is expected to be when the target's vectors are shuffled."""


class MeasureSettings(Settings):
    normalize: Normalization = Field(DEFAULT_NORMALIZATION, description="How both spaces are preprocessed.")
    evs_words: int = Field(10_000, ge=LEAST_WORDS, le=50_000, description="Words in each graph of EVS.")
    gh_words: int = Field(5_000, ge=LEAST_WORDS, le=20_000, description="Words in each diagram of GH.")
    pairs: int = Field(1_000, ge=LEAST_WORDS, le=5_000, description="Translation pairs for RSIM, k-NN and CKA.")
    sample_pairs: bool = Field(False, description="Take a seeded sample of the pairs instead of the first.")
    neighbours: int = Field(10, ge=1, le=100, description="The k of the mutual k-NN overlap.")
    h1_words: int = Field(200, ge=LEAST_WORDS, le=400, description="Words for loops (H1), which are slow.")


def at_most(words: int) -> dict[str, int]:
    """Return the settings under which EVS and GH can be compared among spaces of ``words`` words or more."""
    return {name: min(MeasureSettings.model_fields[name].default, words) for name in ("evs_words", "gh_words")}


@dataclass(frozen=True, eq=False)
class Cloud:
    """Preprocessed points, with the row that each has in its space."""

    vectors: Matrix
    rows: Rows
    known: dict[object, Any] = field(default_factory=dict, repr=False)
    """What has been computed of it, so that a cloud that is in many pairs is measured once."""

    @classmethod
    def of_all(cls, vectors: Matrix) -> "Cloud":
        return cls(vectors, np.arange(len(vectors)))

    def __len__(self) -> int:
        return len(self.rows)

    def head(self, count: int) -> "Cloud":
        return self.known.setdefault(count, self[:count])

    def once(self, function: Callable[["Cloud"], T]) -> T:
        if function not in self.known:
            self.known[function] = function(self)
        return self.known[function]

    def __getitem__(self, selection: slice | Rows) -> "Cloud":
        return Cloud(self.vectors[selection], self.rows[selection])


@dataclass(frozen=True, eq=False)
class PreparedPair:
    """Two preprocessed point clouds and their translations, the most frequent words first."""

    source: Cloud
    target: Cloud
    pairs: Pairs
    """One-to-one translations, as positions in the clouds."""
    seeds: Pairs
    """All translations, as rows of the whole spaces."""
    rotated: Callable[[Pairs, Rows, Rows], tuple[Matrix, Matrix]]
    """Fits the best rotation on such pairs, and gives these rows of the source and of the target after it."""

    def heads(self, count: int) -> tuple[Cloud, Cloud]:
        """Return as many words of one side as of the other, since most measures change with the count."""
        count = min(count, len(self.source), len(self.target))
        return self.source.head(count), self.target.head(count)

    def paired(self) -> tuple[Cloud, Cloud]:
        return self.source[self.pairs.source], self.target[self.pairs.target]


def select_pairs(pairs: Pairs, settings: MeasureSettings, seed: int = 0) -> Pairs:
    """Return the one-to-one pairs that the paired measures use: the first, or a seeded sample."""
    usable = pairs.one_to_one()
    if settings.sample_pairs:
        usable = usable[np.random.default_rng(seed).permutation(len(usable))]
    return usable[: settings.pairs]


class Detail(Protocol):
    def scores(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Numbers:
    """The detail of a measure that has nothing to draw."""

    values: dict[str, float | None]

    def scores(self) -> dict[str, float | None]:
        return self.values


@dataclass(frozen=True)
class Score:
    title: str
    alike: Literal["lower", "higher"]
    """Which way the score goes when the spaces are more alike."""
    meaning: str


@dataclass(frozen=True, kw_only=True)
class Measure:
    compute: Callable[[PreparedPair, MeasureSettings], Detail]
    scores: dict[str, Score]
    needs_pairs: bool = False
    by_default: bool = True
