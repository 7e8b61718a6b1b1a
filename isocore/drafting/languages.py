"""What a draft is made from: two vocabularies, each from a space or a text or both, and the links between the texts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, TypeAlias

import numpy as np

from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.lexicon import Pairs
from isocore.core.normalize import Preprocessing, fit_preprocessing, unit
from isocore.core.progress import Progress, silent
from isocore.core.space import Space, frozen
from isocore.core.spelling import fold
from isocore.word_alignment.aligner import WordLinks, link_words
from isocore.word_alignment.bitext import Bitext, Spaces, TextSide
from isocore.workspace.cache import NOTHING_KEPT, Steps

Model: TypeAlias = Callable[[Sequence[str]], Matrix]
"""Gives a vector to any word, as a fastText model does."""
ABSENT = -1


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """One language's words as rows: its space's, then its text's other words, and last those that are only listed.

    A row outside the space has zeros for a vector, unless a model gives it one. A listed word is never a candidate.
    """

    space: Space
    size: int
    """How many rows are the space's or the text's."""
    given: Space | None
    """The space as it was given. With none, the vectors have no dimensions."""
    text: TextSide | None
    normalize: str
    preprocessing: Preprocessing | None

    @classmethod
    def of(cls, space: Space | None, text: TextSide | None, normalize: str) -> "Vocabulary":
        if space is None:
            assert text
            return cls(text.vocabulary, len(text.words), None, text, normalize, None)
        preprocessing, vectors = fit_preprocessing(space.vectors, normalize)
        embedded = cls(replace(space, vectors=frozen(vectors)), len(space), space, text, normalize, preprocessing)
        both = embedded.with_words(text.words if text else ())
        return replace(both, size=len(both.space))

    def with_words(self, words: Iterable[str], model: Model | None = None) -> "Vocabulary":
        """Return it with a row for each of these words that it lacks."""
        if not (lacking := [word for word in dict.fromkeys(words) if self.space.find(word) is None]):
            return self
        added = np.zeros((len(lacking), self.space.dimension), np.float32)
        if model and self.preprocessing:
            made = model(lacking)
            added = self.preprocessing.apply(made) * made.any(axis=1, keepdims=True)
        vectors = frozen(np.vstack([self.space.vectors, added]))
        return replace(self, space=replace(self.space, words=(*self.space.words, *lacking), vectors=vectors))

    @property
    def words(self) -> tuple[str, ...]:
        return self.space.words[: self.size]

    @property
    def embedded(self) -> int:
        """How many rows are the given space's."""
        return len(self.given or ())

    @property
    def searched(self) -> int:
        """How many rows are searched by vector or by spelling."""
        return self.embedded or self.size

    @cached_property
    def directions(self) -> Matrix:
        return unit(self.space.vectors)

    @cached_property
    def has_vector(self) -> np.ndarray:
        return np.count_nonzero(self.space.vectors, axis=1) > 0

    @cached_property
    def in_text(self) -> Rows:
        """Each row's number among the text's words, in any letter case, or ``ABSENT``."""
        spellings = self.text.words if self.text else ()
        exact = {word: number for number, word in enumerate(spellings)}
        folded = {fold(word): number for word, number in reversed(exact.items())} if self.embedded else {}
        return np.array([exact[word] if word in exact else folded.get(fold(word), ABSENT) for word in self.words])

    @cached_property
    def text_rows(self) -> Rows:
        """The row of each of the text's words."""
        assert self.text
        return np.array(list(map(self.space.find, self.text.words))) if self.embedded else np.arange(self.size)

    @cached_property
    def counts(self) -> Values:
        """How often the text has each row's word."""
        return np.r_[self.text.counts if self.text else [], 0].astype(np.float32)[self.in_text]

    @cached_property
    def capitalised(self) -> Values:
        """The share of a word's uses inside a sentence that have a capital, or NaN."""
        return np.r_[self.text.capitalised if self.text else [], np.nan].astype(np.float32)[self.in_text]

    @cached_property
    def commonest_first(self) -> Rows:
        """The rows, each by the better of its ranks in the space and in the text."""
        rows = np.arange(self.size)
        return np.argsort(np.where(self.in_text == ABSENT, rows + 0.5, np.minimum(rows, self.in_text)), kind="stable")


@dataclass(frozen=True, eq=False)
class Languages:
    source: Vocabulary
    target: Vocabulary
    links: WordLinks | None = None
    steps: Steps = NOTHING_KEPT
    """For what depends on the spaces and the texts alone."""

    @classmethod
    def of(
        cls,
        spaces: Spaces,
        bitext: Bitext | None,
        normalize: str,
        steps: Steps = NOTHING_KEPT,
        progress: Progress = silent,
    ) -> "Languages":
        texts = (bitext.source, bitext.target) if bitext else (None, None)
        source, target = (Vocabulary.of(space, text, normalize) for space, text in zip(spaces, texts, strict=True))
        links = steps.kept(partial(link_words, bitext, progress), "links") if bitext else None
        return cls(source, target, links, steps)

    @property
    def spaces(self) -> tuple[Space, Space]:
        """The two vocabularies, to look words up in."""
        return self.source.space, self.target.space

    @property
    def both_embedded(self) -> bool:
        return bool(self.source.embedded and self.target.embedded)

    @property
    def inputs(self) -> str:
        """What there is to go by, as the prior's file names it."""
        if self.links is None:
            return "spaces"
        return (
            "text" + " and source space" * bool(self.source.embedded) + " and target space" * bool(self.target.embedded)
        )

    def scored(self, pairs: Pairs) -> Pairs:
        """Keep the pairs that count in a score: those of both spaces, or if one is lacking, of the vocabularies."""
        source, target = (side.embedded if self.both_embedded else side.size for side in (self.source, self.target))
        return pairs[(pairs.source < source) & (pairs.target < target)]

    def with_vectors(self, pairs: Pairs) -> Pairs:
        """Keep the pairs whose words have a vector, on each side that has a space."""
        for side, rows in ((self.source, "source"), (self.target, "target")):
            pairs = pairs[side.has_vector[getattr(pairs, rows)]] if side.embedded else pairs
        return pairs

    def table(self, values: np.ndarray, *, summed: bool = True) -> Any:
        """Return a number for each of the ``links`` as a sparse table of source rows by target rows.

        Where one row stands for several spellings of the text, their numbers are ``summed``, or the first is kept.
        """
        from scipy import sparse

        assert self.links and self.source.text
        lines, columns = self.links.pairs.source, self.target.text_rows[self.links.pairs.target]
        shape = len(self.source.text.words) + 1, self.target.size  # the last line is that of the absent words
        kept = slice(None) if summed else np.unique(lines.astype(np.int64) * shape[1] + columns, return_index=True)[1]
        return sparse.csr_array((values[kept], (lines[kept], columns[kept])), shape=shape)[self.source.in_text]
