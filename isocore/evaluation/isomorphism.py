"""Preparing two spaces for the isomorphism measures, some of which need them aligned."""

from functools import partial

import numpy as np

from isocore.alignment.supervised.procrustes import procrustes
from isocore.core.lexicon import Pairs
from isocore.core.normalize import normalized
from isocore.core.space import Space
from isocore.measures.measure import Cloud, MeasureSettings, PreparedPair, select_pairs


def prepare_pair(
    source: Space, target: Space, pairs: Pairs, settings: MeasureSettings, *, seed: int = 0, subset: Pairs | None = None
) -> PreparedPair:
    """Preprocess all rows of both spaces; then, given a one-to-one ``subset``, keep only its words."""
    left, right = (Cloud.whole(normalized(space.vectors, settings.normalize)) for space in (source, target))
    seeds = pairs if subset is None else pairs + subset
    rotation = partial(procrustes, left.vectors, right.vectors)
    if subset is None:
        return PreparedPair(left, right, select_pairs(pairs, settings, seed), seeds, rotation)
    places = np.arange(len(subset))
    same_places = select_pairs(Pairs(places, places), settings, seed)
    return PreparedPair(left[subset.source], right[subset.target], same_places, seeds, rotation)
