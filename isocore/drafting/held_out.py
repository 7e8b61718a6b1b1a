"""Seeds that are held out, so that the evidence can be weighed on words which it has not seen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from isocore.core.lexicon import Pairs
from isocore.drafting.candidates import Candidates
from isocore.drafting.supervision import Supervision
from isocore.evaluation.bli.protocol import Fold

_FOLDS = 5
_ENOUGH_WORDS = 800
_MOST_IN_A_FOLD = 1_500


@dataclass(frozen=True, eq=False)
class Labelled:
    """Candidates of words whose translations are known."""

    candidates: Candidates
    right: NDArray[np.bool_]
    new: NDArray[np.bool_]
    """For each word, whether no seed had any of its translations."""
    representative: NDArray[np.bool_]
    """False for a word that the user answered: the draft put it before them, so it says nothing of other words."""
    scored: NDArray[np.bool_]
    """False for a word that counts in no score, as a space lacks it or its translations."""

    @classmethod
    def join(cls, parts: Sequence["Labelled"]) -> "Labelled":
        flags = (
            np.concatenate([getattr(part, name) for part in parts])
            for name in ("right", "new", "representative", "scored")
        )
        return cls(Candidates.join([part.candidates for part in parts]), *flags)

    def __len__(self) -> int:
        return len(self.candidates)

    def __getitem__(self, words: np.ndarray) -> "Labelled":
        flags = self.right, self.new, self.representative, self.scored
        return Labelled(self.candidates[words], *(flag[words] for flag in flags))

    def without_kind(self, kind: str) -> "Labelled":
        fewer = self.candidates.without_kind(kind)
        words, places = np.nonzero(self.right)
        answers = Pairs(self.candidates.words[words], self.candidates.rows[words, places])
        return replace(self, candidates=fewer, right=fewer.among(answers))


def hold_out(supervision: Supervision) -> Iterator[Fold]:
    """Hold out each fifth of the seed words in turn, until enough have been. A translation need not be a candidate.

    Most words of a language translate to something that no seed does, but most words of a lexicon may not. So for
    every other word, the other seeds with its translations are hidden too. The ``answered`` words are dealt out
    apart, so that a refit is scored on the same words as before.
    """
    seeds, answered, languages = supervision.seeds.pairs, supervision.answered, supervision.languages
    words = np.setdiff1d(seeds.source[seeds.source < languages.source.size], supervision.uncheckable)
    listed = np.random.default_rng(supervision.seed).permutation(np.setdiff1d(words, answered))
    extra = np.intersect1d(words, answered)
    answerable = 0
    for number, share in enumerate(np.array_split(listed, _FOLDS)):
        if not len(part := np.r_[share[:_MOST_IN_A_FOLD], extra[number::_FOLDS][:_MOST_IN_A_FOLD]]):
            continue
        test, train = seeds[np.isin(seeds.source, part)], seeds.without_sources(part)
        yield Fold(train[~np.isin(train.target, test.target[np.isin(test.source, part[::2])])], test)
        answerable += len(np.unique(languages.scored(test.without_sources(extra)).source))
        if answerable >= _ENOUGH_WORDS:
            return
