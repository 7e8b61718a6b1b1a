"""The aligner's compiled loops. Importing this module loads numba.

A *cell* is one source token beside one target token of a passage. A *pair* is two words that share a cell.
"""

import numpy as np
from numba import njit

from isocore.core.arrays import Matrix, Rows, Values

FAR = 8
"""Jumps of this length or more share one weight in each direction."""

_NEGLIGIBLE = np.float32(1e-4)


@njit(cache=True, nogil=True)
def number_cells(
    source: Rows, target: Rows, starts: tuple[Rows, Rows], cell_starts: Rows, by_word: Rows, passage_of: Rows
) -> tuple[Rows, Rows, Rows]:
    """Number the pairs, taking the source's tokens ``by_word``. Return each cell's pair, and each pair's two words."""
    source_starts, target_starts = starts
    cells, latest = np.empty(cell_starts[-1], np.int32), np.full(target.max() + 1, -1, np.int32)
    sources, targets = np.empty(len(cells), np.int32), np.empty(len(cells), np.int32)
    pairs = 0
    for token in by_word:
        passage = passage_of[token]
        words = target[target_starts[passage] : target_starts[passage + 1]]
        row = cell_starts[passage] + (token - source_starts[passage]) * len(words)
        for column, word in enumerate(words):
            if latest[word] < 0 or sources[latest[word]] != source[token]:
                latest[word], sources[pairs], targets[pairs] = pairs, source[token], word
                pairs += 1
            cells[row + column] = latest[word]
    return cells, sources[:pairs].copy(), targets[:pairs].copy()


@njit(cache=True, nogil=True)
def number_pools(pair_starts: Rows, targets: Rows, source_pools: Rows, target_pools: Rows, by_pool: Rows) -> Rows:
    """Give two pairs one number if their source words are in one pool, and their target words too."""
    numbers, pools = np.empty(len(targets), np.int32), 0
    latest, owner = np.empty(len(target_pools), np.int32), np.full(len(target_pools), -1, np.int32)
    for word in by_pool:
        for pair in range(pair_starts[word], pair_starts[word + 1]):
            pool = target_pools[targets[pair]]
            if owner[pool] != source_pools[word]:
                owner[pool], latest[pool] = source_pools[word], pools
                pools += 1
            numbers[pair] = latest[pool]
    return numbers


@njit(cache=True, nogil=True, fastmath=True)
def add_pooled(
    table: Matrix,
    links: Values,
    pools: Rows,
    sources: Rows,
    targets: Rows,
    source_factors: Matrix,
    target_factors: Matrix,
) -> None:
    """Add to each pair's two translation probabilities its pool's links, times its words' factors."""
    pooled = np.zeros(len(pools), np.float32)
    for pair in range(len(pools)):
        pooled[pools[pair]] += links[pair]
    for pair in range(len(pools)):
        for side in range(2):
            factor = source_factors[sources[pair], side] * target_factors[targets[pair], side]
            table[pair, side] += pooled[pools[pair]] * factor


@njit(cache=True, nogil=True, fastmath=True)
def expect(
    passages: Rows,
    cells: Rows,
    cell_starts: Rows,
    starts: tuple[Rows, Rows],
    unlinked: tuple[Values, Values],
    table: Matrix,
    jumps: Matrix,
    by_jumps: bool,
) -> tuple[Matrix, Rows, Matrix]:
    """Return what the posteriors of some passages add up to.

    That is, for each pair: the links on which both directions agree, those of each direction alone, and how clear its
    clearest link is; the passage of that link; and how often each direction makes each jump.
    """
    totals, clearest = np.zeros((len(table), 4), np.float32), np.zeros(len(table), np.int32)
    jump_counts = np.zeros(jumps.shape, np.float32)
    for passage in passages:
        left = unlinked[0][starts[0][passage] : starts[0][passage + 1]]
        right = unlinked[1][starts[1][passage] : starts[1][passage + 1]]
        if len(left) == 0 or len(right) == 0:
            continue
        pairs = cells[cell_starts[passage] : cell_starts[passage + 1]].reshape(len(left), len(right))
        forward, backward = np.empty((len(right), len(left)), np.float32), np.empty(pairs.shape, np.float32)
        for i in range(len(left)):
            for j in range(len(right)):
                forward[j, i], backward[i, j] = table[pairs[i, j], 0], table[pairs[i, j], 1]
        if by_jumps:
            forward = _by_jumps(forward, right, jumps[0], jump_counts[0])
            backward = _by_jumps(backward, left, jumps[1], jump_counts[1])
        else:
            forward, backward = _by_diagonal(forward, right), _by_diagonal(backward, left)
        brevity = np.float32((len(left) + len(right)) ** -0.3)
        for i in range(len(left)):
            for j in range(len(right)):
                if forward[j, i] + backward[i, j] > _NEGLIGIBLE:
                    pair, agreed = pairs[i, j], forward[j, i] * backward[i, j]
                    totals[pair, 0] += agreed
                    totals[pair, 1] += forward[j, i]
                    totals[pair, 2] += backward[i, j]
                    if agreed * brevity > totals[pair, 3]:
                        totals[pair, 3], clearest[pair] = agreed * brevity, passage
    return totals, clearest, jump_counts


