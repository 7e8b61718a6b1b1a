"""Self-learning on a new sample of words in each round, which a false map does not survive.

With fixed words, a map finds the very pairs that it was fitted on, and stays. Two samples share few translations, so a
round can only match regions with regions, and only what holds for the whole spaces is passed on to the next.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from isocore.alignment.views import principal
from isocore.core.arrays import Matrix, Rows
from isocore.core.kernel.matching import Matches, match
from isocore.core.kernel.svd import nearest_rotation, svd
from isocore.core.lexicon import Pairs
from isocore.core.normalize import unit

SEARCH_WORDS, FREQUENT_WORDS = 5_000, 2_000
"""Samples are drawn from the first, and maps are compared on the second."""

_DIMENSIONS, _WHITENING = 96, 0.5
_SAMPLE = 1_000
_EMPHASIS = 0.2

Sample: TypeAlias = list[Rows]
"""One round's source rows and target rows."""


@dataclass(frozen=True, eq=False)
class SearchView:
    """Both spaces' frequent words in their strongest directions. A map is given as ``links``, a cross-covariance."""

    source: Matrix
    target: Matrix

    @classmethod
    def of(cls, source: Matrix, target: Matrix) -> "SearchView":
        return cls(*(principal(rows[:SEARCH_WORDS], _DIMENSIONS, _WHITENING) for rows in (source, target)))

    @property
    def shape(self) -> tuple[int, int]:
        return self.source.shape[1], self.target.shape[1]

    def links(self, pairs: Pairs) -> Matrix:
        return of_one_size(self.source[pairs.source].T @ self.target[pairs.target])

    def matches(self, links: Matrix) -> Matches:
        """Match the most frequent words under the rotation that is nearest to ``links``."""
        return match(unit(self.source[:FREQUENT_WORDS] @ nearest_rotation(links)), self.target[:FREQUENT_WORDS])

    def samples(self, rounds: int, random: np.random.Generator) -> list[Sample]:
        sizes = len(self.source), len(self.target)
        return [[random.permutation(size)[: min(_SAMPLE, size // 2 + 1)] for size in sizes] for _ in range(rounds)]

    def learn(self, links: Matrix, samples: Sequence[Sample]) -> Matrix:
        """Match a sample by CSLS, take its cross-covariance, and repeat. Well-linked directions weigh more."""
        for sample in samples:
            source, target = self.source[sample[0]], self.target[sample[1]]
            left, strengths, right = svd(links)
            weights = strengths**_EMPHASIS
            pairs = match(unit(source @ (left * weights)), unit(target @ (right.T * weights))).union()
            links = of_one_size(source[pairs.source].T @ target[pairs.target])
        return links


def of_one_size(links: Matrix) -> Matrix:
    """Scale a cross-covariance to norm 1, so that several can be added as equals."""
    return links / (np.linalg.norm(links) or 1)
