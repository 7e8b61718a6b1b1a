"""Relational similarity (Vulić et al., 2020): do translations have the same similarities?"""

from dataclasses import dataclass

import numpy as np

from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.normalize import unit
from isocore.measures.measure import Measure, MeasureSettings, PreparedPair, Score

_PLOTTED = 1_200
_FLAT = 1e-6  # cosines that vary less than this differ only by rounding


@dataclass(frozen=True, eq=False)
class Relations:
    rsim: float | None
    rsim_sorted: float | None
    pairs: int
    agreement: Values
    """For each pair, the correlation of its similarities to all other pairs, as the two sides have them."""
    sample_cosines: Matrix
    """For a sample of word pairs: their cosine in the source and in the target."""
    sample_rows: Rows
    """For the same sample: the two source rows, then the two target rows."""

    def scores(self) -> dict[str, float | None]:
        """Return both scores and their chance levels: a shuffle averages 0, and leaves sorted lists as they are."""
        chance = {"rsim_chance": None if self.rsim is None else 0.0, "rsim_sorted_chance": self.rsim_sorted}
        return {"rsim": self.rsim, "rsim_sorted": self.rsim_sorted, "rsim_pairs": self.pairs, **chance}


def pearson(left: Values, right: Values) -> float | None:
    """Return the correlation, or ``None`` if a list is constant."""
    return float(np.corrcoef(left, right)[0, 1]) if min(left.std(), right.std()) > _FLAT else None


def _cosines(vectors: Matrix) -> Matrix:
    rows = unit(vectors)
    return rows @ rows.T


def _profiles(cosines: Matrix) -> Matrix:
    """Return each word's cosines to the other words, centred and of length 1."""
    others = cosines[~np.eye(len(cosines), dtype=bool)].reshape(len(cosines), -1)
    return unit(others - others.mean(axis=1, keepdims=True))


def _compute(prepared: PreparedPair, settings: MeasureSettings) -> Relations:
    source, target = prepared.paired()
    source_cosines, target_cosines = _cosines(source.vectors), _cosines(target.vectors)
    above = np.triu_indices(len(source), 1)
    left, right = source_cosines[above], target_cosines[above]
    sample = np.random.default_rng(0).choice(len(left), min(_PLOTTED, len(left)), replace=False)
    words = np.column_stack([index[sample] for index in above])
    return Relations(
        pearson(left, right),
        pearson(np.sort(left), np.sort(right)),
        len(source),
        np.einsum("ij,ij->i", _profiles(source_cosines), _profiles(target_cosines)),
        np.column_stack([left[sample], right[sample]]),
        np.hstack([source.rows[words], target.rows[words]]),
    )


RSIM = Measure(
    compute=_compute,
    scores={
        "rsim": Score(
            "RSIM",
            "higher",
            "Relational similarity: the correlation between two words' cosine and their translations' cosine. "
            "1 for a rotated copy, 0 by chance.",
        ),
        "rsim_sorted": Score(
            "RSIM, sorted",
            "higher",
            "RSIM after sorting both lists, as the paper's text says. Near 1 even for a shuffled dictionary.",
        ),
    },
    needs_pairs=True,
)
