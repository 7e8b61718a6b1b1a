"""Eigenvector similarity (Søgaard et al., 2018): how alike two nearest-neighbour graphs' spectra are."""

from dataclasses import dataclass

import numpy as np

from isocore.core.arrays import Rows, Values
from isocore.core.errors import InputError
from isocore.core.kernel.similarity import nearest_other
from isocore.core.normalize import unit
from isocore.measures.measure import Cloud, Measure, MeasureSettings, PreparedPair, Score

ENERGY = 0.9
_LARGEST_TREE = 10_000


@dataclass(frozen=True, eq=False)
class Spectrum:
    """The Laplacian eigenvalues of a nearest-neighbour graph, largest first."""

    eigenvalues: Values
    hubs: Rows
    """For each eigenvalue, the row of the best-connected word of the component it comes from."""


@dataclass(frozen=True, eq=False)
class Spectra:
    source: Spectrum
    target: Spectrum

    def compared(self, *, smallest: bool = False) -> tuple[Values, Values]:
        """Return the eigenvalues that count: on each side as many as it takes one side to reach 90%."""
        left, right = (side.eigenvalues[:: -1 if smallest else 1] for side in (self.source, self.target))
        k = min(_cut(left), _cut(right))
        return left[:k], right[:k]

    def distance(self, *, smallest: bool = False) -> float:
        """Return ``Σ (λ₁ᵢ - λ₂ᵢ)²``. The paper's text starts at the largest, its script at the smallest."""
        left, right = self.compared(smallest=smallest)
        return float(np.sum((left - right) ** 2))

    def scores(self) -> dict[str, float]:
        return {
            "evs": self.distance(),
            "evs_smallest": self.distance(smallest=True),
            "evs_words": len(self.source.eigenvalues),
        }


def laplacian_spectrum(cloud: Cloud) -> Spectrum:
    """Join each word to its nearest neighbour by cosine, and return the graph's spectrum.

    The graph is a forest of small trees, and its spectrum is the union of theirs. Trees of one size
    are solved together.
    """
    neighbour = nearest_other(unit(cloud.vectors))
    tree = _trees(neighbour)
    size = np.bincount(tree)[tree]
    if size.max() > _LARGEST_TREE:
        raise InputError(f"EVS: {size.max():,} words hang on one hub. Use at most {_LARGEST_TREE:,} words.")
    eigenvalues, hubs = [], []
    for count in np.unique(size):
        members = np.flatnonzero(size == count)
        nodes = members[np.argsort(tree[members], kind="stable")].reshape(-1, count)
        place = np.zeros(len(tree), dtype=np.intp)
        place[nodes] = np.arange(count)
        each, one, other = np.arange(len(nodes))[:, None], place[nodes], place[neighbour[nodes]]
        laplacian = np.zeros((len(nodes), count, count))
        laplacian[each, one, other] = laplacian[each, other, one] = -1
        degrees = -laplacian.sum(axis=2)
        laplacian[each, one, one] = degrees
        eigenvalues.append(np.linalg.eigvalsh(laplacian).ravel())
        hubs.append(np.repeat(nodes[each[:, 0], degrees.argmax(axis=1)], count))
    values = np.maximum(np.concatenate(eigenvalues), 0)
    order = np.argsort(-values, kind="stable")
    return Spectrum(values[order], cloud.rows[np.concatenate(hubs)[order]])


def _trees(neighbour: Rows) -> Rows:
    """Name each word's tree by the first word of the cycle in which its chain of nearest neighbours ends."""
    first, ahead = np.arange(len(neighbour)), neighbour
    for _ in range(len(neighbour).bit_length()):
        first, ahead = np.minimum(first, first[ahead]), ahead[ahead]
    return first[ahead]


def _cut(eigenvalues: Values) -> int:
    # Small graphs reach 90% exactly, and rounding must not decide on which side of it they fall.
    return int(np.searchsorted(np.cumsum(eigenvalues), ENERGY * eigenvalues.sum() - 1e-9)) + 1


def _compute(prepared: PreparedPair, settings: MeasureSettings) -> Spectra:
    return Spectra(*(side.once(laplacian_spectrum) for side in prepared.heads(settings.evs_words)))


EVS = Measure(
    compute=_compute,
    scores={
        "evs": Score(
            "EVS",
            "lower",
            "Eigenvector similarity: the squared differences of the largest Laplacian eigenvalues of the two "
            "nearest-neighbour graphs. It follows one pair through training; it does not rank different pairs.",
        ),
        "evs_smallest": Score(
            "EVS from the smallest", "lower", "EVS counted from the smallest eigenvalues, as the paper's script does."
        ),
    },
)
