"""One test for every point of a curve, so that a small space gains nothing from the words it lacks."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from isocore.core.alignment import Alignment
from isocore.core.display.plurals import counted
from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon, Pairs
from isocore.core.space import Space
from isocore.evaluation.bli.protocol import from_train_and_test, split_by_source_word, usable
from isocore.evaluation.bli.ranking import Policy, Ranking, rank
from isocore.evaluation.bli.scores import FIXED_TEST, PLAIN, THIN_BIN, frequency_edges, score
from isocore.evaluation.lexicon_audit import oriented
from isocore.studies.engine.lexicon_fit import check_fit

ALL_WORDS = "all"

_SAME_LANGUAGE_TEST_WORDS = 2_000

Measured = tuple[str, float | None, int]
"""A measure's name, its value, and on how many words it was taken."""


@dataclass(frozen=True)
class Dictionaries:
    """Seeds and test pairs; one lexicon to be split; or nothing, if each word is its own translation."""

    train: Lexicon | None
    test: Lexicon | None


@dataclass(frozen=True, eq=False)
class FixedTest:
    """A curve's seeds and test, chosen in the two full spaces and given as their rows there."""

    source: Space
    target: Space
    seeds: Pairs
    test: Pairs
    listed: Pairs
    """All pairs, in the lexicons' order."""
    any_case: bool = False

    @classmethod
    def of(cls, source: Space, target: Space, dictionaries: Dictionaries) -> "FixedTest":
        if dictionaries.train is None:
            pairs = usable(Lexicon.identical(source, target), source, target).pairs
            test = pairs[4::5]
            test = test[:: len(test) // _SAME_LANGUAGE_TEST_WORDS + 1]
            return cls(source, target, pairs.without_sources(test.source), test, pairs)
        resolved = usable(train := oriented(dictionaries.train, source, target), source, target)
        check_fit(train, source, target)
        if dictionaries.test is None:
            fold, listed = split_by_source_word(resolved.pairs, seed=0, any_case=resolved.any_case)[0], resolved.pairs
        else:
            check_fit(tested := oriented(dictionaries.test, source, target), source, target)
            (fold,) = from_train_and_test(source, target, train, tested).folds
            listed = resolved.pairs + fold.test
        if (words := len(np.unique(fold.test.source))) < THIN_BIN:
            raise InputError(f"The two spaces share only {counted(words, 'test word')}. A score needs {THIN_BIN}.")
        return cls(source, target, fold.train, fold.test, listed, fold.any_case)

    def carry(self, pairs: Pairs, source: Space, target: Space) -> Pairs:
        """Return the rows that the same words have in other spaces, with -1 for a word that is missing."""
        found = (
            (source.find(self.source.words[left]), target.find(self.target.words[right]))
            for left, right in zip(pairs.source, pairs.target, strict=True)
        )
        return Pairs.of((-1, -1) if left is None or right is None else (left, right) for left, right in found)

    def present(self, pairs: Pairs, source: Space, target: Space) -> Pairs:
        carried = self.carry(pairs, source, target)
        return carried[carried.source >= 0]

    def bins(self, pairs: Pairs) -> Iterator[tuple[str, np.ndarray]]:
        """Yield which pairs belong to all words, then to each band of ranks in the full source space."""
        yield ALL_WORDS, np.ones(len(pairs), dtype=bool)
        if self.source.frequency_ordered:
            for start, stop in pairwise(frequency_edges(len(self.source))):
                yield f"{start + 1:,}–{stop:,}", (pairs.source >= start) & (pairs.source < stop)

    def ranking(self, alignment: Alignment | None, source: Space, target: Space, policy: Policy) -> Ranking:
        """Rank the test in other spaces. Without a map, a translation that they have comes last."""
        carried, ranking = self.carry(self.test, source, target), Ranking.of_missing(self.test)
        ranking.rank[known := carried.source >= 0] = len(target)
        if alignment is not None and known.any():
            ranking.rank[known] = rank(alignment, source, target, carried[known], policy, any_case=self.any_case).rank
        return ranking

    def translation_scores(self, ranking: Ranking, everywhere: np.ndarray) -> Iterator[tuple[str, Measured]]:
        """Score each bin of the test. ``everywhere`` marks the pairs that even the study's smallest spaces have."""
        for label, inside in self.bins(self.test):
            band = ranking.take(inside)
            yield from ((label, _scored(key, key, band, PLAIN)) for key in ("mrr", "p_at_1", "mrr_per_pair"))
            yield from ((label, _scored(f"{key}_fixed_test", key, band, FIXED_TEST)) for key in ("mrr", "p_at_1"))
            yield label, _scored("mrr_shared", "mrr", ranking.take(inside & everywhere), FIXED_TEST)
            yield (
                label,
                ("coverage", band.counted(PLAIN).words / band.words if band.words >= THIN_BIN else None, band.words),
            )


def _scored(name: str, key: str, ranking: Ranking, policy: Policy) -> Measured:
    words = ranking.counted(policy).words
    return name, score(ranking, policy)[key].value if words >= THIN_BIN else None, words
