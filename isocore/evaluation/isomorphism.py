"""Preparing two spaces for the isomorphism measures, some of which need them aligned."""

import numpy as np

from isocore.alignment import fit_in_rank
from isocore.alignment.method import MethodSettings
from isocore.alignment.supervised.procrustes import procrustes
from isocore.core.arrays import Matrix, Rows
from isocore.core.lexicon import Pairs
from isocore.core.normalize import normalized
from isocore.core.rank import is_wide, row_space
from isocore.core.space import Space
from isocore.measures.measure import Cloud, MeasureSettings, PreparedPair, select_pairs


def prepare_pair(
    source: Space,
    target: Space,
    pairs: Pairs,
    settings: MeasureSettings,
    *,
    seed: int = 0,
    subset: Pairs | None = None,
    clouds: tuple[Cloud, Cloud] | None = None,
) -> PreparedPair:
    """Preprocess all rows, unless their ``clouds`` are at hand; then, given a one-to-one ``subset``, keep its words."""
    left, right = clouds or (Cloud.of_all(normalized(space.vectors, settings.normalize)) for space in (source, target))
    seeds = pairs if subset is None else pairs + subset

    def rotated(pairs: Pairs, source_rows: Rows, target_rows: Rows) -> tuple[Matrix, Matrix]:
        if not (is_wide(source) or is_wide(target)):
            return left.vectors[source_rows] @ procrustes(left.vectors, right.vectors, pairs), right.vectors[
                target_rows
            ]
        found = fit_in_rank(source, target, pairs, "procrustes", MethodSettings(normalize=settings.normalize))
        rows = row_space(source).space.vectors[source_rows], row_space(target).space.vectors[target_rows]
        return found.map_source(rows[0]), found.map_target(rows[1])

    if subset is None:
        return PreparedPair(left, right, select_pairs(pairs, settings, seed), seeds, rotated)
    places = np.arange(len(subset))
    same_places = select_pairs(Pairs(places, places), settings, seed)
    return PreparedPair(left[subset.source], right[subset.target], same_places, seeds, rotated)
