"""Each word's best partner by CSLS, in both directions, from one matrix product.

A compiled pass keeps each row's and column's ten best, and a bound shows that the winner is among them. The few words
for which it cannot are searched again, among the words that the same bound leaves.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import TypeAlias

import numpy as np

from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.kernel.cores import side_by_side
from isocore.core.kernel.similarity import CSLS_NEIGHBOURS, Neighbours, blocks, nearest
from isocore.core.lexicon import Pairs

_KEPT_CELLS = 2**25  # a product up to this size is kept for a second pass rather than computed again
_TILE = 2_048, 4_096  # multiplied and scanned faster than a thin band of whole rows
_SEARCHED_TOGETHER = 256

Tile: TypeAlias = tuple[int, int, Matrix]
"""A part of the product, after its first row and first column."""
BothWays: TypeAlias = tuple[Neighbours, Neighbours]
"""The nearest words of each row, and of each column."""


@dataclass(frozen=True, eq=False)
class Matches:
    """``forward[i]`` is the target row chosen by source row ``i``; ``backward`` is the reverse."""

    forward: Rows
    backward: Rows
    closeness: float
    """The mean cosine of a word to its nearest word on the other side, over both sides."""

    def union(self) -> Pairs:
        """Return both directions' pairs. A mutual pair is there twice, and so weighs double in a fit."""
        return Pairs(
            np.concatenate([np.arange(len(self.forward)), self.backward]),
            np.concatenate([self.forward, np.arange(len(self.backward))]),
        )

    def mutual(self) -> Pairs:
        rows = np.flatnonzero(self.backward[self.forward] == np.arange(len(self.forward)))
        return Pairs(rows, self.forward[rows])


def match(source: Matrix, target: Matrix) -> Matches:
    """Match unit rows exactly.

    One pass keeps each row's and each column's nearest words. They give the penalties and nearly
    always contain the winner; a word for which that cannot be proved is searched again.
    """
    if len(source) <= 2 * _TILE[0]:
        return _settled(source, target, *_scanned(source, target))
    # Scans and proofs use one core each, so two go side by side.
    halves = np.array_split(source, 2)
    rows, columns = _joined(*side_by_side([partial(_scanned, half, target) for half in halves]))
    ways = (source, target, rows, columns), (target, source, columns, rows)
    forward, backward = side_by_side([partial(_winners, *way) for way in ways])
    return Matches(forward, backward, _closeness(rows, columns))


def match_uncompiled(source: Matrix, target: Matrix) -> Matches:
    """Match as ``match`` does, in two passes. A few small matches take less time so than numba takes to load."""
    return _settled(source, target, nearest(source, target, CSLS_NEIGHBOURS), nearest(target, source, CSLS_NEIGHBOURS))


def match_at_random(source: Matrix, target: Matrix, keep: float, random: np.random.Generator) -> Matches:
    """Match as ``match`` does, but with each candidate surviving only with chance ``keep``."""
    if keep >= 1:
        return match(source, target)
    from isocore.core.kernel.scans import keep_lucky

    kept = source @ target.T if len(source) * len(target) <= _KEPT_CELLS else None
    tiles = _tiles(source, target) if kept is None else [(0, 0, kept)]
    rows, columns = _nearest_both_ways(tiles, len(source), len(target))
    winners = rows.rows[:, 0].copy(), columns.rows[:, 0].copy()
    penalties = _penalty(rows), _penalty(columns)
    backward_best = np.full(len(target), -1e30, dtype=np.float32)
    for band, scores in blocks(source, target) if kept is None else [(slice(0, len(source)), kept)]:
        keep_lucky(scores, band.start, penalties, winners, backward_best, keep, random)
    return Matches(*winners, _closeness(rows, columns))


def nearest_compiled(queries: Matrix, keys: Matrix, k: int) -> Rows:
    """Return the rows that ``nearest`` does, in three quarters of the time if numba is loaded anyway."""

    def found(half: Matrix) -> Rows:
        from isocore.core.kernel.scans import keep_best

        rows, unbeatable = _unfilled(len(half), min(k, len(keys))), _unfilled(len(keys), 1, 1e30)
        for top, left, scores in _tiles(half, keys):
            keep_best(scores, top, left, rows.rows, rows.scores, unbeatable.rows, unbeatable.scores)
        return rows.rows

    return np.vstack(side_by_side([partial(found, half) for half in np.array_split(queries, 2) if len(half)]))


