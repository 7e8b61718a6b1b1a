"""The facts on which a verdict rests."""

from dataclasses import dataclass

import numpy as np

from isocore.core.alignment import Trust
from isocore.core.space import Space
from isocore.core.spelling import fold
from isocore.diagnosis import thresholds
from isocore.diagnosis.health import Health
from isocore.evaluation.bli.protocol import Protocol
from isocore.evaluation.bli.ranking import Policy, Ranking
from isocore.evaluation.bli.scores import PLAIN, WITHOUT_COPIES, Estimate, score


@dataclass(frozen=True)
class Precision:
    """P@1 on some test words, beside what shuffled vectors get on the same words."""

    score: Estimate
    chance: Estimate
    words: int

    @classmethod
    def of(cls, ranking: Ranking, chance: Ranking, policy: Policy) -> "Precision | None":
        if not (counted := ranking.counted(policy)):
            return None
        return cls(score(ranking, policy)["p_at_1"], score(chance, policy)["p_at_1"], counted.words)

    @property
    def above_chance(self) -> bool:
        return self.score.clearly_above(self.chance)

    @property
    def maybe_chance(self) -> bool:
        """Whether chance lies within the score's interval, or above it."""
        return self.score.low <= self.chance.value


@dataclass(frozen=True)
class BliScore:
    """A map's P@1 on held-out words, with and without the words that are their own translation."""

    method: str
    all: Precision
    without_copies: Precision | None
    seed_words: int
    folds: int
    """A small lexicon is tested in parts, each by a map that was fitted on the rest."""

    @classmethod
    def of(cls, method: str, protocol: Protocol, ranking: Ranking, chance: Ranking) -> "BliScore":
        folds, overall = protocol.folds, Precision.of(ranking, chance, PLAIN)
        assert overall is not None
        unlike = Precision.of(ranking, chance, WITHOUT_COPIES)
        return cls(method, overall, unlike, len(np.unique(folds[0].train.source)), len(folds))

    @property
    def copying(self) -> float:
        """The share of test words that are their own translation."""
        return (self.all.words - (self.without_copies.words if self.without_copies else 0)) / self.all.words

    @property
    def decisive(self) -> Precision:
        """What the verdict rests on. Names and numbers align more easily than other words, so they are left out."""
        unlike = self.without_copies
        if unlike and 0 < self.copying < thresholds.MOSTLY_COPIES and unlike.words >= thresholds.LEAST_TEST_WORDS:
            return unlike
        return self.all


@dataclass(frozen=True)
class Evidence:
    """The health, scores and trust from which a verdict is decided."""

    health: tuple[Health, Health]
    has_dictionary: bool
    """Without one, words spelled alike stand in for it."""
    same_words: bool
    """Whether the two vocabularies are those of one language."""
    held_out: BliScore | None = None
    rsim: float | None = None
    self_learning: BliScore | None = None
    """If it was tried on a pair that the rotation left behind, and earned no better verdict."""
    search: Trust | None = None
    """What speaks for the map of the dictionary-free search, if that was run."""
    spelling: Trust | None = None
    """The same for a map that was self-learnt from words spelled nearly alike, if only that one is trusted."""

    @property
    def scored(self) -> BliScore | None:
        """``held_out``, if it has words enough for a score."""
        return self.held_out if self.held_out and self.held_out.all.words >= thresholds.LEAST_TEST_WORDS else None

    @property
    def one_language(self) -> bool:
        return self.same_words and (self.held_out is None or self.held_out.copying >= thresholds.MOSTLY_COPIES)

    @property
    def trust(self) -> Trust | None:
        """That of the search whose map can be trusted, if there is one."""
        return next((trust for trust in (self.spelling, self.search) if trust and trust.trusted), None)

    @property
    def seeds_are_scarce(self) -> bool:
        needed = thresholds.SCARCE_SEEDS_PER_DIMENSION * min(health.dimension for health in self.health)
        return self.held_out is not None and 0 < self.held_out.seed_words < needed

    @property
    def shares_structure(self) -> bool:
        return (self.rsim or 0) >= thresholds.SHARED_STRUCTURE_RSIM


def are_one_language(source: Space, target: Space) -> bool:
    """Say whether two spaces share most of their words or, as texts on different subjects do, their commonest ones."""
    # A large vocabulary holds the frequent words of other languages too, so equally many of each are compared.
    count = min(len(source), len(target))
    if len(set(source.words[:count]) & set(target.words[:count])) > thresholds.ONE_LANGUAGE_SHARE * count:
        return True
    left, right = _common_words(source), _common_words(target)
    commonest = thresholds.COMMONEST_WORDS
    shared = len(set(left[:commonest]) & set(right)) + len(set(right[:commonest]) & set(left))
    return shared >= thresholds.COMMONEST_SHARE * 2 * commonest


def _common_words(space: Space) -> list[str]:
    words = space.words[: thresholds.STILL_COMMON_WORDS] if space.frequency_ordered else ()
    return list(dict.fromkeys(fold(word) for word in words if word.isalpha()))
