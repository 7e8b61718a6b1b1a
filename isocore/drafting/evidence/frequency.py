"""Evidence from frequency: a common word is mostly translated by a common word.

With ``l(w) = log(rank of w + 20)``, the features are ``|l(source) - l(target)|``, and how far ``l(target)`` exceeds
that of the commonest word with its first five letters. Between two spaces, ``l(target)`` is one too.
"""

import numpy as np

from isocore.core.arrays import Matrix, Rows
from isocore.drafting.evidence.base import EvidenceKind, Features
from isocore.drafting.languages import Languages

_STEM = 5
_FLAT_TOP = 20  # the order of the very commonest words says little


class FrequencyEvidence(EvidenceKind):
    title = "Frequency"
    summary = "The two words are about equally common, and the candidate is the commonest of its forms."

    @classmethod
    def applies(cls, languages: Languages) -> bool:
        return languages.source.space.frequency_ordered and languages.target.space.frequency_ordered

    def __init__(self, languages: Languages) -> None:
        super().__init__(languages)
        starts = [word[:_STEM] for word in self.target.words]
        _, commonest, family = np.unique(starts, return_index=True, return_inverse=True)
        self.behind = log_rank(np.arange(self.target.size)) - log_rank(commonest[family])

    def features(self, words: Rows, candidates: Rows) -> Features:
        gap = np.abs(log_rank(candidates) - log_rank(words)[:, None])
        rarity = {"rarity": log_rank(candidates)} if self.languages.both_embedded else {}
        return {"rank gap": gap, "rarer than another form": self.behind[candidates], **rarity}


def log_rank(rows: Rows) -> Matrix:
    return np.log(rows + _FLAT_TOP, dtype=np.float32)
