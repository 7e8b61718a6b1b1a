"""H1 persistence: the loops among the most frequent words, and their bottleneck distance."""

from dataclasses import dataclass

import numpy as np

from isocore.core.arrays import Matrix
from isocore.measures.measure import Cloud, Measure, MeasureSettings, PreparedPair, Score


@dataclass(frozen=True, eq=False)
class Loops:
    source: Matrix
    """A row of birth and death for each loop."""
    target: Matrix
    matching: Matrix
    """Rows of source loop, target loop and cost; -1 stands for the diagonal."""
    words: int

    def scores(self) -> dict[str, float]:
        return {"gh_h1": float(self.matching[:, 2].max(initial=0)), "gh_h1_words": self.words}


def loop_diagram(cloud: Cloud) -> Matrix:
    from ripser import ripser
    from scipy.spatial.distance import pdist, squareform

    return ripser(squareform(pdist(cloud.vectors)), maxdim=1, distance_matrix=True)["dgms"][1]


def _compute(prepared: PreparedPair, settings: MeasureSettings) -> Loops:
    from persim import bottleneck

    clouds = prepared.heads(settings.h1_words)
    source, target = map(loop_diagram, clouds)
    matching = np.array(bottleneck(source, target, matching=True)[1], dtype=float).reshape(-1, 3)
    # persim gives an empty diagram one point on the diagonal.
    for column, diagram in enumerate((source, target)):
        matching[matching[:, column] >= len(diagram), column] = -1
    return Loops(source, target, matching[matching[:, :2].max(axis=1) >= 0], len(clouds[0]))


LOOPS = Measure(
    compute=_compute,
    scores={"gh_h1": Score("GH on loops", "lower", "The bottleneck distance of the two spaces' loops (H1).")},
    by_default=False,
)
