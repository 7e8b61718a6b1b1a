"""Independent components: a space's most skewed directions, which read as topics (Yamagiwa et al., 2023).

Many recur in every language and under every algorithm, and skewness fixes their sign. So the search for a rotation
becomes the search for a permutation of a few dozen things.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from isocore.alignment.views import centred, principal
from isocore.core.arrays import Matrix
from isocore.core.kernel.svd import nearest_rotation
from isocore.core.normalize import unit

_ROUNDS = 30
_FAINT = 1e-4
_RANK_OFFSET = 50  # so that the first few words do not decide a component's rarity
_TRAIT_WEIGHT = 0.08
_MATCHINGS = 8
_SHARPNESS = np.linspace(0.8, 2.5, 12).tolist()


@dataclass(frozen=True, eq=False)
class Components:
    """Rows, the most frequent first, and their standardised coordinates on each component."""

    rows: Matrix
    coordinates: Matrix

    @classmethod
    def of(cls, rows: Matrix, count: int, random: np.random.Generator) -> "Components":
        """Whiten the ``count`` strongest directions, and turn them to maximise the mean of ``max(y, 0)³``."""
        white = principal(rows, count, 1)
        variances, directions = np.linalg.eigh(white.T @ white / len(white))
        white = white @ (directions / np.sqrt(np.maximum(variances, _FAINT)))
        axes = nearest_rotation(random.standard_normal((white.shape[1],) * 2, dtype=np.float32))
        for _ in range(_ROUNDS):
            axes = nearest_rotation(white.T @ np.maximum(white @ axes, 0) ** 2)
        return cls(centred(unit(rows)), white @ axes)

    @cached_property
    def loadings(self) -> Matrix:
        """How much each word belongs to each component."""
        return np.maximum(self.coordinates, 0)

    @cached_property
    def _members(self) -> Matrix:
        """Each component's weights on the words, which add up to 1 and favour its top words."""
        cubes = self.loadings**2 * self.loadings
        return (cubes / np.maximum(cubes.sum(axis=0), _FAINT)).T

    def graph(self) -> Matrix:
        """Return how related each two components are: by where they lie, and by the words that they share."""
        places = unit(self._members @ self.rows), unit(self.coordinates.T @ self.rows)
        words = _standardised(self.loadings).T, _standardised(np.abs(self.coordinates)).T
        return np.mean([_contrasts(side @ side.T) for side in (*places, *words)], axis=0)

    def traits(self) -> Matrix:
        """Return each component's rarity, the mean log rank of its words, and its skewness, both standardised."""
        rarity = self._members @ np.log(np.arange(len(self.rows), dtype=np.float32) + _RANK_OFFSET)
        skewness = np.mean(self.coordinates**2 * self.coordinates, axis=0)
        return _standardised(np.column_stack([rarity, skewness]))


def match_components(source: Components, target: Components, random: np.random.Generator) -> Matrix:
    """Return for each source and target component the weight of their being partners.

    Graduated assignment (Gold and Rangarajan, 1996) scores a pair by ``A P B + T``: the two graphs under the matching
    ``P`` so far, and how alike the pair's traits are. It ends while ``P`` is still soft, and several starts vote.
    """
    left, right = source.graph(), target.graph()
    alike = source.traits() @ target.traits().T * (_TRAIT_WEIGHT * len(left))
    soft = random.random((_MATCHINGS, *alike.shape), dtype=np.float32) ** len(left)
    for sharpness in _SHARPNESS:
        scores = left @ soft @ right + alike
        soft = np.exp(sharpness * _standardised(scores, axis=(1, 2)).clip(-10, 10))
        for axis in (2, 1, 2, 1):
            soft /= soft.sum(axis=axis, keepdims=True)
    return soft.mean(axis=0)


def correlations(left: Matrix, right: Matrix) -> Matrix:
    """Return the correlation of each column of ``left`` with each of ``right``."""
    return _standardised(left).T @ _standardised(right) / len(left)


def _standardised(values: Matrix, axis: int | tuple[int, ...] | None = 0) -> Matrix:
    return (values - values.mean(axis, keepdims=True)) / np.maximum(values.std(axis, keepdims=True), _FAINT)


def _contrasts(similarities: Matrix) -> Matrix:
    """Take out the diagonal, and how similar each component is to all, which differs between algorithms."""
    others = 1 - np.eye(len(similarities), dtype=np.float32)
    links = similarities * others
    return _standardised((links - links.mean(axis=0) - links.mean(axis=1)[:, None] + links.mean()) * others, None)
