"""Fitting a map under a protocol, and scoring it on the words that it was not shown."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from isocore.alignment import METHODS, Observer, fit_alignment, fit_in_rank
from isocore.alignment.method import MethodSettings
from isocore.core.alignment import Alignment
from isocore.core.arrays import concatenated
from isocore.core.display.plurals import counted
from isocore.core.kernel.cores import side_by_side
from isocore.core.lexicon import Pairs
from isocore.core.progress import Progress, part, silent
from isocore.core.rank import row_space
from isocore.core.space import Space
from isocore.evaluation.bli.carrying import KeptNeighbours
from isocore.evaluation.bli.monitor import Monitor
from isocore.evaluation.bli.protocol import Fold, Protocol
from isocore.evaluation.bli.ranking import Policy, Ranking, penalty_of, rank
from isocore.evaluation.bli.result import AlignResult
from isocore.evaluation.bli.scores import PLAIN, THIN_BIN, score, score_by_frequency


def shuffled(space: Space, seed: int) -> Space:
    """Deal a space's vectors out to its words at random. With the lexicon kept, that gives the level of chance.

    Test words share translations with seeds, so a map into noise scores above 0. A shuffled lexicon would hide that.
    """
    order = np.random.default_rng([seed, 2]).permutation(len(space))
    return replace(space, vectors=row_space(space).space.vectors[order])


@dataclass(frozen=True, eq=False)
class Experiment:
    """One BLI experiment. A remedy or a chance level is the same one with one thing replaced."""

    source: Space
    target: Space
    protocol: Protocol
    method: str
    settings: MethodSettings
    policy: Policy = PLAIN
    seed: int = 0

    def by(self, method: str, **settings: object) -> "Experiment":
        """Return this with another method or other settings, under the same preprocessing unless they name one."""
        chosen = METHODS[method].configure(None, {"normalize": self.settings.normalize, **settings})
        return replace(self, method=method, settings=chosen)

    def shuffled(self) -> "Experiment":
        return replace(self, target=shuffled(self.target, self.seed))

    def chance(self) -> Ranking:
        """Return the chance level that all methods share: the best rotation onto shuffled vectors, by cosine."""
        return replace(self.by("procrustes"), policy=PLAIN).shuffled().ranking()

    def ranking(self, progress: Progress = silent) -> Ranking:
        """Rank each fold's test words with a map that has not seen them."""
        folds, spaces = self.protocol.folds, (row_space(self.source).space, row_space(self.target).space)

        def ranked(fold: Fold) -> Ranking:
            alignment = fit_in_rank(self.source, self.target, fold.train, self.method, self.settings, self.seed)
            return rank(alignment, *spaces, fold.test, self.policy, any_case=fold.any_case)

        calls = [partial(ranked, fold) for fold in folds]
        return concatenated(side_by_side(calls, lambda done: progress(done / len(folds), "Testing on held-out words")))

    def result(
        self, progress: Progress = silent, observe: Observer | None = None, ranking: Ranking | None = None
    ) -> AlignResult:
        """Fit the map to keep on the protocol's seeds, and score it, unless its ``ranking`` is known."""
        spaces, protocol = (self.source, self.target), self.protocol
        share = 1 / (1 + len(protocol.folds) * protocol.cross_validated)
        progress(0, "Fitting the map")
        if METHODS[self.method].scored_on_the_way and protocol.folds:
            monitor = Monitor(*spaces, protocol.folds[0], observe)
            alignment = monitor.annotated(self._fit(protocol.seeds, part(progress, 0, 0.7 * share), monitor))
        else:
            alignment = self._fit(protocol.seeds, part(progress, 0, 0.7 * share), observe)
        penalty = penalty_of(alignment, *spaces, self.policy, part(progress, 0.7 * share, share))
        if ranking is None and protocol.cross_validated:
            ranking = self.ranking(part(progress, share, 1))
        elif ranking is None and protocol.folds:
            (fold,) = protocol.folds
            ranking = rank(alignment, *spaces, fold.test, self.policy, any_case=fold.any_case, penalty=penalty)
        notes = protocol.notes + alignment.notes
        if ranking and ranking.words < THIN_BIN:
            notes += (f"The scores rest on only {counted(ranking.words, 'test word')}, so see their intervals.",)
        return AlignResult(
            *spaces,
            alignment,
            protocol,
            ranking,
            score(ranking, self.policy) if ranking else {},
            score_by_frequency(ranking, len(self.source)) if ranking and self.source.frequency_ordered else (),
            penalty,
            {"method": self.method, **alignment.settings, "retrieval": self.policy.retrieval, "seed": self.seed},
            notes,
        )

    def kept_neighbours(self, alignment: Alignment) -> KeptNeighbours | None:
        """Test on the first fold: with ``alignment``, unless that was fitted on all folds."""
        fold = self.protocol.folds[0]
        unseen = self._fit(fold.train) if self.protocol.cross_validated else alignment
        return KeptNeighbours.of(unseen, self.source, self.target, fold.test)

    def _fit(self, seeds: Pairs, progress: Progress = silent, observe: Observer | None = None) -> Alignment:
        spaces, how = (self.source, self.target), (self.method, self.settings)
        return fit_alignment(*spaces, seeds, *how, seed=self.seed, progress=progress, observe=observe)