def _unfilled(count: int, k: int, score: float = -1e30) -> Neighbours:
    return Neighbours(np.zeros((count, k), dtype=np.intp), np.full((count, k), score, dtype=np.float32))


def _tiles(source: Matrix, target: Matrix) -> Iterator[Tile]:
    """Yield the product piece by piece. Each overwrites the last."""
    height, width = min(_TILE[0], len(source)), min(_TILE[1], len(target))
    buffer = np.empty(height * width, dtype=np.result_type(source, target))
    for top, left in product(range(0, len(source), height), range(0, len(target), width)):
        rows, columns = source[top : top + height], target[left : left + width]
        yield top, left, np.matmul(rows, columns.T, out=buffer[: len(rows) * len(columns)].reshape(len(rows), -1))


def _scanned(source: Matrix, target: Matrix) -> BothWays:
    return _nearest_both_ways(_tiles(source, target), len(source), len(target))


def _joined(upper: BothWays, lower: BothWays) -> BothWays:
    """Return the lists of a product from those of its upper and its lower rows."""
    rows = Neighbours(np.vstack([upper[0].rows, lower[0].rows]), np.vstack([upper[0].scores, lower[0].scores]))
    keys = np.hstack([upper[1].rows, lower[1].rows + len(upper[0].rows)])
    scores = np.hstack([upper[1].scores, lower[1].scores])
    best = np.argsort(-scores, axis=1, kind="stable")[:, :CSLS_NEIGHBOURS]
    return rows, Neighbours(np.take_along_axis(keys, best, axis=1), np.take_along_axis(scores, best, axis=1))


def _nearest_both_ways(tiles: Iterable[Tile], height: int, width: int) -> BothWays:
    from isocore.core.kernel.scans import keep_best

    rows, columns = _unfilled(height, min(CSLS_NEIGHBOURS, width)), _unfilled(width, min(CSLS_NEIGHBOURS, height))
    for top, left, scores in tiles:
        keep_best(scores, top, left, rows.rows, rows.scores, columns.rows, columns.scores)
    return rows, columns


def _settled(source: Matrix, target: Matrix, rows: Neighbours, columns: Neighbours) -> Matches:
    return Matches(
        _winners(source, target, rows, columns), _winners(target, source, columns, rows), _closeness(rows, columns)
    )


def _penalty(neighbours: Neighbours) -> Values:
    return neighbours.scores.mean(axis=1) / 2


def _closeness(rows: Neighbours, columns: Neighbours) -> float:
    return float(rows.scores[:, 0].mean(dtype=np.float64) + columns.scores[:, 0].mean(dtype=np.float64)) / 2


def _winners(queries: Matrix, keys: Matrix, of_queries: Neighbours, theirs: Neighbours) -> Rows:
    """Return each query's best key, given the queries' and the keys' lists of nearest words."""
    penalty = _penalty(theirs)
    listed = of_queries.scores - penalty[of_queries.rows]
    best = listed.max(axis=1)
    winners = of_queries.rows[np.arange(len(queries)), listed.argmax(axis=1)]

    # A key that has the query on its own list is a candidate too.
    offers = theirs.scores - penalty[:, None]
    np.maximum.at(best, theirs.rows.ravel(), offers.ravel())
    key, place = np.nonzero(offers >= best[theirs.rows])
    winners[theirs.rows[key, place]] = key

    # Any other pair's cosine is at most the last on either list, which bounds its score.
    order = np.argsort(theirs.scores[:, -1])
    floors, penalties = theirs.scores[order, -1], penalty[order]
    below = np.concatenate([[-np.inf], np.maximum.accumulate(floors - penalties)])
    above = np.concatenate([np.minimum.accumulate(penalties[::-1])[::-1], [np.inf]])
    cut = np.searchsorted(floors, of_queries.scores[:, -1])
    doubtful = np.flatnonzero(best < np.maximum(below[cut], of_queries.scores[:, -1] - above[cut]))

    # The same bound rules most keys out for those, so queries that have room for about the same penalties go together.
    room = of_queries.scores[:, -1] - best
    doubtful = doubtful[np.argsort(room[doubtful])]
    for start in range(0, len(doubtful), _SEARCHED_TOGETHER):
        group = doubtful[start : start + _SEARCHED_TOGETHER]
        possible = (penalty <= room[group].max()) & (offers[:, -1] >= best[group].min())
        possible[winners[group]] = True
        rivals = np.flatnonzero(possible)
        winners[group] = rivals[nearest(queries[group], keys[rivals], 1, penalty=penalty[rivals]).rows[:, 0]]
    return winners
