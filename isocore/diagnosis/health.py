"""Signs that a space is degenerate or under-trained."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from isocore.core.arrays import Matrix
from isocore.core.display.finding import Finding
from isocore.core.display.plurals import counted
from isocore.core.normalize import normalized, unit
from isocore.core.rank import row_space
from isocore.core.space import Space
from isocore.diagnosis import thresholds
from isocore.measures.geometry import count_repeats, hub_counts, hubness, mean_cosine
from isocore.measures.singular import singular_values

_SHAPE_WORDS = 20_000
_SPREAD_WORDS = 2_000
_VARIANCE = 0.9
_EXAMINED: WeakKeyDictionary[Space, dict[str, "Health"]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Health:
    name: str
    words: int
    dimension: int
    directions: int
    """How many directions hold 90% of the variance."""
    mean_cosine: float
    raw_spread: float
    """Before preprocessing, the variance of the unit vectors: 0 if all words point the same way."""
    zero_rows: int
    repeated_rows: int
    hubness: float = 0.0

    @property
    def direction_share(self) -> float:
        return self.directions / min(self.dimension, self.words)

    @property
    def under_trained(self) -> bool:
        return self.words >= thresholds.LEAST_WORDS_FOR_HEALTH and self.direction_share < thresholds.UNDER_TRAINED_SHARE

    @property
    def mostly_dead(self) -> bool:
        return max(self.zero_rows, self.repeated_rows) > thresholds.DEAD_ROWS_SHARE * self.words

    @property
    def one_direction(self) -> bool:
        """Whether the words differ by no more than rounding, which centring would blow up into noise."""
        return self.words > self.zero_rows + 1 and self.raw_spread < thresholds.ROUNDING_SPREAD

    def defects(self) -> Iterator[Finding]:
        """Yield what makes the space degenerate."""
        if self.mostly_dead:
            dead = max(self.zero_rows, self.repeated_rows)
            kind = "are all zeros" if dead == self.zero_rows else "repeat another word's"
            yield Finding("dead-rows", f"In {self.name}, {dead:,} of {self.words:,} vectors {kind}.")
            return
        if self.one_direction:
            yield Finding("one-direction", f"All words of {self.name} point the same way, and differ only in length.")
            return
        if self.words < thresholds.LEAST_WORDS_FOR_HEALTH:
            return
        if self.directions <= thresholds.COLLAPSED_DIRECTIONS or self.direction_share <= thresholds.COLLAPSED_SHARE:
            yield Finding(
                "collapsed",
                f"{self.name} has collapsed: {self.directions} of its {self.dimension} directions hold 90% of "
                "the differences between its words, which is too few to tell words apart.",
            )
        if self.mean_cosine > thresholds.CONE_COSINE:
            yield Finding(
                "one-direction",
                f"All words of {self.name} point the same way: their mean cosine is {self.mean_cosine:.3f}.",
            )

    def blemishes(self) -> Iterator[Finding]:
        """Yield what costs some accuracy, and decides nothing."""
        if self.hubness > thresholds.STRONG_HUBNESS:
            text = f"{self.name} has strong hubs (skew {self.hubness:.1f}): a few words are near to very many others."
            yield Finding("hubs", text)
        if self.zero_rows > thresholds.NOTABLE_ROWS_SHARE * self.words:
            yield Finding(
                "zero-rows", f"In {self.name}, {counted(self.zero_rows, 'vector')} of zeros had to be left out."
            )
        if self.repeated_rows > thresholds.NOTABLE_ROWS_SHARE * self.words:
            text = f"In {self.name}, {counted(self.repeated_rows, 'word')} had another word's vector."
            yield Finding("repeated-rows", text)


def examine(space: Space, normalize: str) -> Health:
    """Take the shape from the frequent words. Every command asks, so the answer is kept while the space lives."""
    known = _EXAMINED.setdefault(space, {})
    if normalize not in known:
        present, words = space.without_zero_rows(), min(len(space), _SHAPE_WORDS)
        zero_rows = int(np.sum(~space.vectors[:words].any(axis=1)))
        raw = present.vectors[: words - zero_rows] if zero_rows < words else space.vectors[:words]
        rows = normalized(row_space(present).space.vectors, normalize)[: len(raw)] if zero_rows < words else raw
        directions = _count_directions(singular_values(rows))
        spread = float(unit(raw[:_SPREAD_WORDS].astype(np.float64)).var(axis=0).sum())
        facts = directions, mean_cosine(rows), spread, zero_rows, count_repeats(raw)
        known[normalize] = Health(space.name, words, space.dimension, *facts)
    return known[normalize]


def with_hubness(health: Health, space: Space, normalize: str) -> Health:
    """Add what takes a search of neighbours, and so is only done for a verdict."""
    return replace(health, hubness=hubness(hub_counts(normalized(space.vectors, normalize)))) if space else health


def direction_share(vectors: Matrix) -> float:
    return _count_directions(singular_values(normalized(vectors))) / min(vectors.shape)


def _count_directions(values: Matrix) -> int:
    return int(np.searchsorted(np.cumsum(values**2), _VARIANCE * np.sum(values**2))) + 1
