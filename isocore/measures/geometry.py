"""The shape and health of one space: its mean direction (Hartmann et al., 2.3), rank and hubs."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.kernel.similarity import nearest_within
from isocore.core.normalize import unit
from isocore.measures.measure import Cloud, Measure, MeasureSettings, PreparedPair
from isocore.measures.singular import effective_rank, singular_values

HUB_WORDS = 5_000
HUB_NEIGHBOURS = 10
_BANDS = 20

DESCRIPTIONS = {
    "mean_inner_product": (
        "Inner product with the mean",
        "A word's inner product with the mean vector, averaged. Near 0: the words spread in all directions.",
    ),
    "mean_cosine": ("Mean cosine", "The average cosine of two words. Near 1: they all point the same way."),
    "effective_rank": (
        "Effective rank",
        "How many directions the space really uses. Far below its dimensions: it has collapsed.",
    ),
    "top_direction_share": (
        "Top direction",
        "The share of the variance that lies along the single strongest direction.",
    ),
    "hubness": (
        "Hubness",
        "The skew of how often a word is among another's ten neighbours. Near 0: no hubs; above 3: strong ones.",
    ),
    "zero_rows": ("Zero rows", "Words whose vector is all zeros."),
    "repeated_rows": ("Repeated rows", "Words whose vector is the same as an earlier word's."),
}


@dataclass(frozen=True, eq=False)
class Geometry:
    centroid: Values
    inner_products: Values
    """Each word's inner product with the centroid."""
    mean_cosine: float
    singular_values: Values
    hub_rows: Rows
    hub_counts: Rows
    """How often each of ``hub_rows`` is among another's nearest neighbours."""
    zero_rows: int
    repeated_rows: int

    def by_frequency(self) -> list[Values]:
        """Return the inner products in bands of equally many words, the most frequent first."""
        return np.array_split(self.inner_products, min(_BANDS, len(self.inner_products)))

    def scores(self) -> dict[str, Any]:
        variances = self.singular_values**2
        return {
            "mean_inner_product": float(self.inner_products.mean(dtype=np.float64)),
            "mean_inner_product_by_frequency": [float(band.mean()) for band in self.by_frequency()],
            "mean_cosine": self.mean_cosine,
            "effective_rank": effective_rank(self.singular_values),
            "top_direction_share": float(variances[0] / variances.sum()) if variances[0] else 1.0,
            "hubness": hubness(self.hub_counts),
            "zero_rows": self.zero_rows,
            "repeated_rows": self.repeated_rows,
        }


@dataclass(frozen=True, eq=False)
class Geometries:
    source: Geometry
    target: Geometry

    def scores(self) -> dict[str, Any]:
        return {
            "source_geometry": self.source.scores(),
            "target_geometry": self.target.scores(),
            "centroid_cosine": centroid_cosine(self.source.centroid, self.target.centroid),
        }


def geometry(cloud: Cloud) -> Geometry:
    vectors = cloud.vectors
    centroid = vectors.mean(axis=0, dtype=np.float64).astype(np.float32)
    return Geometry(
        centroid=centroid,
        inner_products=vectors @ centroid,
        mean_cosine=mean_cosine(vectors),
        singular_values=singular_values(vectors),
        hub_rows=cloud.rows[:HUB_WORDS],
        hub_counts=hub_counts(vectors),
        zero_rows=int(np.sum(~vectors.any(axis=1))),
        repeated_rows=count_repeats(vectors),
    )


def mean_cosine(vectors: Matrix) -> float:
    """Return the mean cosine of two different rows, from the length of the sum of all unit rows."""
    resultant = unit(vectors).sum(axis=0, dtype=np.float64)
    return float(resultant @ resultant - vectors.any(axis=1).sum()) / max(len(vectors) * (len(vectors) - 1), 1)


def hub_counts(vectors: Matrix) -> Rows:
    frequent = unit(vectors[:HUB_WORDS])
    return np.bincount(nearest_within(frequent, HUB_NEIGHBOURS).rows.ravel(), minlength=len(frequent))


def hubness(counts: Rows) -> float:
    deviations = counts - counts.mean()
    return float(np.mean(deviations**3) / deviations.std() ** 3) if deviations.any() else 0.0


def centroid_cosine(source: Values, target: Values) -> float | None:
    """Return the cosine of two mean vectors, if they have one dimension and a direction."""
    if source.shape != target.shape or not (source.any() and target.any()):
        return None
    return float(unit(source) @ unit(target))


def count_repeats(vectors: Matrix) -> int:
    return len(vectors) - len({hash(row.tobytes()) for row in vectors})


def _compute(prepared: PreparedPair, settings: MeasureSettings) -> Geometries:
    return Geometries(geometry(prepared.source), geometry(prepared.target))


GEOMETRY = Measure(compute=_compute, scores={})
