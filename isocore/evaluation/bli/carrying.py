"""How well a map serves someone who searches the target as it is, with rows that were carried into it."""

from dataclasses import dataclass

import numpy as np

from isocore.core.alignment import Alignment
from isocore.core.arrays import Rows
from isocore.core.kernel.similarity import nearest
from isocore.core.lexicon import Pairs
from isocore.core.normalize import unit
from isocore.core.space import Space

NEIGHBOURS = 10

_MOST_QUERIES = 300


@dataclass(frozen=True)
class KeptNeighbours:
    """Of the ten nearest neighbours of a held-out word's translation, the share that the carried word has too."""

    share: float
    chance: float
    """The same with another test word's translation."""

    @classmethod
    def of(cls, alignment: Alignment, source: Space, target: Space, test: Pairs) -> "KeptNeighbours | None":
        """Search the target's raw vectors by cosine. The translation itself counts as no neighbour."""
        test = test.one_to_one()
        test = test[np.random.default_rng(0).permutation(len(test))[:_MOST_QUERIES]]
        if len(test) < 2 or len(target) <= NEIGHBOURS:
            return None
        index, carried = unit(target.vectors), unit(alignment.source_to_target(source.vectors[test.source]))
        found, wanted = (
            nearest(queries, index, NEIGHBOURS, exclude=test.target).rows for queries in (carried, index[test.target])
        )
        return cls(_shared(found, wanted), _shared(found, np.roll(wanted, 1, axis=0)))

    def __str__(self) -> str:
        return (
            f"Carried into the target's own coordinates, a test word keeps {self.share:.0%} of its translation's "
            f"{NEIGHBOURS} nearest neighbours (chance {self.chance:.0%})"
        )


def _shared(found: Rows, wanted: Rows) -> float:
    return float(np.any(found[:, :, None] == wanted[:, None, :], axis=2).mean())
