"""The Gromov-Hausdorff proxy of Patra et al. (2019): the bottleneck distance of two H0 diagrams."""

from dataclasses import dataclass

import numpy as np

from isocore.core.arrays import Rows, Values
from isocore.measures.measure import Cloud, Measure, MeasureSettings, PreparedPair, Score

_KEPT_PRODUCT_WORDS = 6_000


@dataclass(frozen=True, eq=False)
class Merges:
    """The finite H0 bars, longest first. Every bar is born at 0 and dies when two clusters merge."""

    deaths: Values
    joined: Rows
    """For each bar, the rows of the two words between which the merge happens."""


@dataclass(frozen=True, eq=False)
class Diagrams:
    source: Merges
    target: Merges

    def costs(self) -> Values:
        """Return what the optimal matching pays for the ``i``-th longest bars of the two sides.

        They are matched to each other, or both to the diagonal, whichever is cheaper.
        """
        left, right = self.source.deaths, self.target.deaths
        return np.minimum(np.abs(left - right), np.maximum(left, right) / 2)

    def scores(self) -> dict[str, float]:
        return {"gh": float(self.costs().max()), "gh_words": len(self.source.deaths) + 1}


def merges(cloud: Cloud) -> Merges:
    """Return the H0 bars of the Vietoris-Rips filtration: the minimum spanning tree's edges, by Prim."""
    points = cloud.vectors - cloud.vectors.mean(axis=0)  # moves no distance, and keeps the squares small
    count = len(points)
    # Half the squared distance is half[i] + half[j] - product[i, j]. A reached word's half is infinite.
    half = np.einsum("ij,ij->i", points, points) / 2
    product = points @ points.T.copy() if count <= _KEPT_PRODUCT_WORDS else None
    gap, parent = np.full(count, np.inf, dtype=points.dtype), np.zeros(count, dtype=np.intp)
    newest = 0
    for _ in range(count - 1):
        newest_half, half[newest], gap[newest] = half[newest], np.inf, np.inf
        through = newest_half + half - (points @ points[newest] if product is None else product[newest])
        closer = through < gap
        gap[closer], parent[closer] = through[closer], newest
        newest = int(gap.argmin())
    edges = np.column_stack([np.arange(1, count), parent[1:]])
    deaths = np.linalg.norm(points[edges[:, 0]] - points[edges[:, 1]], axis=1).astype(np.float64)
    order = np.argsort(-deaths, kind="stable")
    return Merges(deaths[order], cloud.rows[edges[order]])


def _compute(prepared: PreparedPair, settings: MeasureSettings) -> Diagrams:
    return Diagrams(*(side.once(merges) for side in prepared.heads(settings.gh_words)))


GH = Measure(
    compute=_compute,
    scores={
        "gh": Score(
            "GH",
            "lower",
            "A proxy for the Gromov-Hausdorff distance: the worst mismatch between the scales at which the two "
            "spaces' clusters merge. It follows one pair through training; it does not rank different pairs.",
        )
    },
)
