"""Linear centred kernel alignment of paired words."""

import numpy as np

from isocore.core.arrays import Matrix, Values
from isocore.measures.measure import Measure, MeasureSettings, Numbers, PreparedPair, Score

_SIDES = (0, 0), (1, 1), (0, 1)


def linear_cka(source: Matrix, target: Matrix) -> float | None:
    """Return ``HSIC(X, Y) / √(HSIC(X, X) HSIC(Y, Y))`` for matrices whose rows are paired."""
    left, right = (side - side.mean(axis=0, dtype=np.float64) for side in (source, target))
    if len(left) < max(left.shape[1], right.shape[1]):
        grams = left @ left.T, right @ right.T
        products = [np.vdot(grams[a], grams[b]) for a, b in _SIDES]
    else:
        products = [np.square((left, right)[a].T @ (left, right)[b]).sum() for a, b in _SIDES]
    squares = np.square(left).sum(axis=1), np.square(right).sum(axis=1)
    *alone, both = (
        _hsic(float(product), squares[a], squares[b]) for product, (a, b) in zip(products, _SIDES, strict=True)
    )
    return float(both / np.sqrt(alone[0]) / np.sqrt(alone[1])) if min(alone) > 0 else None


def _hsic(product: float, left: Values, right: Values) -> float:
    """Return the unbiased estimator (Song et al., 2012) up to a factor, from ``‖XᵀY‖²`` and the rows' squared lengths.

    It leaves out each row's product with itself, which makes any two wide matrices look alike.
    """
    count, diagonal, sums = len(left), float(left @ right), float(left.sum() * right.sum())
    return product - count / (count - 2) * diagonal + sums / ((count - 1) * (count - 2))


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
