"""The one scorer: from ranks to precision and reciprocal rank, with intervals, overall and by frequency."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import NormalDist

import numpy as np

from isocore.core.arrays import Values
from isocore.core.display.numbers import show
from isocore.evaluation.bli.ranking import MISSING, Policy, Ranking

SCORE_TITLES = {"p_at_1": "P@1", "p_at_5": "P@5", "p_at_10": "P@10", "mrr": "MRR", "mrr_per_pair": "MRR per pair"}
SCORE_MEANINGS = {
    "p_at_1": "The share of held-out words whose first candidate is a right translation.",
    "p_at_5": "The share of held-out words with a right translation among their first five candidates.",
    "p_at_10": "The share of held-out words with a right translation among their first ten candidates.",
    "mrr": "Mean reciprocal rank: 1 if a word's best translation comes first, ½ if second, and so on.",
    "mrr_per_pair": "MRR with every listed translation as a question of its own, as Vulić et al. count it.",
    "p_at_1_without_copies": "P@1 on the test words that are not their own translation.",
    "shuffled_p_at_1": "P@1 of the best rotation when the target's vectors are dealt out to its words at random.",
}
PLAIN = Policy()
WITHOUT_COPIES = Policy(copies="dropped")
FIXED_TEST = Policy(missing="wrong")
THIN_BIN = 30
"""A bin with fewer test words gets a count and no score."""

_PAPER_EDGES = (0, 5_000, 10_000, 20_000, 50_000)


@dataclass(frozen=True)
class Estimate:
    """A score with its 95% interval."""

    value: float
    low: float
    high: float

    def clearly_above(self, other: "Estimate") -> bool:
        return self.low > other.high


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


def score(ranking: Ranking, policy: Policy = PLAIN) -> dict[str, Estimate]:
    """Return every score in ``SCORE_TITLES``, or none if the policy leaves no word to count."""
    if not ranking.counted(policy):
        return {}
    return {name: mean_share(*terms, policy.confidence) for name, terms in by_word(ranking, policy).items()}


def by_word(ranking: Ranking, policy: Policy) -> dict[str, tuple[Values, Values]]:
    """Return for each score what each word that counts adds to its numerator, and to its denominator."""
    ranking = ranking.counted(policy)
    best, word_of_pair = _reciprocal(ranking.best()), np.unique(ranking.source, return_inverse=True)[1]
    words = [(values.astype(float), np.ones(len(best))) for values in (*(best >= 1 / k for k in (1, 5, 10)), best)]
    pairs = np.bincount(word_of_pair, _reciprocal(ranking)), np.bincount(word_of_pair).astype(float)
    return dict(zip(SCORE_TITLES, [*words, pairs], strict=True))


def gain(before: Ranking, after: Ranking) -> Estimate:
    """Return the change in P@1 between two rankings of the same test, paired word by word."""
    return paired_gain(before.best().rank == 1, after.best().rank == 1)


def paired_gain(before: np.ndarray, after: np.ndarray) -> Estimate:
    """Return the change in the share of hits, given for the same words in the same order."""
    changes = after.astype(float) - before
    share = mean_share((1 + changes) / 2)
    return Estimate(float(changes.mean()), 2 * share.low - 1, 2 * share.high - 1)


def mean_share(totals: np.ndarray, counts: np.ndarray | int = 1, confidence: float = 0.95) -> Estimate:
    """Estimate ``Σ totals / Σ counts`` over words, each with ``counts`` values from 0 to 1 that sum to ``totals``.

    The interval is Wilson's, with the words' own variance in place of ``p (1 - p)``. For hits and misses it is
    Wilson's exactly. Unlike resampling, it is honest about 0 of 30.

    >>> round(mean_share(np.zeros(30)).high, 2)
    0.11
    """
    words, z = len(totals), NormalDist().inv_cdf((1 + confidence) / 2)
    share = float(totals.mean() / np.mean(counts))
    variance = np.mean((totals - share * counts) ** 2) / np.mean(counts) ** 2
    centre, margin = words * share + z**2 / 2, z * np.sqrt(words * variance + z**2 / 4)
    low, high = (float(centre + sign * margin) / (words + z**2) for sign in (-1, 1))
    return Estimate(share, max(0.0, min(low, share)), min(1.0, max(high, share)))


def _reciprocal(ranking: Ranking) -> Values:
    return np.where(ranking.rank == MISSING, 0, 1 / np.maximum(ranking.rank, 1))


def frequency_edges(words: int) -> list[int]:
    """Return the bins' edges: those of Vulić et al. for a large space, else a tenth, a quarter and half."""
    if words > _PAPER_EDGES[3]:
        return [*(edge for edge in _PAPER_EDGES if edge < words), words]
    return sorted({0, words // 10, words // 4, words // 2, words})


def score_by_frequency(ranking: Ranking, words: int) -> tuple[Bin, ...]:
    """Score the test words by their rank among the source space's ``words`` rows."""
    bins = []
    for start, stop in pairwise(frequency_edges(words)):
        inside = ranking.take((ranking.source >= start) & (ranking.source < stop))
        bins.append(Bin(start, stop, inside.words, score(inside) if inside.words >= THIN_BIN else None))
    return tuple(bins)


def with_interval(score: Estimate) -> str:
    return f"{show(score.value)} ({show(score.low)} to {show(score.high)})"
