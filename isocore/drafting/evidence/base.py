"""What every kind of evidence does, and the comparison of vectors that several of them make."""

import copy
from abc import ABC, abstractmethod
from typing import ClassVar, Self, TypeAlias

import numpy as np

from isocore.core.arrays import Matrix, Rows
from isocore.core.kernel.similarity import csls_penalty, nearest
from isocore.core.lexicon import Pairs
from isocore.drafting.languages import ABSENT, Languages

Features: TypeAlias = dict[str, Matrix]
"""Tables of words by candidates, by their names."""

_GATHERED_WORDS = 16  # so that their candidates' vectors stay in the cache


class EvidenceKind(ABC):
    """Construction does what needs no seeds. Words and candidates are rows of the two vocabularies."""

    title: ClassVar[str]
    summary: ClassVar[str]

    def __init__(self, languages: Languages) -> None:
        self.languages, self.source, self.target = languages, languages.source, languages.target

    @classmethod
    def applies(cls, languages: Languages) -> bool:
        return True

    def sure_pairs(self, known: int) -> Pairs:
        """Return the pairs that are worth having as seeds, beside so many ``known`` ones."""
        return Pairs.of([])

    def fit(self, seeds: Pairs) -> Self:
        """Return a copy that has learnt from the seeds."""
        fitted = copy.copy(self)
        fitted.learn(seeds)
        return fitted

    def learn(self, seeds: Pairs) -> None:  # noqa: B027 (some kinds need no seeds)
        """Keep what ``propose`` and ``features`` need of the seeds."""

    def propose(self, words: Rows) -> Rows:
        """Return a line of candidates for each word. An empty place is ``ABSENT``."""
        return np.empty((len(words), 0), np.intp)

    @abstractmethod
    def features(self, words: Rows, candidates: Rows) -> Features:
        """Describe each word's candidates, whoever proposed them."""

    def all_features(self, words: Rows, candidates: Rows) -> Features:
        """Return the features. If a source word may be missing from the text, add each over ``1 + its tokens``.

        The ranker can then lean on this evidence the more, the less the links say.
        """
        features = self.features(words, candidates)
        if self.languages.links and self.source.embedded:
            rarity = 1 / (1 + self.source.counts[words, None])
            features |= {f"{name}, for a rare word": values * rarity for name, values in features.items()}
        return features


class Csls:
    """Compares two sets of vectors in one space by ``x · y - r(y) / 2`` (Conneau et al., 2018).

    ``r`` is the hubness of a target: its mean product with the nearest of the first ``hubs`` sources. A row of zeros
    has no candidates, and all its features are 0.
    """

    def __init__(self, name: str, source: Matrix, target: Matrix, *, hubs: int, squared: bool = False) -> None:
        self.name, self.source, self.target, self.squared = name, source, target, squared
        self.has_vector = np.count_nonzero(source, axis=1) > 0
        self.penalty = csls_penalty(target, source[:hubs])

    def nearest(self, words: Rows, count: int, searched: int) -> Rows:
        found = np.full((len(words), min(count, searched)), ABSENT)
        if (asked := self.has_vector[words]).any():
            keys, penalty = self.target[:searched], self.penalty[:searched]
            found[asked] = nearest(self.source[words[asked]], keys, count, penalty=penalty).rows
        return found

    def features(self, words: Rows, candidates: Rows) -> Features:
        products = np.empty(candidates.shape, np.float32)
        for start in range(0, len(words), _GATHERED_WORDS):
            some = slice(start, start + _GATHERED_WORDS)
            products[some] = (self.target[candidates[some]] @ self.source[words[some], :, None])[:, :, 0]
        hubness = self.penalty[candidates] * self.has_vector[words, None]
        close = {f"close {self.name}": np.maximum(products - hubness, 0) ** 2} if self.squared else {}
        return {self.name: products - hubness, f"{self.name} hubness": hubness, **close}
