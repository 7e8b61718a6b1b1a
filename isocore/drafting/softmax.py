"""Fitting a softmax over each question's options: a conditional logit (McFadden, 1974)."""

import numpy as np
from numpy.typing import NDArray

from isocore.core.arrays import Matrix, Values

RULED_OUT = np.float32(-1e4)
_PULL = 12.0  # towards the prior's weights: about as much as so many questions


def fit_softmax(
    features: Matrix, allowed: NDArray[np.bool_], right: NDArray[np.bool_], start: Values, importance: Values
) -> Values:
    """Return the ``w`` under which ``softmax(features @ w)`` gives most to the right options, and stays near ``start``.

    The arrays are questions × options. Each question needs a right option, and counts with its ``importance``. Each
    weight has a Gaussian prior whose width suits its feature's spread.
    """
    from scipy.optimize import minimize

    if not len(features):
        return start
    centred = features - features.mean(axis=1, keepdims=True)
    flat = centred.reshape(-1, len(start))
    moments = (flat.T @ flat).astype(float) / len(flat)
    spread = np.diag(moments) + 1e-4
    # In these coordinates the features are uncorrelated, which spares most of the steps.
    basis = np.linalg.inv(np.linalg.cholesky(len(features) * moments + _PULL * np.diag(spread))).T

    def loss(step: Values) -> tuple[float, Values]:
        change = basis @ step
        scores = np.where(allowed, (flat @ (start + change).astype(np.float32)).reshape(allowed.shape), RULED_OUT)
        (chances, total), (wanted, good) = softmax(scores), softmax(np.where(right, scores, RULED_OUT))
        slope = ((chances - wanted) * importance[:, None]).ravel() @ flat + _PULL * spread * change
        return ((total - good) * importance).sum(dtype=float) + _PULL * spread @ change**2 / 2, slope @ basis

    return start + basis @ minimize(loss, np.zeros(len(start)), jac=True, method="L-BFGS-B", tol=1e-5).x


def softmax(scores: Matrix) -> tuple[Matrix, Values]:
    """Return each row's softmax, and the logarithm of its divisor."""
    top = scores.max(axis=1, keepdims=True)
    powers = np.exp(np.maximum(scores - top, -60))
    total = powers.sum(axis=1, keepdims=True)
    return powers / total, (top + np.log(total))[:, 0]
