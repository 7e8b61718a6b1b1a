"""Scoring a map while it is being fitted, from outside, so that the score cannot steer the fit."""

from dataclasses import dataclass, field, replace

import numpy as np

from isocore.alignment import Observer
from isocore.core.alignment import Alignment
from isocore.core.space import Space
from isocore.evaluation.bli.protocol import Fold
from isocore.evaluation.bli.ranking import Policy, rank
from isocore.evaluation.bli.scores import score

_TEST_WORDS = 500
_POLICY = Policy(vocabulary=20_000)


def sampled_precision(alignment: Alignment, source: Space, target: Space, fold: Fold) -> float:
    """Return P@1 by cosine on an even sample of the test's words, among the frequent target words."""
    words = np.unique(fold.test.source)
    test = fold.test[np.isin(fold.test.source, words[:: -(-len(words) // _TEST_WORDS)])]
    return score(rank(alignment, source, target, test, _POLICY, any_case=fold.any_case), _POLICY)["p_at_1"].value


@dataclass
class Monitor:
    """An observer that adds the column ``p_at_1`` to the trace, and passes the map on to ``then``."""

    source: Space
    target: Space
    fold: Fold
    then: Observer | None = None
    scores: list[float] = field(default_factory=list)

    def __call__(self, step: int, alignment: Alignment) -> None:
        self.scores.append(sampled_precision(alignment, self.source, self.target, self.fold))
        if self.then:
            self.then(step, self.annotated(alignment))

    def annotated(self, alignment: Alignment) -> Alignment:
        return replace(alignment, trace={**alignment.trace, "p_at_1": list(self.scores)})
