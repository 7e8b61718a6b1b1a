"""What a draft is made from: two vocabularies and, if there is any, their parallel text."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np

from isocore.core.arrays import Matrix
from isocore.core.lexicon import Pairs
from isocore.core.normalize import fit_preprocessing, unit
from isocore.core.space import Space, frozen
from isocore.drafting.bitext import Bitext
from isocore.workspace.cache import NOTHING_KEPT, Steps

Model: TypeAlias = Callable[[Sequence[str]], Matrix]
"""Gives a vector to any word, as a fastText model does."""


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """A space's preprocessed rows, and after them the lexicon's words that it lacks.

    Those are seeds and never candidates. Without a model their rows are zeros, and only their spelling teaches.
    """

    space: Space
    size: int
    """How many rows are the space's own."""

    @classmethod
    def of(cls, space: Space, listed: Iterable[str], normalize: str, model: Model | None = None) -> "Vocabulary":
        lacking = [word for word in dict.fromkeys(listed) if space.find(word) is None]
        preprocessing, own = fit_preprocessing(space.vectors, normalize)
        added = np.zeros((len(lacking), space.dimension), np.float32)
        if model and lacking:
            made = model(lacking)
            added = preprocessing.apply(made) * made.any(axis=1, keepdims=True)
        return cls(replace(space, words=(*space.words, *lacking), vectors=frozen(np.vstack([own, added]))), len(space))

    @property
    def words(self) -> tuple[str, ...]:
        return self.space.words[: self.size]

    @cached_property
    def directions(self) -> Matrix:
        return unit(self.space.vectors)

    @cached_property
    def has_vector(self) -> np.ndarray:
        return np.count_nonzero(self.space.vectors, axis=1) > 0


@dataclass(frozen=True, eq=False)
class Languages:
    source: Vocabulary
    target: Vocabulary
    bitext: Bitext | None = None
    steps: Steps = NOTHING_KEPT
    """For what depends on the spaces' own rows and the bitext alone."""

    def inside(self, pairs: Pairs) -> Pairs:
        """Keep the pairs whose words are both the spaces' own."""
        return pairs[(pairs.source < self.source.size) & (pairs.target < self.target.size)]

    def with_vectors(self, pairs: Pairs) -> Pairs:
        return pairs[self.source.has_vector[pairs.source] & self.target.has_vector[pairs.target]]
