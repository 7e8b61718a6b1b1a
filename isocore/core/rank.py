"""A space with fewer rows than dimensions, in coordinates of its own rows. Every length and cosine stays the same."""

from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from isocore.core.arrays import Matrix
from isocore.core.normalize import lengths, unit
from isocore.core.space import Space, frozen

_WIDE_FROM = 512  # below, nothing is slow enough to be worth it
_ROUNDING = 1e-7  # of a cosine


@dataclass(frozen=True, eq=False)
class RowSpace:
    space: Space
    spanning: Matrix | None = None
    """As many of the unit rows as there are coordinates, and ``triangle`` has their coordinates."""
    triangle: Matrix | None = None

    def lifted(self, matrix: Matrix) -> Matrix:
        """Return a matrix with a row for each of the original dimensions, in place of one for each coordinate."""
        return matrix if self.spanning is None else self._basis.T @ matrix

    @cached_property
    def _basis(self) -> Matrix:
        from scipy.linalg.blas import strsm

        # L⁻¹ X, solved as Xᵀ L⁻ᵀ, since Xᵀ lies in memory as BLAS wants it.
        return strsm(1, self.triangle, np.asarray(self.spanning).T, side=1, lower=1, trans_a=1).T


_FOUND: WeakKeyDictionary[Space, RowSpace] = WeakKeyDictionary()


def is_wide(space: Space) -> bool:
    return 0 < len(space) < space.dimension >= _WIDE_FROM


def row_space(space: Space) -> RowSpace:
    """Factor the rows' cosines as ``L Lᵀ``, by Cholesky with pivoting. The rows of ``L`` are the coordinates."""
    if not is_wide(space):
        return RowSpace(space)
    if space not in _FOUND:
        from scipy.linalg.lapack import dpstrf

        precise = (rows := unit(space.vectors)).astype(np.float64)
        factor, pivots, rank, _ = dpstrf(precise @ precise.T, tol=_ROUNDING, lower=1)
        factor = np.tril(factor)[:, : max(rank, 1)]
        coordinates = (factor[np.argsort(pivots)] * lengths(space.vectors)[:, None]).astype(np.float32)
        narrow = replace(space, vectors=frozen(coordinates))
        _FOUND[space] = RowSpace(narrow, rows[pivots[: factor.shape[1]] - 1], factor[: factor.shape[1]])
    return _FOUND[space]
