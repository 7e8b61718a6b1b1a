"""The kernel's compiled loops.

Importing this module loads numba, so import it where it is used.
"""

import numpy as np
from numba import njit

from isocore.core.arrays import Matrix, Rows, Values

# Few scores matter. A loop of fixed length, without branches or signed indices, is vectorised: it marks those
# of one stride in the bits of a number, and only they are looked at again. A short last stride is marked whole.
_STRIDE = 32
_PRIME = 37  # each power of two below 2**32 leaves another remainder
_STEP_BY_REMAINDER = np.zeros(_PRIME, dtype=np.int64)
_STEP_BY_REMAINDER[2 ** np.arange(_STRIDE) % _PRIME] = np.arange(_STRIDE)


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


@njit(cache=True, inline="always")
def _mark(marks: np.uint32, step: int, hit: bool) -> np.uint32:
    return np.uint32(marks | np.uint32(hit) << np.uint32(step))


@njit(cache=True, inline="always")
def _take_mark(marks: np.uint32) -> tuple[int, np.uint32]:
    """Return the first step that is marked, and the other marks."""
    rest = np.uint32(marks & marks - np.uint32(1))
    return _STEP_BY_REMAINDER[(marks - rest) % _PRIME], rest


@njit(cache=True, nogil=True, fastmath={"nnan", "nsz"})
def keep_best(
    tile: Matrix, top: int, left: int, row_keys: Rows, row_scores: Matrix, column_keys: Rows, column_scores: Matrix
) -> None:
    """Update each row's and each column's best candidates. The tile starts at row ``top`` and column ``left``."""
    width = tile.shape[1]
    floors = column_scores[left : left + width, -1].copy()
    for offset in range(tile.shape[0]):
        row, scores = top + offset, tile[offset]
        floor = row_scores[row, -1]
        for start in range(0, width, _STRIDE):
            marks = np.uint32(0 if start + _STRIDE <= width else (1 << width - start) - 1)
            if not marks:
                for step in range(_STRIDE):
                    at = np.uint64(start + step)
                    marks = _mark(marks, step, scores[at] > min(floor, floors[at]))
            while marks:
                step, marks = _take_mark(marks)
                column = start + step
                if scores[column] > floor:
                    floor = _insert(row_keys, row_scores, row, left + column, scores[column])
                if scores[column] > floors[column]:
                    floors[column] = _insert(column_keys, column_scores, left + column, row, scores[column])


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
    width, (row_penalty, others), (forward, backward) = band.shape[1], penalties, winners
    for offset in range(band.shape[0]):
        row, scores = first + offset, band[offset]
        penalty, best = row_penalty[row], np.float32(-1e30)
        for start in range(0, width, _STRIDE):
            marks = np.uint32(0 if start + _STRIDE <= width else (1 << width - start) - 1)
            if not marks:
                for step in range(_STRIDE):
                    at = np.uint64(start + step)
                    leads = (scores[at] - others[at] > best) | (scores[at] - penalty > backward_best[at])
                    marks = _mark(marks, step, leads)
            while marks:
                step, marks = _take_mark(marks)
                column = start + step
                if scores[column] - others[column] > best and random.random() < keep:
                    best, forward[row] = scores[column] - others[column], column
                if scores[column] - penalty > backward_best[column] and random.random() < keep:
                    backward_best[column], backward[column] = scores[column] - penalty, row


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
