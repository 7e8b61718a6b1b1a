"""The facts on which a verdict rests."""

from dataclasses import dataclass, replace

import numpy as np

from isocore.core.alignment import Trust
from isocore.core.lexicon import Pairs
from isocore.core.space import Space, fold
from isocore.diagnosis import thresholds
from isocore.diagnosis.health import Health
from isocore.evaluation.induction import Ranking
from isocore.evaluation.protocol import Fold, Protocol
from isocore.evaluation.result import AlignResult
from isocore.evaluation.scores import Estimate

_Z = 1.96


@dataclass(frozen=True)
class HeldOut:
    """A map's P@1 on words that it was not shown."""

    method: str
    precision: Estimate
    words: int
    only_unlike: bool
    """Whether the words that copying would get right were left out."""
    copying: float
    """The share of all test words that are their own translation."""
    seed_words: int
    folds: int
    """A small lexicon is tested in parts, each by a map that was fitted on the rest."""

    @classmethod
    def of(cls, result: AlignResult) -> "HeldOut | None":
        if not result.ranking:
            return None
        best = result.ranking.best()
        alike = np.isin(best.source, _spelled_alike(result.ranking, result.source, result.target))
        # If copying gets most words right, the two spaces are of one language and the rest are oddities.
        only_unlike = bool(alike.any() and alike.mean() < 0.9 and np.sum(~alike) >= thresholds.LEAST_TEST_WORDS)
        hits = best.rank[~alike] == 1 if only_unlike else best.rank == 1
        method, folds = result.alignment.method, result.protocol.folds
        seeds = len(np.unique(folds[0].train.source))
        return cls(method, wilson(hits), len(hits), only_unlike, float(alike.mean()), seeds, len(folds))


@dataclass(frozen=True)
class Evidence:
    health: tuple[Health, Health]
    has_dictionary: bool
    """Without one, words spelled alike stand in for it."""
    one_language: bool
    held_out: HeldOut | None = None
    shuffled: HeldOut | None = None
    rsim: float | None = None
    search: Trust | None = None
    """What speaks for the map of the dictionary-free search, if that was run."""

    @property
    def seeds_are_scarce(self) -> bool:
        needed = thresholds.SCARCE_SEEDS_PER_DIMENSION * min(health.dimension for health in self.health)
        return self.held_out is not None and self.held_out.seed_words < needed


def wilson(hits: np.ndarray) -> Estimate:
    """Return a share with Wilson's 95% interval, which unlike resampling is honest about 0 of 30.

    >>> round(wilson(np.zeros(30)).high, 2)
    0.11
    """
    count, share = len(hits), float(np.mean(hits))
    centre = share + _Z**2 / (2 * count)
    margin = _Z * float(np.sqrt(share * (1 - share) / count + _Z**2 / (4 * count**2)))
    low, high = ((centre + sign * margin) / (1 + _Z**2 / count) for sign in (-1, 1))
    return Estimate(share, max(0.0, min(low, share)), min(1.0, max(high, share)))


def with_shuffled_seeds(protocol: Protocol, seed: int) -> Protocol:
    folds = tuple(Fold(fold.train.shuffled(seed), fold.test) for fold in protocol.folds)
    return replace(protocol, seeds=protocol.seeds.shuffled(seed), folds=folds)


def are_one_language(source: Space, target: Space) -> bool:
    """A large vocabulary holds the frequent words of other languages too, so equally many of each are compared."""
    count = min(len(source), len(target))
    return len(set(source.words[:count]) & set(target.words[:count])) > thresholds.ONE_LANGUAGE_SHARE * count


def _spelled_alike(pairs: Pairs | Ranking, source: Space, target: Space) -> list[int]:
    rows = zip(pairs.source.tolist(), pairs.target.tolist(), strict=True)
    return [left for left, right in rows if fold(source.words[left]) == fold(target.words[right])]
