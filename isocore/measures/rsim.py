"""Relational similarity (Vulić et al., 2020): do translations have the same similarities?"""

from dataclasses import dataclass

import numpy as np

from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.normalize import unit
from isocore.measures.measure import Comparison, Measure, MeasureSettings, Score

_PLOTTED = 4_000
_FLAT = 1e-6  # cosines that vary less than this differ only by rounding


@dataclass(frozen=True, eq=False)
class Relations:
    rsim: float | None
    rsim_sorted: float | None
    pairs: int
    sample_cosines: Matrix
    """For a sample of word pairs: their cosine in the source and in the target."""
    sample_rows: Rows
    """For the same sample: the two source rows, then the two target rows."""

    def scores(self) -> dict[str, float | None]:
        return {"rsim": self.rsim, "rsim_sorted": self.rsim_sorted, "rsim_pairs": self.pairs}


def pearson(left: Values, right: Values) -> float | None:
    """Return the correlation, or ``None`` if a list is constant."""
    return float(np.corrcoef(left, right)[0, 1]) if min(left.std(), right.std()) > _FLAT else None


def pairwise_cosines(vectors: Matrix) -> Values:
    """Return the cosine of every two different rows, in the order of ``np.triu_indices``."""
    rows = unit(vectors)
    return (rows @ rows.T)[~np.tri(len(rows), dtype=bool)]


def _compute(comparison: Comparison, settings: MeasureSettings) -> Relations:
    source, target = comparison.paired()
    left, right = pairwise_cosines(source.vectors), pairwise_cosines(target.vectors)
    sample = np.random.default_rng(0).choice(len(left), min(_PLOTTED, len(left)), replace=False)
    words = np.column_stack([index[sample] for index in np.triu_indices(len(source), 1)])
    return Relations(
        pearson(left, right),
        pearson(np.sort(left), np.sort(right)),
        len(source),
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
            "1 for a rotated copy, 0 for a shuffled dictionary.",
        ),
        "rsim_sorted": Score(
            "RSIM, sorted",
            "higher",
            "RSIM after sorting both lists, as the paper's text says. Near 1 even for a shuffled dictionary.",
        ),
    },
    needs_pairs=True,
)
