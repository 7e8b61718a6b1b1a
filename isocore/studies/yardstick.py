"""One test for every point of a curve, so that a small space gains nothing from the words it lacks."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon, Pairs
from isocore.core.space import Space
from isocore.evaluation.induction import Translator
from isocore.evaluation.protocol import from_train_and_test, split_by_source_word, usable
from isocore.evaluation.scores import THIN_BIN, frequency_edges

ALL_WORDS = "all"

_SAME_LANGUAGE_TEST_WORDS = 2_000

Score = tuple[str, float | None, int]
"""A measure's name, its value, and on how many words it was taken."""


@dataclass(frozen=True)
class Dictionaries:
    """Seeds and test pairs; one lexicon to be split; or nothing, if each word is its own translation."""

    train: Lexicon | None
    test: Lexicon | None


@dataclass(frozen=True, eq=False)
class Yardstick:
    """Pairs chosen in the two full spaces, as their rows there."""

    source: Space
    target: Space
    seeds: Pairs
    test: Pairs

    @classmethod
    def of(cls, source: Space, target: Space, dictionaries: Dictionaries) -> "Yardstick":
        if dictionaries.train is None:
            pairs = usable(Lexicon.identical(source, target), source, target).pairs
            test = pairs[4::5]
            test = test[:: len(test) // _SAME_LANGUAGE_TEST_WORDS + 1]
            return cls(source, target, pairs.without_sources(test.source), test)
        if dictionaries.test is None:
            fold = split_by_source_word(usable(dictionaries.train, source, target).pairs, seed=0)[0]
        else:
            fold = from_train_and_test(source, target, dictionaries.train, dictionaries.test).folds[0]
        if (words := len(np.unique(fold.test.source))) < THIN_BIN:
            raise InputError(f"Only {words} test words are in both spaces. A score needs {THIN_BIN}.")
        return cls(source, target, fold.train, fold.test)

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

    def translation_scores(
        self, translator: Translator | None, carried: Pairs, everywhere: np.ndarray
    ) -> Iterator[tuple[str, Score]]:
        """Score each bin of the test. A word that the spaces lack, or that has no map, counts as wrong.

        ``carried`` are the test's rows in the translator's spaces, and ``everywhere`` marks the pairs
        that even the study's smallest spaces have.
        """
        known = carried.source >= 0
        reciprocal = np.zeros(len(self.test))
        if translator is not None and known.any():
            reciprocal[known] = 1 / translator.rank(carried[known]).rank
        for label, inside in self.bins(self.test):
            yield label, self._mean_of_best("mrr", reciprocal, inside)
            yield label, self._mean_of_best("p_at_1", reciprocal == 1, inside)
            yield label, self._mean_of_best("coverage", known, inside)
            yield label, self._mean_of_best("mrr_shared", reciprocal, inside & everywhere)

    def _mean_of_best(self, name: str, values: np.ndarray, inside: np.ndarray) -> Score:
        words, word_of_pair = np.unique(self.test.source[inside], return_inverse=True)
        best = np.zeros(len(words))
        np.maximum.at(best, word_of_pair, values[inside].astype(float))
        return name, float(best.mean()) if len(words) >= THIN_BIN else None, len(words)
