"""Whether a space, once preprocessed, has a shape that could be aligned with anything."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from isocore.core.arrays import Matrix
from isocore.core.finding import Finding
from isocore.core.normalize import normalized
from isocore.core.space import Space
from isocore.diagnosis import thresholds
from isocore.measures.geometry import geometry
from isocore.measures.measure import Cloud
from isocore.measures.singular import singular_values

_SHAPE_WORDS = 20_000
_VARIANCE = 0.9


@dataclass(frozen=True)
class Health:
    name: str
    words: int
    dimension: int
    directions: int
    """How many directions hold 90% of the variance."""
    mean_cosine: float
    hubness: float
    zero_rows: int
    repeated_rows: int

    @property
    def direction_share(self) -> float:
        return self.directions / min(self.dimension, self.words)

    @property
    def under_trained(self) -> bool:
        return self.words >= thresholds.LEAST_WORDS_FOR_HEALTH and self.direction_share < thresholds.UNDER_TRAINED_SHARE

    def defects(self) -> Iterator[Finding]:
        """Yield what makes the space degenerate."""
        if (dead := max(self.zero_rows, self.repeated_rows)) > thresholds.DEAD_ROWS_SHARE * self.words:
            kind = "are all zeros" if dead == self.zero_rows else "repeat another word's"
            yield Finding("dead-rows", f"In {self.name}, {dead:,} of {self.words:,} vectors {kind}.")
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
        for code, count, kind in (
            ("zero-rows", self.zero_rows, "are all zeros"),
            ("repeated-rows", self.repeated_rows, "repeat another word's"),
        ):
            if count > thresholds.NOTABLE_ROWS_SHARE * self.words:
                yield Finding(code, f"In {self.name}, {count:,} vectors {kind}, so those words cannot be translated.")


def examine(space: Space, normalize: str) -> Health:
    """Take the shape from the frequent words. Zero rows are counted as read, since centring moves them."""
    rows = normalized(space.vectors, normalize)
    shape = geometry(Cloud.whole(rows[:_SHAPE_WORDS]))
    return Health(
        space.name,
        len(shape.inner_products),
        space.dimension,
        _count_directions(shape.singular_values),
        shape.mean_cosine,
        shape.scores()["hubness"],
        int(np.sum(~space.vectors[:_SHAPE_WORDS].any(axis=1))),
        shape.repeated_rows,
    )


def direction_share(vectors: Matrix) -> float:
    return _count_directions(singular_values(normalized(vectors))) / min(vectors.shape)


def _count_directions(values: Matrix) -> int:
    return int(np.searchsorted(np.cumsum(values**2), _VARIANCE * np.sum(values**2))) + 1
