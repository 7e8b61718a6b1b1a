"""Evidence from frequency: a common word is mostly translated by a common word."""

import numpy as np

from isocore.core.arrays import Matrix, Rows
from isocore.core.lexicon import Pairs
from isocore.drafting.evidence.kind import Evidence, Judge, Opinion
from isocore.drafting.languages import Languages

_FLAT_TOP = 20  # the order of the very commonest words says little


class FrequencyEvidence(Evidence):
    title = "Frequency"
    summary = "The two words are about equally common."

    @classmethod
    def applies(cls, languages: Languages) -> bool:
        return languages.source.space.frequency_ordered and languages.target.space.frequency_ordered

    def judge(self, seeds: Pairs) -> Judge:
        def opinion(queries: Rows) -> Opinion:
            def features(rows: Rows) -> dict[str, Matrix]:
                return {"rank gap": np.abs(log_rank(rows) - log_rank(queries)[:, None])}

            return Opinion([], features)

        return opinion


def log_rank(rows: Rows) -> Matrix:
    return np.log(rows + _FLAT_TOP, dtype=np.float32)
