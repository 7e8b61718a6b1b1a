"""How far words move by chance, and from which score on a word has moved further than that."""

from dataclasses import dataclass

import numpy as np

from isocore.core.arrays import Matrix, Values
from isocore.semantic_change.shifts import Shifts

FALSE_DISCOVERIES = 0.05

_MOST_CHANGED = 0.25  # the noise is fitted on the pair's own words, so most of them must have stayed
_UNRELATED = 1.1  # about the distance of any two words; to lie further from itself is no greater change
_ROUNDS = 3
_CLIPPED_SCORE, _CLIPPED_SIGN = 3.0, 8.0
_RIDGE = _TINY = 1e-3
_DEVIATIONS_PER_MEDIAN = 1.4826  # of a normal distribution: its standard deviation over its median deviation
_LEAST_SPREAD = 5e-3  # between copies, rounding is no change
_TAIL_SHARES = np.array([0.2, 0.03])
_NORMAL_TAIL = np.array([0.842, 1.881])
"""The scores that those shares of a normal distribution exceed."""


@dataclass(frozen=True, eq=False)
class Noise:
    """What the pair's other words lead one to expect of each word."""

    expected: Values
    """The distance of a word that is as rare and as firmly placed."""
    scores: Values
    """By how many standard deviations of such words it moved further, in the square root of the distance."""

    @classmethod
    def of(cls, shifts: Shifts) -> "Noise":
        """Fit the usual root ``m`` of a word's distance by its signs of noise, and the spread about it as ``a mᵇ``.

        Both are regressions of logarithms. They are repeated with the far words clipped, so that those which did
        change do not bend them.
        """
        terms, roots = _terms(shifts.signs_of_noise), np.sqrt(np.minimum(shifts.distances, _UNRELATED)) + _TINY
        clipped = roots
        for _ in range(_ROUNDS):
            log_middle = _regressed(terms, np.log(clipped))
            middle = np.exp(log_middle)
            deviations = np.abs(clipped - middle) + _TINY
            spread = np.exp(_regressed(log_middle[:, None], np.log(deviations + np.median(deviations) / 2)))
            spread = np.maximum(spread * _DEVIATIONS_PER_MEDIAN * np.median(deviations / spread), _LEAST_SPREAD)
            clipped = np.minimum(roots, middle + _CLIPPED_SCORE * spread)
        return cls((middle - _TINY) ** 2, (roots - middle) / spread)


def _terms(signs: Matrix) -> Matrix:
    """Return each sign and its square. Their products would excuse a changed word, which differs between the spaces."""
    standard = (signs - signs.mean(axis=0)) / np.maximum(signs.std(axis=0), _TINY)
    standard = np.clip(standard, -_CLIPPED_SIGN, _CLIPPED_SIGN)
    return np.hstack([standard, standard**2])


def _regressed(terms: Matrix, values: Values) -> Values:
    """Return the values that a ridge regression on the terms gives."""
    centred, ridge = terms - terms.mean(axis=0), _RIDGE * len(terms) * np.eye(terms.shape[1])
    return values.mean() + centred @ np.linalg.solve(centred.T @ centred + ridge, centred.T @ values)


def least_significant(scores: Values, control: Values | None = None) -> float:
    """Return the score from which a word counts as changed, by Benjamini and Hochberg's (1995) step-up test.

    Noise has a heavier tail than a normal distribution. The tail is taken to be exponential,
    ``p(s) = 0.03 exp((s₃ - s) / b)``, through the scores ``s₂₀`` and ``s₃`` that 20% and 3% of the noise exceeds.
    The noise is the control's scores. Without one, the ``k``-th word is tested against the words below it, so that
    many changed words do not hide each other.
    """
    falling = np.sort(scores)[::-1]
    places = np.arange(int(_MOST_CHANGED * len(scores)))
    null, starts = (falling, places) if control is None else (np.sort(control)[::-1], 0 * places)
    near, far = (null[starts + (share * (len(null) - starts)).astype(int)] for share in _TAIL_SHARES)
    decay = np.maximum(far - near, np.ptp(_NORMAL_TAIL)) / np.log(_TAIL_SHARES[0] / _TAIL_SHARES[1])
    levels = FALSE_DISCOVERIES * (places + 1) / len(scores)
    needed = np.maximum(far, _NORMAL_TAIL[1]) + decay * np.log(_TAIL_SHARES[1] / levels)
    passed = np.flatnonzero(falling[places] >= needed)
    return float(needed[passed[-1] if len(passed) else 0])
