"""Preprocessing that is fitted on one space and can be applied to any vector later."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

import numpy as np

from isocore.core.arrays import Matrix, Values
from isocore.core.errors import InputError
from isocore.core.settings import choose, one_of

Normalization: TypeAlias = Literal["none", "unit", "unit-center-unit", "iterative"]
NORMALIZATIONS: tuple[Normalization, ...] = get_args(Normalization)
DEFAULT_NORMALIZATION: Normalization = "unit-center-unit"

# Five rounds is what Zhang et al. (2019) use; the mean is then far below float32's noise in a cosine.
_CENTRINGS = {"none": 0, "unit": 0, "unit-center-unit": 1, "iterative": 5}
_TINY = 1e-12


def normalization(name: str | None) -> Normalization:
    """Return the preprocessing that an argument names, or the default."""
    return one_of(NORMALIZATIONS, name or DEFAULT_NORMALIZATION, "normalisation")


def lengths(matrix: Matrix) -> Values:
    """Return each row's length, also where its squares are too small for float32."""
    found = np.sqrt(np.einsum("...j,...j->...", matrix, matrix))
    if np.all(found > _TINY):
        return found
    precise = np.sqrt(np.einsum("...j,...j->...", matrix, matrix, dtype=np.float64))
    return np.where(found > _TINY, found, precise.astype(found.dtype))


def unit(matrix: Matrix, *, out: Matrix | None = None) -> Matrix:
    """Scale each row to length 1. A zero row stays zero."""
    divisors = lengths(matrix)[..., None]
    return np.divide(matrix, np.where(divisors > 0, divisors, 1), out=out)


def too_small_to_multiply(vectors: Matrix) -> bool:
    return bool(0 < max(vectors.max(initial=0), -vectors.min(initial=0)) < _TINY)


@dataclass(frozen=True, eq=False)
class Preprocessing:
    """Scale to unit length, then subtract each of ``means`` in turn and scale again."""

    name: str
    means: Matrix

    def apply(self, vectors: Matrix) -> Matrix:
        if self.name == "none":
            return vectors
        result = unit(vectors)
        for mean in self.means:
            result -= mean
            unit(result, out=result)
        return result

    def undo(self, vectors: Matrix) -> Matrix:
        """Return the unit vectors that ``apply`` takes to these directions: for each mean ``m``, ``m + t v``."""
        if self.name == "none":
            return vectors
        result = unit(vectors)
        for mean in self.means[::-1]:
            along = result @ mean
            result = mean + (np.sqrt(np.maximum(along**2 + 1 - mean @ mean, 0)) - along)[..., None] * result
        return result


def fit_preprocessing(vectors: Matrix, name: str) -> tuple[Preprocessing, Matrix]:
    """Return the fitted preprocessing and the preprocessed vectors."""
    means = np.zeros((choose(_CENTRINGS, name, "normalisation"), vectors.shape[1]), dtype=np.float32)
    if name == "none" and too_small_to_multiply(vectors):
        raise InputError(f"The numbers are all below {_TINY:g}, too small to multiply. Scale them: `normalize='unit'`.")
    result = vectors if name == "none" else unit(vectors)
    for mean in means:
        mean[:] = result.sum(axis=0, dtype=np.float64) / max(len(result), 1)  # a space of zeros has no rows left
        result -= mean
        unit(result, out=result)
    return Preprocessing(name, means), result


def normalized(vectors: Matrix, name: str = DEFAULT_NORMALIZATION) -> Matrix:
    return fit_preprocessing(vectors, name)[1]
