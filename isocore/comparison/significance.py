"""Whether one method really beats another on the same test words."""

from collections.abc import Sequence

import numpy as np

from isocore.evaluation.bli.ranking import Ranking


def mcnemar(one: Ranking, other: Ranking) -> float:
    """Return the exact two-sided p-value for equal P@1: a sign test on the words that only one gets right."""
    from scipy.special import bdtr

    left, right = (ranking.best().rank == 1 for ranking in (one, other))
    wins, losses = np.count_nonzero(left & ~right), np.count_nonzero(right & ~left)
    return min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5)))


def holm(p_values: Sequence[float]) -> list[float]:
    """Correct p-values for their number (Holm, 1979).

    >>> [round(value, 2) for value in holm([0.04, 0.01, 0.03])]
    [0.06, 0.03, 0.06]
    """
    order = np.argsort(p_values)
    raised = np.maximum.accumulate(np.take(p_values, order) * np.arange(len(order), 0, -1))
    return np.minimum(raised, 1)[np.argsort(order)].tolist()
