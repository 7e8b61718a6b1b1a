"""From ranks to scores: precision and reciprocal rank, with intervals, overall and by frequency."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from isocore.core.arrays import Matrix
from isocore.evaluation.induction import Ranking

SCORE_TITLES = {
    "p_at_1": "P@1",
    "p_at_5": "P@5",
    "p_at_10": "P@10",
    "mrr": "MRR",
    "mrr_per_pair": "MRR per pair",
}
SCORE_MEANINGS = {
    "p_at_1": "The share of held-out words whose first candidate is a right translation.",
    "p_at_5": "The share of held-out words with a right translation among their first five candidates.",
    "p_at_10": "The share of held-out words with a right translation among their first ten candidates.",
    "mrr": "Mean reciprocal rank: 1 if a word's best translation comes first, ½ if second, and so on.",
    "mrr_per_pair": "MRR with every listed translation as a question of its own, as Vulić et al. count it.",
}
THIN_BIN = 30
"""A bin with fewer test words gets a count and no score."""

_RESAMPLES = 1_000
_AT_ONCE = 25
_PAPER_EDGES = (0, 5_000, 10_000, 20_000, 50_000)


@dataclass(frozen=True)
class Estimate:
    """A score with its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Bin:
    """The test words whose source row is from ``start`` up to ``stop``."""

    start: int
    stop: int
    queries: int
    scores: dict[str, Estimate] | None

    @property
    def label(self) -> str:
        return f"{self.start + 1:,}–{self.stop:,}"


def score(ranking: Ranking, seed: int = 0) -> dict[str, Estimate]:
    """Return every score in ``SCORE_TITLES``. The intervals come from resampling source words."""
    best = ranking.best().rank
    word_of_pair = np.unique(ranking.source, return_inverse=True)[1]
    per_word = [best <= 1, best <= 5, best <= 10, 1 / best, np.bincount(word_of_pair, 1 / ranking.rank)]
    weights = [np.ones(len(best))] * 4 + [np.bincount(word_of_pair)]
    estimates = bootstrap(np.column_stack(per_word), np.column_stack(weights), seed)
    return dict(zip(SCORE_TITLES, estimates, strict=True))


def bootstrap(values: Matrix, weights: Matrix, seed: int) -> list[Estimate]:
    """Estimate each column's ``sum(values) / sum(weights)``, resampling the rows."""
    random = np.random.default_rng(seed)
    count = len(values)

    def resampled() -> Matrix:
        """Return the ratios of some resamples. Each is a row that counts how often it drew each item."""
        drawn = random.integers(count, size=(_AT_ONCE, count)) + count * np.arange(_AT_ONCE)[:, None]
        times = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).astype(float)
        return (times @ values) / (times @ weights)

    lows, highs = np.quantile(np.vstack([resampled() for _ in range(_RESAMPLES // _AT_ONCE)]), [0.025, 0.975], axis=0)
    whole = values.sum(axis=0) / weights.sum(axis=0)
    return [Estimate(*map(float, row)) for row in zip(whole, lows, highs, strict=True)]


def frequency_edges(words: int) -> list[int]:
    """Return the bins' edges: those of Vulić et al. for a large space, else a tenth, a quarter and half."""
    if words > _PAPER_EDGES[3]:
        return [*(edge for edge in _PAPER_EDGES if edge < words), words]
    return sorted({0, words // 10, words // 4, words // 2, words})


def score_by_frequency(ranking: Ranking, words: int, seed: int = 0) -> tuple[Bin, ...]:
    """Score the test words by their rank among the source space's ``words`` rows."""
    bins = []
    for start, stop in pairwise(frequency_edges(words)):
        inside = ranking.take((ranking.source >= start) & (ranking.source < stop))
        queries = len(np.unique(inside.source))
        bins.append(Bin(start, stop, queries, score(inside, seed) if queries >= THIN_BIN else None))
    return tuple(bins)
