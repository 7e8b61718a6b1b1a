"""How alike two spaces are: a module and a table entry for each measure."""

from collections.abc import Iterable
from functools import partial

from isocore.core.kernel.cores import side_by_side
from isocore.core.progress import Progress, silent
from isocore.measures.cka import CKA
from isocore.measures.evs import EVS
from isocore.measures.geometry import GEOMETRY
from isocore.measures.gh import GH
from isocore.measures.loops import LOOPS
from isocore.measures.measure import LEAST_WORDS, Detail, Measure, MeasureSettings, PreparedPair
from isocore.measures.modularity import MODULARITY
from isocore.measures.overlap import OVERLAP
from isocore.measures.rsim import RSIM
from isocore.measures.singular import SINGULAR

MEASURES: dict[str, Measure] = {
    "rsim": RSIM,
    "overlap": OVERLAP,
    "cka": CKA,
    "modularity": MODULARITY,
    "evs": EVS,
    "gh": GH,
    "loops": LOOPS,
    "singular": SINGULAR,
    "geometry": GEOMETRY,
}
SCORES = {key: score for measure in MEASURES.values() for key, score in measure.scores.items()}


def run_measures(
    names: Iterable[str], prepared: PreparedPair, settings: MeasureSettings, progress: Progress = silent
) -> dict[str, Detail]:
    """Compute the named measures, except those for which there are too few pairs."""
    possible = [name for name in names if len(prepared.pairs) >= LEAST_WORDS or not MEASURES[name].needs_pairs]
    calls = [partial(MEASURES[name].compute, prepared, settings) for name in possible]
    results = side_by_side(calls, lambda done: progress(done / len(possible), f"Measuring: {possible[done]}"))
    return dict(zip(possible, results, strict=True))
