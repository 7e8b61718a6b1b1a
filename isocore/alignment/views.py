"""Principal components and graph embeddings, in which two algorithms' spaces differ less than as trained."""

import numpy as np

from isocore.core.arrays import Matrix
from isocore.core.kernel.similarity import nearest
from isocore.core.normalize import unit

_FAINT = 1e-6  # a direction with less of the top one's variance holds rounding errors, which whitening would blow up
_WORDS_PER_REACH = 60
_REACHES = 6


def centred(rows: Matrix) -> Matrix:
    return unit(rows - rows.mean(axis=0))


def principal(rows: Matrix, dimensions: int, whitening: float) -> Matrix:
    """Return unit rows in the strongest directions, strongest first. ``whitening`` 1 makes those equally strong."""
    rows = centred(unit(rows))
    variances, directions = np.linalg.eigh((rows.T @ rows).astype(np.float64))
    variances, directions = variances[::-1][:dimensions], directions[:, ::-1][:, :dimensions]
    scales = np.maximum(variances / (variances[0] or 1), _FAINT) ** (-whitening / 2)
    return centred(rows @ (directions * scales).astype(np.float32))


def graph(rows: Matrix, dimensions: int, random: np.random.Generator) -> Matrix:
    """Return unit rows whose cosines say how well two words are linked in the graph of neighbours.

    A word's ``r``-th neighbour weighs ``exp(-r / reach)``. Ranks forget how an algorithm spreads its
    vectors. The rows are the top eigenvectors of the symmetrised, degree-normalised weights, each
    scaled by its eigenvalue squared: where two steps of a random walk lead.
    """
    from scipy.sparse import csr_array

    count, reach = len(rows), max(len(rows) // _WORDS_PER_REACH, 2)
    neighbours = nearest(rows, rows, _REACHES * reach).rows
    width = neighbours.shape[1]
    weights = np.tile(np.exp(-np.arange(width, dtype=np.float32) / reach), count)
    links = csr_array((weights, neighbours.ravel(), np.arange(count + 1) * width), shape=(count, count))
    links = links + links.T
    scales = links.sum(axis=1) ** -0.5
    links = (links * scales[:, None] * scales).tocsr()

    # Subspace iteration, which unlike Lanczos cannot fail to converge on a degenerate space.
    basis = random.standard_normal((count, min(dimensions + 16, count)), dtype=np.float32)
    for _ in range(5):
        basis = np.linalg.qr(links @ (links @ basis))[0]
    values, vectors = np.linalg.eigh(basis.T @ (links @ basis))
    return centred((basis @ vectors * values**2)[:, ::-1][:, :dimensions])
