"""The kernel: all rows against all rows, in blocks of bounded memory.

Scores are inner products, so pass unit rows for cosines. CSLS (Conneau et al., 2018) is
``2 cos(x, y) - r(x) - r(y)``, with ``r`` a word's mean cosine to its nearest words on the other side.
For one query ``r(x)`` is constant, so ranking by ``cos(x, y) - penalty(y)``, with ``penalty = r / 2``,
is the same.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

import numpy as np

from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.progress import Progress, silent

Retrieval: TypeAlias = Literal["nn", "csls"]
RETRIEVALS: tuple[Retrieval, ...] = get_args(Retrieval)
CSLS_NEIGHBOURS = 10
FLOPS = 7e10
"""Of one core of an ordinary server, for estimates."""

_BLOCK_CELLS = 2**21
_LEAST_BLOCK_ROWS = 256  # BLAS is slow on thinner products
_NARROW = 64  # dimensions up to which memory is slower than the product, so a block must fit in the cache
_SYMMETRIC_ROWS = 512
_GROUP = 16


@dataclass(frozen=True, eq=False)
class Neighbours:
    """For each query its best keys, best first."""

    rows: Rows
    scores: Matrix


def comparing(pairs: float, dimension: int) -> float:
    """Estimate the seconds that one core takes to compare so many pairs of words."""
    return 2 * (dimension + 30) * pairs / FLOPS


def blocks(queries: Matrix, keys: Matrix, penalty: Values | None = None) -> Iterator[tuple[slice, Matrix]]:
    """Yield ``queries @ keys.T - penalty`` a band of queries at a time. Each band overwrites the last."""
    height, columns = max(_LEAST_BLOCK_ROWS, _BLOCK_CELLS // len(keys)), keys.T
    if keys.shape[1] <= _NARROW and len(queries) > height:
        height, columns = height // 4, np.ascontiguousarray(columns)
    buffer = np.empty((min(height, len(queries)), len(keys)), dtype=np.result_type(queries, keys))
    for start in range(0, len(queries), height):
        band = slice(start, min(start + height, len(queries)))
        scores = np.matmul(queries[band], columns, out=buffer[: band.stop - start])
        if penalty is not None:
            scores -= penalty
        yield band, scores


def nearest(
    queries: Matrix,
    keys: Matrix,
    k: int,
    *,
    penalty: Values | None = None,
    exclude: Rows | None = None,
    progress: Progress = silent,
) -> Neighbours:
    """Return each query's ``k`` best keys, leaving out key ``exclude[i]`` for query ``i``."""
    k = min(k, len(keys) - (exclude is not None))
    found = Neighbours(np.empty((len(queries), k), np.intp), np.empty((len(queries), k), np.float32))
    for band, scores in blocks(queries, keys, penalty):
        if exclude is not None:
            scores[np.arange(len(scores)), exclude[band]] = -np.inf
        found.rows[band] = best_columns(scores, k)
        found.scores[band] = np.take_along_axis(scores, found.rows[band], axis=1)
        progress(band.stop / len(queries), "Finding neighbours")
    return found


def nearest_within(matrix: Matrix, k: int) -> Neighbours:
    """Return each row's ``k`` nearest other rows."""
    return nearest(matrix, matrix, k, exclude=np.arange(len(matrix)))


def nearest_other(matrix: Matrix) -> Rows:
    """Return each row's nearest other row. The scores are symmetric, so only half are computed: 0.6 of the time."""
    found, best = np.zeros(len(matrix), dtype=np.intp), np.full(len(matrix), -np.inf, dtype=matrix.dtype)
    buffer = np.empty(_SYMMETRIC_ROWS * len(matrix), dtype=matrix.dtype)
    for start in range(0, len(matrix), _SYMMETRIC_ROWS):
        stop = min(start + _SYMMETRIC_ROWS, len(matrix))
        scores = np.matmul(matrix[start:stop], matrix[:stop].T, out=buffer[: (stop - start) * stop].reshape(-1, stop))
        np.fill_diagonal(scores[:, start:], -np.inf)
        found[start:stop] = scores.argmax(axis=1)
        best[start:stop] = scores[np.arange(stop - start), found[start:stop]]
        improved = np.flatnonzero(scores[:, :start].max(axis=0) > best[:start])
        offers = scores.take(improved, axis=1)
        found[improved], best[improved] = start + offers.argmax(axis=0), offers.max(axis=0)
    return found


