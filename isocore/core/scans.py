"""The kernel's compiled loops.

Importing this module loads numba, so import it where it is used.
"""

import numpy as np
from numba import njit

from isocore.core.arrays import Matrix, Rows, Values

_STRIDE = 32


@njit(cache=True, inline="always")
def _insert(rows: Rows, scores: Matrix, owner: int, row: int, score: float) -> float:
    """Put a candidate into ``owner``'s sorted list, and return the list's new lowest score."""
    place = scores.shape[1] - 1
    while place > 0 and scores[owner, place - 1] < score:
        scores[owner, place] = scores[owner, place - 1]
        rows[owner, place] = rows[owner, place - 1]
        place -= 1
    scores[owner, place] = score
    rows[owner, place] = row
    return scores[owner, -1]


@njit(cache=True, nogil=True, fastmath={"nnan", "nsz"})
def keep_best(
    band: Matrix, first: int, row_keys: Rows, row_scores: Matrix, column_keys: Rows, column_scores: Matrix
) -> None:
    """Update each row's and each column's best candidates. The band's top row is row ``first``."""
    width = band.shape[1]
    column_floors = column_scores[:, -1].copy()
    for offset in range(band.shape[0]):
        row = first + offset
        floor = row_scores[row, -1]
        for start in range(0, width, _STRIDE):
            scores = band[offset, start : start + _STRIDE]
            floors = column_floors[start : start + _STRIDE]
            if len(scores) == _STRIDE:
                # A loop of fixed length without branches is vectorised; most strides end here.
                hits = False
                for step in range(_STRIDE):
                    hits |= (scores[step] > floor) | (scores[step] > floors[step])
                if not hits:
                    continue
            for step in range(len(scores)):
                if scores[step] > floor:
                    floor = _insert(row_keys, row_scores, row, start + step, scores[step])
                if scores[step] > floors[step]:
                    floors[step] = _insert(column_keys, column_scores, start + step, row, scores[step])


@njit(cache=True, nogil=True, fastmath={"nnan", "nsz"})
def keep_lucky(
    band: Matrix,
    first: int,
    penalties: tuple[Values, Values],
    winners: tuple[Rows, Rows],
    backward_best: Values,
    keep: float,
    random: np.random.Generator,
) -> None:
    """Update each row's and column's CSLS winner among candidates that survive with chance ``keep``.

    A candidate that would not lead changes nothing whether it survives or not, so only leaders draw.
    """
    row_penalty, column_penalty = penalties
    forward, backward = winners
    for offset in range(band.shape[0]):
        row = first + offset
        own = row_penalty[row]
        best = np.float32(-1e30)
        for start in range(0, band.shape[1], _STRIDE):
            scores = band[offset, start : start + _STRIDE]
            others = column_penalty[start : start + _STRIDE]
            bests = backward_best[start : start + _STRIDE]
            if len(scores) == _STRIDE:
                hits = False
                for step in range(_STRIDE):
                    hits |= (scores[step] - others[step] > best) | (scores[step] - own > bests[step])
                if not hits:
                    continue
            for step in range(len(scores)):
                if scores[step] - others[step] > best and random.random() < keep:
                    best = scores[step] - others[step]
                    forward[row] = start + step
                if scores[step] - own > bests[step] and random.random() < keep:
                    bests[step] = scores[step] - own
                    backward[start + step] = row


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def mean_of_nearest(queries: Matrix, keys: Matrix, listed: Rows, k: int) -> Matrix:
    """Return for each query the mean of its ``k`` best keys among ``listed``."""
    sums = np.zeros_like(queries)
    scores = np.empty(listed.shape[1], dtype=keys.dtype)
    for row in range(len(queries)):
        query, total = queries[row], sums[row]
        for place in range(len(scores)):
            key, score = keys[listed[row, place]], keys.dtype.type(0)
            for axis in range(len(key)):
                score -= query[axis] * key[axis]
            scores[place] = score
        for place in np.argsort(scores)[:k]:
            total += keys[listed[row, place]]
    sums /= min(k, len(scores))
    return sums
