"""A singular value decomposition that survives a low rank."""

from collections.abc import Callable
from typing import Any

import numpy as np

from isocore.core.arrays import Matrix, Values


def svd(matrix: Matrix, quick: Callable[..., Any] | None = None) -> tuple[Matrix, Values, Matrix]:
    """Return the thin ``U``, ``S`` and ``Vᵀ``.

    NumPy and SciPy use LAPACK's divide and conquer, which now and then gives up on a matrix with many singular values
    near zero, as few seeds make. QR iteration is slower, and copes.
    """
    try:
        return (quick or np.linalg.svd)(matrix, full_matrices=False)
    except np.linalg.LinAlgError:
        from scipy import linalg

        return linalg.svd(matrix, full_matrices=False, lapack_driver="gesvd")


def nearest_rotation(matrix: Matrix) -> Matrix:
    """Return ``U Vᵀ`` for the matrix's SVD ``U S Vᵀ``: the matrix without its stretch."""
    left, _, right = svd(matrix)
    return left @ right
