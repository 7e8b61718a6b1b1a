"""What a word's agreement would be if topics made no difference, and which topics depart from that.

Even noise does not harm all words alike. A rare word is placed less well, and one among many look-alikes, such as a
first name, is sooner confused. So agreement is predicted from frequency and crowding, and only the rest is tested.
"""

import numpy as np

from isocore.atlas.agreement import Agreement
from isocore.atlas.topics import directions
from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.kernel.similarity import nearest
from isocore.core.space import Space

_CROWD_SIZES = 1, 10, 100
_FLOOR_OF_VARIANCE = 0.3  # as a share of the mean direction's
_NEWTON_STEPS = 25
_FALSE_ALARMS = 0.01
_FALSE_DISCOVERIES = 0.05


def frequency_terms(source: Space, rows: Rows) -> Matrix:
    """Return the logarithm of each word's rank. Without a frequency order there is no column."""
    return np.log(rows + 10.0)[:, None][:, : int(source.frequency_ordered)]


def crowding_terms(source: Space, rows: Rows) -> Matrix:
    """Return each word's mean distance to its 1, 10 and 100 nearest, and its weight on strong and on weak directions.

    The weights are ``log xᵀΣx`` and ``log xᵀ(Σ + λ)⁻¹x``. Seeds fix a map best along the strong directions.
    """
    vectors = directions(source)
    cosines = nearest(vectors[rows], vectors, _CROWD_SIZES[-1], exclude=rows).scores
    distances = np.sqrt(np.maximum(1 - cosines, 0))
    _, strengths, axes = np.linalg.svd(vectors[:: -(-len(vectors) // 5_000)], full_matrices=False)
    variances, along = strengths**2 / max(np.mean(strengths**2), 1e-12), (vectors[rows] @ axes.T) ** 2
    weights = [np.log(along @ scale + 1e-6) for scale in (variances, 1 / (variances + _FLOOR_OF_VARIANCE))]
    return np.column_stack([*(distances[:, :size].mean(axis=1) for size in _CROWD_SIZES), *weights])


def predicted(values: Values, terms: Matrix) -> Values:
    """Return the fit of a logistic regression on the terms and their squares, lightly penalised, by Newton's method."""
    scaled = (terms - terms.mean(axis=0)) / np.maximum(terms.std(axis=0), 1e-6)
    design = np.column_stack([np.ones(len(values)), scaled, np.minimum(scaled**2, 16)])
    weights, ridge = np.zeros(design.shape[1]), np.diag([1e-6] + [1.0] * (design.shape[1] - 1))
    for _ in range(_NEWTON_STEPS):
        fitted = 0.5 + 0.5 * np.tanh(design @ weights / 2)
        curvature = design.T * (fitted * (1 - fitted)) @ design + ridge
        weights += np.linalg.solve(curvature, design.T @ (values - fitted) - ridge @ weights)
    return fitted


def departures(agreement: Agreement, expected: Values, groups: list[Rows]) -> tuple[bool, Rows]:
    """Say whether groups of tested words depart from what is expected at all, and for each 1, -1, or 0 if not surely.

    A group's ``z`` is ``Σ(value - e) / √(φ Σe(1 - e))``, with ``φ`` the words' own dispersion. If ``Σz²`` passes a
    chi-squared test, single groups are named by the procedure of Benjamini and Hochberg (1995).
    """
    from scipy.special import chdtrc

    residuals, variances = agreement.values - expected, expected * (1 - expected) + 1e-9
    dispersion = agreement.dependence * np.sum(residuals**2) / variances.sum() + 1e-9
    gaps = np.array([residuals[group].sum() for group in groups])
    beyond_rounding = np.maximum(np.abs(gaps) - 0.5, 0)
    squares = beyond_rounding**2 / np.array([dispersion * variances[group].sum() for group in groups])
    if agreement.is_near_chance or len(groups) < 2 or chdtrc(len(groups) - 1, squares.sum()) > _FALSE_ALARMS:
        return False, np.zeros(len(groups), np.intp)
    p_values = chdtrc(1, squares)
    ordered = np.sort(p_values)
    passing = ordered[ordered <= _FALSE_DISCOVERIES * np.arange(1, len(groups) + 1) / len(groups)]
    return True, np.sign(gaps).astype(np.intp) * (p_values <= passing.max(initial=-1))
