"""Scoring a map while it is being fitted, from outside, so that the score cannot steer the fit."""

from dataclasses import dataclass, field, replace

import numpy as np

from isocore.alignment import Observer
from isocore.core.alignment import Alignment
from isocore.core.lexicon import Pairs
from isocore.core.normalize import unit
from isocore.core.space import Space
from isocore.evaluation.induction import Translator

QUICK_TEST_WORDS = 500
QUICK_CANDIDATES = 20_000


def quick_precision(alignment: Alignment, source: Space, target: Space, test: Pairs) -> float:
    """Return P@1 by cosine on an even sample of the test's words, among the frequent target words."""
    words = np.unique(test.source)
    words = words[:: -(-len(words) // QUICK_TEST_WORDS)]
    test = test[np.isin(test.source, words)]
    candidates = np.union1d(np.arange(min(len(target), QUICK_CANDIDATES)), test.target)
    queries, keys = alignment.map_source(source.vectors[words]), alignment.map_target(target.vectors[candidates])
    places = Pairs(np.searchsorted(words, test.source), np.searchsorted(candidates, test.target))
    return float(np.mean(Translator(unit(queries), unit(keys)).rank(places).best().rank == 1))


@dataclass
class Watch:
    """An observer that adds the column ``p_at_1`` to the trace, and passes the map on to ``then``."""

    source: Space
    target: Space
    test: Pairs
    then: Observer | None = None
    scores: list[float] = field(default_factory=list)

    def __call__(self, step: int, alignment: Alignment) -> None:
        self.scores.append(quick_precision(alignment, self.source, self.target, self.test))
        if self.then:
            self.then(step, self.annotated(alignment))

    def annotated(self, alignment: Alignment) -> Alignment:
        return replace(alignment, trace={**alignment.trace, "p_at_1": list(self.scores)})
