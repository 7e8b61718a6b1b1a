"""Evidence from spelling, compared in Latin letters: cognates, loans and names."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import TypeAlias

import numpy as np

from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.kernel.similarity import best_columns, picked
from isocore.core.lexicon import Pairs
from isocore.drafting.evidence.kind import EvidenceKind, Hubness, Judge, Opinion
from isocore.drafting.languages import Languages

_NOMINEES = 15, 10
_BAND = 250
_RIVALS = 10_000
_SURE_SIMILARITY, _SURE_LENGTH = 0.85, 5
_START, _LONGEST = 8, 32
# Languages borrow a word's consonants more faithfully than its vowels, and hear some consonants as one.
_SOUNDS = str.maketrans("cqgzjvwfdl", "kkkssbbptr", "aeiouyh'")

_Likeness: TypeAlias = Callable[[Rows], Matrix]
"""From a table with a line of rows for each word to their similarities."""


class SpellingEvidence(EvidenceKind):
    title = "Spelling"
    summary = "Written in Latin letters, the two words look or sound alike."
    helps_a_lexicon = False  # most of them are names, and words of the source language that the target's text quotes

    def __init__(self, languages: Languages) -> None:
        from anyascii import anyascii

        super().__init__(languages)
        latin = [[anyascii(word).lower() or word for word in own.words] for own in (self.source, self.target)]
        self.latin = [_Spellings.of(words) for words in latin]
        source, target = ([_consonants(word) for word in words] for words in latin)
        distinct, self.sound_of = np.unique(target, return_inverse=True)  # about a third as many
        self.sounds = [_Spellings.of(source), _Spellings.of(distinct.tolist())]
        self.starts = [np.array(words, dtype=f"U{_START}").view(np.uint32).reshape(-1, _START) for words in latin]
        self.rival, self.rivalry = languages.steps.kept(self._rivals, "rivals in spelling")

    def sure_pairs(self) -> Pairs:
        """Long words that are spelled almost alike, where neither is more like another."""
        sure = np.flatnonzero((self.rivalry >= _SURE_SIMILARITY) & (self.latin[1].sizes >= _SURE_LENGTH))
        sure = sure[np.argsort(-self.rivalry[sure], kind="stable")]
        return Pairs(self.rival[sure], sure).one_to_one()

    def judge(self, seeds: Pairs, hubness: Hubness) -> Judge:
        return self._opinion

    def _rivals(self) -> tuple[Rows, Values]:
        """Return for each target the frequent source word that is spelled most like it, and their similarity."""
        rival, rivalry = np.empty(self.target.size, np.intp), np.empty(self.target.size, np.float32)
        for start in range(0, self.target.size, _BAND):
            alike = self.latin[1][start : start + _BAND].similarities(self.latin[0][:_RIVALS])
            rival[start : start + _BAND], rivalry[start : start + _BAND] = alike.argmax(1), alike.max(1)
        return rival, rivalry

    def _opinion(self, queries: Rows, among: Rows | None) -> Opinion:
        latin, sounds = self.latin[0][queries], self.sounds[0][queries]
        if among is not None:
            likenesses = latin.beside(self.latin[1]), sounds.beside(self.sounds[1])
            return Opinion([], partial(self._features, queries, *likenesses))
        alike, heard = latin.similarities(self.latin[1]), sounds.similarities(self.sounds[1])
        both = heard.take(self.sound_of, axis=1)
        both += alike
        nominees = [best_columns(alike, _NOMINEES[0]), best_columns(both, _NOMINEES[1])]
        return Opinion(nominees, partial(self._features, queries, partial(picked, alike), partial(picked, heard)))

    def _features(self, queries: Rows, letters: _Likeness, sounds: _Likeness, rows: Rows) -> dict[str, Matrix]:
        alike, sizes = letters(rows), (self.latin[0].sizes[queries, None], self.latin[1].sizes[rows])
        heard, length = sounds(self.sound_of[rows]), np.log(np.minimum(*sizes))
        start = self.starts[0][queries, None]
        agree = np.logical_and.accumulate((start == self.starts[1][rows]) & (start > 0), axis=2)
        return {
            "letters": alike,
            "most letters": alike**3,
            "letters of a long word": alike**3 * length,
            "same letters": alike == 1,
            "consonants": heard**3,
            "consonants of a long word": heard**3 * length,
            "shared start": agree.sum(axis=2) / _START,
            "closer spelling elsewhere": np.maximum(self.rivalry[rows] ** 3 - alike**3, 0),
            "length": np.log(sizes[1]),
            "length gap": np.abs(np.log(sizes[1] / sizes[0])),
        }


def _consonants(word: str) -> str:
    return ("".join(sound for sound, _ in groupby(word.replace("x", "ks").translate(_SOUNDS))) or word)[:_LONGEST]


@dataclass(frozen=True, eq=False)
class _Spellings:
    words: np.ndarray
    sizes: Values

    @classmethod
    def of(cls, words: list[str]) -> "_Spellings":
        cut = [word[:_LONGEST] or " " for word in words]
        return cls(np.array(cut, dtype=object), np.array([len(word) for word in cut], np.float32))

    def __getitem__(self, rows: slice | Rows) -> "_Spellings":
        return _Spellings(self.words[rows], self.sizes[rows])

    def similarities(self, other: "_Spellings") -> Matrix:
        """Return for all pairs the length of the longest common subsequence, over the mean of the two lengths."""
        from rapidfuzz import distance, process

        common = process.cdist(self.words, other.words, scorer=distance.LCSseq.similarity, dtype=np.uint8)
        means = self.sizes[:, None] / 2 + other.sizes / 2
        return np.divide(common, means, out=means)

    def beside(self, other: "_Spellings") -> _Likeness:
        """Return a function that finds the ``similarities`` of some pairs only."""
        from rapidfuzz import distance, process

        def likeness(rows: Rows) -> Matrix:
            pairs = self.words.repeat(rows.shape[1]), other.words[rows.ravel()]
            common = process.cpdist(*pairs, scorer=distance.LCSseq.similarity, dtype=np.uint8)
            return common.reshape(rows.shape) / (self.sizes[:, None] / 2 + other.sizes[rows] / 2)

        return likeness
