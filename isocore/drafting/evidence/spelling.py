"""Evidence from spelling, compared in Latin letters: cognates, loans and names.

Two words' likeness is ``2 LCS(a, b) / (|a| + |b|)``, with ``LCS`` the length of their longest common subsequence. It is
taken of the letters, and of the consonants alone.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.kernel.similarity import best_columns
from isocore.core.lexicon import Pairs
from isocore.drafting.evidence.base import EvidenceKind, Features
from isocore.drafting.languages import ABSENT, Languages

_PROPOSED = 15, 10
_BAND = 250
_RIVALS = 10_000
_SURE_SIMILARITY, _SURE_LENGTH = 0.85, 5
_ENOUGH_SEEDS = 100  # beside more, lookalikes do harm: most are names, or words that the other language's text quotes
_START, _LONGEST = 8, 32
# Languages borrow a word's consonants more faithfully than its vowels, and hear some consonants as one.
_SOUNDS = str.maketrans("cqgzjvwfdl", "kkkssbbptr", "aeiouyh'")


class SpellingEvidence(EvidenceKind):
    title = "Spelling"
    summary = "Written in Latin letters, the two words look or sound alike."

    def __init__(self, languages: Languages) -> None:
        from anyascii import anyascii

        super().__init__(languages)
        latin = [[anyascii(word).lower() or word for word in side.words] for side in (self.source, self.target)]
        self.latin = [Spellings.of(words) for words in latin]
        source, target = ([_consonants(word) for word in words] for words in latin)
        distinct, self.sound_of = np.unique(target, return_inverse=True)  # about a third as many
        self.sounds = [Spellings.of(source), Spellings.of(distinct.tolist())]
        self.starts = [np.array(words, dtype=f"U{_START}").view(np.uint32).reshape(-1, _START) for words in latin]
        self.searches_all = languages.both_embedded or languages.links is None
        """Otherwise a word of the text has its candidates from its passages."""
        self.rivalry = self.rivals[1] if self.searches_all else None

    @cached_property
    def rivals(self) -> tuple[Rows, Values]:
        """For each target, the frequent source word that is spelled most like it, and their likeness."""
        return self.languages.steps.kept(self._find_rivals, "rivals in spelling")

    def sure_pairs(self, known: int) -> Pairs:
        """Return long words that are spelled almost alike, where neither is more like another."""
        if known >= _ENOUGH_SEEDS:
            return Pairs.of([])
        rival, likeness = self.rivals
        sure = np.flatnonzero(
            ((likeness >= _SURE_SIMILARITY) & (self.latin[1].sizes >= _SURE_LENGTH))[: self.target.searched]
        )
        sure = sure[np.argsort(-likeness[sure], kind="stable")]
        return Pairs(rival[sure], sure).one_to_one()

    def propose(self, words: Rows) -> Rows:
        if not (self.searches_all or self.source.embedded):
            return super().propose(words)
        searched, asked = self.target.searched, self.searches_all | (self.source.counts[words] == 0)
        found = np.full((len(words), sum(min(count, searched) for count in _PROPOSED)), ABSENT)
        if asked.any():
            alike = self.latin[0][words[asked]].likeness_to_all(self.latin[1][:searched])
            both = self.sounds[0][words[asked]].likeness_to_all(self.sounds[1]).take(self.sound_of[:searched], axis=1)
            both += alike
            found[asked] = np.hstack([best_columns(alike, _PROPOSED[0]), best_columns(both, _PROPOSED[1])])
        return found

    def features(self, words: Rows, candidates: Rows) -> Features:
        alike = self.latin[0][words].likeness(self.latin[1][candidates])
        heard = self.sounds[0][words].likeness(self.sounds[1][self.sound_of[candidates]])
        sizes = self.latin[0].sizes[words, None], self.latin[1].sizes[candidates]
        length, start = np.log(np.minimum(*sizes)), self.starts[0][words, None]
        agree = np.logical_and.accumulate((start == self.starts[1][candidates]) & (start > 0), axis=2)
        features = {
            "letters": alike,
            "most letters": alike**3,
            "letters of a long word": alike**3 * length,
            "same letters": alike == 1,
            "consonants": heard**3,
            "consonants of a long word": heard**3 * length,
            "shared start": agree.sum(axis=2) / _START,
            "length": np.log(sizes[1]),
            "length gap": np.abs(np.log(sizes[1] / sizes[0])),
        }
        if self.rivalry is not None:
            features["closer spelling elsewhere"] = np.maximum(self.rivalry[candidates] ** 3 - alike**3, 0)
        return features

    def _find_rivals(self) -> tuple[Rows, Values]:
        rival, likeness = np.empty(self.target.size, np.intp), np.empty(self.target.size, np.float32)
        frequent = self.latin[0][: min(_RIVALS, self.source.searched)]
        for start in range(0, self.target.size, _BAND):
            alike = self.latin[1][start : start + _BAND].likeness_to_all(frequent)
            rival[start : start + _BAND], likeness[start : start + _BAND] = alike.argmax(1), alike.max(1)
        return rival, likeness


def _consonants(word: str) -> str:
    return ("".join(sound for sound, _ in groupby(word.replace("x", "ks").translate(_SOUNDS))) or word)[:_LONGEST]


@dataclass(frozen=True, eq=False)
class Spellings:
    """An array of words, with their lengths."""

    words: np.ndarray
    sizes: Values

    @classmethod
    def of(cls, words: list[str]) -> "Spellings":
        cut = [word[:_LONGEST] or " " for word in words]
        return cls(np.array(cut, dtype=object), np.array([len(word) for word in cut], np.float32))

    def __getitem__(self, rows: slice | Rows) -> "Spellings":
        return Spellings(self.words[rows], self.sizes[rows])

    def likeness_to_all(self, others: "Spellings") -> Matrix:
        from rapidfuzz import distance, process

        common = process.cdist(self.words, others.words, scorer=distance.LCSseq.similarity, dtype=np.uint8)
        means = self.sizes[:, None] / 2 + others.sizes / 2
        return np.divide(common, means, out=means)

    def likeness(self, lines: "Spellings") -> Matrix:
        """Compare each word with its own line of a table."""
        return self.common_letters(lines) / (self.sizes[:, None] / 2 + lines.sizes / 2)

    def common_letters(self, lines: "Spellings") -> Matrix:
        from rapidfuzz import distance, process

        pairs = self.words.repeat(lines.words.shape[1]), lines.words.ravel()
        return process.cpdist(*pairs, scorer=distance.LCSseq.similarity, dtype=np.uint8).reshape(lines.words.shape)
