"""Evidence from frequency: a common word is mostly translated by a common word."""

import numpy as np

from isocore.core.arrays import Matrix, Rows
from isocore.core.lexicon import Pairs
from isocore.drafting.evidence.kind import EvidenceKind, Hubness, Judge, Opinion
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

    def judge(self, seeds: Pairs, hubness: Hubness) -> Judge:
        def opinion(queries: Rows, among: Rows | None) -> Opinion:
            def features(rows: Rows) -> dict[str, Matrix]:
                gap = np.abs(log_rank(rows) - log_rank(queries)[:, None])
                return {"rank gap": gap, "rarer than another form": self.behind[rows]}

            return Opinion([], features)

        return opinion


def log_rank(rows: Rows) -> Matrix:
    return np.log(rows + _FLAT_TOP, dtype=np.float32)
