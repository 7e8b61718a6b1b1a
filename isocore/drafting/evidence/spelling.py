"""Evidence from spelling, compared in Latin letters: cognates, loans and names."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.kernel.similarity import best_columns, picked
from isocore.core.lexicon import Pairs
from isocore.drafting.evidence.kind import EvidenceKind, Judge, Opinion
from isocore.drafting.languages import Languages

_NOMINEES = 15, 10
_BAND = 250
_RIVALS = 10_000
_SURE_SIMILARITY, _SURE_LENGTH = 0.85, 5
_START, _LONGEST = 8, 32
# Languages borrow a word's consonants more faithfully than its vowels, and hear some consonants as one.
_SOUNDS = str.maketrans("cqgzjvwfdl", "kkkssbbptr", "aeiouyh'")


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
        self.rival, self.rivalry = np.empty(self.target.size, np.intp), np.empty(self.target.size, np.float32)
        for start in range(0, self.target.size, _BAND):
            alike = self.latin[1][start : start + _BAND].similarities(self.latin[0][:_RIVALS])
            self.rival[start : start + _BAND], self.rivalry[start : start + _BAND] = alike.argmax(1), alike.max(1)

    def sure_pairs(self) -> Pairs:
        """Long words that are spelled almost alike, where neither is more like another."""
        sure = np.flatnonzero((self.rivalry >= _SURE_SIMILARITY) & (self.latin[1].sizes >= _SURE_LENGTH))
        sure = sure[np.argsort(-self.rivalry[sure], kind="stable")]
        return Pairs(self.rival[sure], sure).one_to_one()

    def judge(self, seeds: Pairs) -> Judge:
        return self._opinion

    def _opinion(self, queries: Rows) -> Opinion:
        letters, sounds = (source[queries].similarities(target) for source, target in (self.latin, self.sounds))
        both = sounds.take(self.sound_of, axis=1)
        both += letters

        def features(rows: Rows) -> dict[str, Matrix]:
            alike, sizes = picked(letters, rows), (self.latin[0].sizes[queries, None], self.latin[1].sizes[rows])
            heard, length = picked(sounds, self.sound_of[rows]), np.log(np.minimum(*sizes))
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

        return Opinion([best_columns(letters, _NOMINEES[0]), best_columns(both, _NOMINEES[1])], features)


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