def csls_penalty(keys: Matrix, queries: Matrix, progress: Progress = silent) -> Values:
    """Return what CSLS takes off each key: half its mean cosine to its nearest queries."""
    penalty, k = np.empty(len(keys), np.float32), min(CSLS_NEIGHBOURS, len(queries))
    for band, scores in blocks(keys, queries):
        best = np.sort(_Contenders(scores, k).scores, axis=1)[:, : -k - 1 : -1]
        penalty[band] = best.astype(np.float32).mean(axis=1) / 2
        progress(band.stop / len(keys), "Finding neighbours")
    return penalty


def ranks(
    queries: Matrix, keys: Matrix, askers: Rows, answers: Rows, *, penalty: Values | None = None
) -> tuple[Rows, Rows]:
    """Return the place, from 1, of key ``answers[i]`` for query ``askers[i]``, and the key that came first.

    A tie counts against the answer, so that a collapsed space cannot score.
    """
    places, first = np.empty((2, len(answers)), dtype=np.intp)
    distinct, position = np.unique(askers, return_inverse=True)
    for band, scores in blocks(queries[distinct], keys, penalty):
        asked = np.flatnonzero((band.start <= position) & (position < band.stop))
        rows = position[asked] - band.start
        answered = scores[rows, answers[asked]]
        places[asked] = [np.count_nonzero(scores[row] >= score) for row, score in zip(rows, answered, strict=True)]
        first[asked] = scores.argmax(axis=1)[rows]
    return places, first


def best_columns(scores: Matrix, k: int) -> Rows:
    """Return the columns of each row's ``k`` largest scores, largest first."""
    if k == 1:
        return scores.argmax(axis=1)[:, None]
    if not k or scores.shape[1] < 8 * k:
        return np.argsort(-scores, axis=1, kind="stable")[:, :k]
    contenders = _Contenders(scores, k)
    places = np.argpartition(contenders.scores, -k, axis=1)[:, -k:]
    return contenders.columns(picked(places, np.argsort(-picked(contenders.scores, places), axis=1)))


class _Contenders:
    """Some of each row's scores, among which are its ``k`` largest.

    They lie in the ``k`` groups with the best maxima, and taking maxima is far cheaper than selecting. Group ``g``
    holds columns ``g, g + groups, …``; the last few columns are in no group.
    """

    def __init__(self, scores: Matrix, k: int) -> None:
        height, width = scores.shape
        self.k, self.size = k, max(1, min(_GROUP, width // (4 * k)))
        self.groups = width // self.size
        grouped = scores[:, : self.groups * self.size].reshape(height, self.size, self.groups)
        self.chosen = np.argpartition(grouped.max(axis=1), -k, axis=1)[:, -k:]
        members = grouped[np.arange(height)[:, None], :, self.chosen].reshape(height, k * self.size)
        self.scores = np.hstack([members, scores[:, self.groups * self.size :]])

    def columns(self, places: Rows) -> Rows:
        """Return where in the whole rows these places of ``scores`` were."""
        group, member = np.divmod(places, self.size)
        grouped = picked(self.chosen, np.minimum(group, self.k - 1)) + self.groups * member
        return np.where(group < self.k, grouped, places + (self.groups - self.k) * self.size)


def picked(table: np.ndarray, columns: Rows) -> np.ndarray:
    """Return each row's own columns. It is ``take_along_axis`` by one flat index."""
    return table.take(columns + table.shape[1] * np.arange(len(table))[:, None])
