"""Linear centred kernel alignment of paired words."""

import numpy as np

from isocore.core.arrays import Matrix
from isocore.measures.measure import Measure, MeasureSettings, Numbers, PreparedPair, Score


def linear_cka(source: Matrix, target: Matrix) -> float | None:
    """Return ``HSIC(X, Y) / √(HSIC(X, X) HSIC(Y, Y))`` for matrices whose rows are paired."""
    left, right = (side - side.mean(axis=0, dtype=np.float64) for side in (source, target))
    own = _hsic(left, left), _hsic(right, right)
    return float(_hsic(left, right) / np.sqrt(own[0]) / np.sqrt(own[1])) if min(own) > 0 else None


def _hsic(left: Matrix, right: Matrix) -> float:
    """Return the unbiased estimator (Song et al., 2012) for centred rows, up to a factor.

    It leaves out each row's product with itself, which makes any two wide matrices look alike.
    """
    count, squares = len(left), (np.square(left).sum(axis=1), np.square(right).sum(axis=1))
    own = count / (count - 2) * (squares[0] @ squares[1])
    return np.square(left.T @ right).sum() - own + squares[0].sum() * squares[1].sum() / ((count - 1) * (count - 2))


def _compute(prepared: PreparedPair, settings: MeasureSettings) -> Numbers:
    source, target = prepared.paired()
    value = linear_cka(source.vectors, target.vectors)
    return Numbers({"cka": value, "cka_chance": None if value is None else 0.0})


CKA = Measure(
    compute=_compute,
    scores={
        "cka": Score(
            "CKA",
            "higher",
            "Unbiased linear centred kernel alignment of the paired words. 1 for a rotated copy, 0 by chance.",
        )
    },
    needs_pairs=True,
)