@njit(cache=True, nogil=True, fastmath=True)
def _by_diagonal(emissions: Matrix, unlinked: Values) -> Matrix:
    """Return the posterior of each word's origin, if words translate those at about their own place."""
    words, origins = emissions.shape
    for word in range(words):
        total = unlinked[word] * np.float32(origins / 4)
        for origin in range(origins):
            nearness = np.float32(1 - 0.7 * abs((word + 0.5) / words - (origin + 0.5) / origins))
            emissions[word, origin] *= nearness * nearness
            total += emissions[word, origin]
        for origin in range(origins):
            emissions[word, origin] /= total
    return emissions


@njit(cache=True, nogil=True, fastmath=True)
def _by_jumps(emissions: Matrix, unlinked: Values, jumps: Values, jump_counts: Values) -> Matrix:
    """Return the posterior of each word's origin by the forward-backward algorithm, and count the jumps.

    An unlinked word leaves the place where the word before it was.
    """
    words, origins = emissions.shape
    moves = _moves(origins, jumps)
    posterior, scales = np.zeros((words, origins), np.float32), np.empty(words, np.float32)
    places = np.empty((words + 1, origins), np.float32)
    harmonic = 0.0
    for origin in range(origins):
        harmonic += 1 / (1 + origin)
    for origin in range(origins):
        places[0, origin] = 1 / (1 + origin) / harmonic
    for word in range(words):
        arrived, place = posterior[word], places[word]
        for before in range(origins):
            if place[before] > _NEGLIGIBLE:
                for origin in range(origins):
                    arrived[origin] += place[before] * moves[before, origin]
        scale = unlinked[word]
        for origin in range(origins):
            arrived[origin] *= emissions[word, origin]
            scale += arrived[origin]
        for origin in range(origins):
            arrived[origin] /= scale
            places[word + 1, origin] = arrived[origin] + place[origin] * unlinked[word] / scale
        scales[word] = scale

    later, onward = np.ones(origins, np.float32), np.empty(origins, np.float32)
    taken = np.zeros((origins, origins), np.float32)
    for word in range(words - 1, -1, -1):
        for origin in range(origins):
            posterior[word, origin] *= later[origin]
            onward[origin] = later[origin] * emissions[word, origin] / scales[word]
        for before in range(origins):
            later[before] *= unlinked[word] / scales[word]
            if places[word, before] > _NEGLIGIBLE:
                total = np.float32(0)
                for origin in range(origins):
                    total += moves[before, origin] * onward[origin]
                    taken[before, origin] += places[word, before] * onward[origin]
                later[before] += total
    for before in range(origins):
        for origin in range(origins):
            jump_counts[max(-FAR, min(FAR, origin - before)) + FAR] += taken[before, origin] * moves[before, origin]
    return posterior


@njit(cache=True, nogil=True, fastmath=True)
def _moves(origins: int, jumps: Values) -> Matrix:
    """Return the probability of moving from each place to each. Far places share their direction's weight."""
    moves = np.empty((origins, origins), np.float32)
    for before in range(origins):
        far_back, far_ahead = jumps[0] / max(1, before - FAR + 1), jumps[-1] / max(1, origins - before - FAR)
        total = np.float32(0)
        for origin in range(origins):
            jump = origin - before
            moves[before, origin] = far_back if jump <= -FAR else far_ahead if jump >= FAR else jumps[jump + FAR]
            total += moves[before, origin]
        for origin in range(origins):
            moves[before, origin] /= total
    return moves
