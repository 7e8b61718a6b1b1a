"""How well one space's cosines follow people's similarity ratings."""

from collections.abc import Sequence

import numpy as np

from isocore.core.normalize import unit
from isocore.core.space import Space
from isocore.measures.rsim import pearson

Ratings = Sequence[tuple[str, str, float]]


def covered(ratings: Ratings, space: Space) -> Ratings:
    return [rating for rating in ratings if space.find(rating[0]) is not None and space.find(rating[1]) is not None]


def word_similarity(ratings: Ratings, space: Space) -> float | None:
    """Return Spearman's correlation of ratings and cosines. The space must have every word."""
    from scipy.stats import rankdata

    rows = np.array([(space.find(left), space.find(right)) for left, right, _ in ratings])
    cosines = np.sum(unit(space.vectors[rows[:, 0]]) * unit(space.vectors[rows[:, 1]]), axis=1)
    return pearson(rankdata(cosines), rankdata([rating for *_, rating in ratings]))
