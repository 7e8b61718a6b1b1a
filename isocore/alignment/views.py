"""Principal components, in which two algorithms' spaces differ less than as trained."""

import numpy as np

from isocore.core.arrays import Matrix
from isocore.core.normalize import unit

_FAINT = 1e-6  # a direction with less of the top one's variance holds rounding errors, which whitening would blow up


def centred(rows: Matrix) -> Matrix:
    return unit(rows - rows.mean(axis=0))


def principal(rows: Matrix, dimensions: int, whitening: float) -> Matrix:
    """Return unit rows in the strongest directions, strongest first. ``whitening`` 1 makes those equally strong."""
    rows = centred(unit(rows))
    variances, directions = np.linalg.eigh((rows.T @ rows).astype(np.float64))
    variances, directions = variances[::-1][:dimensions], directions[:, ::-1][:, :dimensions]
    scales = np.maximum(variances / (variances[0] or 1), _FAINT) ** (-whitening / 2)
    return centred(rows @ (directions * scales).astype(np.float32))
