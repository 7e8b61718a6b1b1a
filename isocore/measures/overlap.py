"""Mutual k-NN overlap: do a word and its translation have the same neighbours?"""

from dataclasses import dataclass

import numpy as np

from isocore.core.arrays import Rows, Values
from isocore.core.kernel.similarity import nearest_within
from isocore.core.normalize import unit
from isocore.measures.measure import Measure, MeasureSettings, PreparedPair, Score

_WORDS_PER_NEIGHBOUR = 5  # if most words are neighbours, any two spaces share them


@dataclass(frozen=True, eq=False)
class Overlap:
    source_rows: Rows
    target_rows: Rows
    shared: Values
    """For each pair, the share of its neighbours (among the paired words) that both sides have."""
    neighbours: int

    def scores(self) -> dict[str, float]:
        chance = self.neighbours / (len(self.shared) - 1)
        return {"mutual_knn": float(self.shared.mean()), "mutual_knn_chance": chance, "mutual_knn_k": self.neighbours}


def _compute(prepared: PreparedPair, settings: MeasureSettings) -> Overlap:
    source, target = prepared.paired()
    k = max(1, min(settings.neighbours, (len(source) - 1) // _WORDS_PER_NEIGHBOUR))
    left, right = (nearest_within(unit(side.vectors), k).rows for side in (source, target))
    shared = np.any(left[:, :, None] == right[:, None, :], axis=2).mean(axis=1)
    return Overlap(source.rows, target.rows, shared, left.shape[1])


OVERLAP = Measure(
    compute=_compute,
    scores={
        "mutual_knn": Score(
            "Mutual k-NN",
            "higher",
            "The share of a word's nearest neighbours whose translations are also its translation's neighbours.",
        )
    },
    needs_pairs=True,
)
