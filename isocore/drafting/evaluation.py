"""How good a draft is, on the test words or else on held-out seeds."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from isocore.alignment import METHODS
from isocore.core.arrays import Rows, Values, concatenated
from isocore.core.kernel.cores import side_by_side
from isocore.core.lexicon import Pairs
from isocore.core.progress import Progress, silent
from isocore.drafting.candidates import Candidates
from isocore.drafting.drafter import Drafter
from isocore.drafting.held_out import Labelled
from isocore.drafting.ranker import Ranker, prior
from isocore.evaluation.bli.experiment import Experiment
from isocore.evaluation.bli.protocol import Fold, Protocol
from isocore.evaluation.bli.ranking import Policy, Ranking, are_copies
from isocore.evaluation.bli.scores import Estimate, score

TEST_WORDS = "test words"
_NEXT_TO_NONE, _TOO_FEW_TO_TELL = 0.015, 0.15


@dataclass(frozen=True, eq=False)
class Evaluation:
    words: str
    """Which were scored: "test words" or "held-out seeds"."""
    ranking: Ranking
    baseline: Ranking
    """VecMap with CSLS, from the same lexicon."""
    chance: Ranking
    new_translations: Estimate | None
    """P@1 on the words that share no translation with a seed, which no lookup in the lexicon could answer."""
    without: dict[str, Estimate]
    """P@1 with each kind of evidence left out."""
    probabilities: Values
    hits: NDArray[np.bool_]
    """With ``probabilities``, for every word's first candidate: also where the space lacks the translation."""

    def hits_from(self, probability: float) -> NDArray[np.bool_]:
        return self.hits[self.probabilities >= probability]

    def hits_of_surest(self, count: int) -> int:
        return int(self.hits[np.argsort(-self.probabilities, kind="stable")[:count]].sum())

    @property
    def translates(self) -> bool:
        """False if the words with new translations show that the draft only repeats the lexicon."""
        own = self.new_translations
        return own is None or own.low > _NEXT_TO_NONE or own.high > _TOO_FEW_TO_TELL


def evaluate(drafter: Drafter, *, ablate: bool = True, progress: Progress = silent) -> Evaluation | None:
    """Score a draft, if there are words to score it on."""
    trial = _Trial(drafter)
    if not trial.folds:
        return None
    materials = drafter.materials
    settings = METHODS["vecmap"].configure(None, {"normalize": materials.normalize})
    protocol = Protocol(trial.folds[0].train, trial.folds, None, None, {}, ())
    baseline = Experiment(
        materials.source, materials.target, protocol, "vecmap", settings, Policy(retrieval="csls"), materials.seed
    )
    kinds = list(drafter.evidence) * ablate
    calls: list[Callable] = [baseline.chance, trial.whole, *(partial(trial.without, kind) for kind in kinds)]
    plain = baseline.ranking()  # its folds fill the cores
    ranked = side_by_side(calls, lambda done: progress(done / len(calls), "Scoring the draft"))
    chance, (ranking, new, *first), *ablated = ranked
    scores = score(ranking.take(np.isin(ranking.source, new))).get("p_at_1")
    without = {kind: score(own)["p_at_1"] for kind, own in zip(kinds, ablated, strict=True)}
    return Evaluation(
        TEST_WORDS if materials.test else "held-out seeds", ranking, plain, chance, scores, without, *first
    )


class _Trial:
    """Pairs the words to score with the words that their ranker may be fitted on."""

    def __init__(self, drafter: Drafter) -> None:
        self.drafter, materials, held = drafter, drafter.materials, drafter.held
        self.splits: list[tuple[Labelled | None, Labelled]] = []
        self.unnarrowed: Labelled | None = None
        """For leaving a kind of evidence out of a refit, whose few candidates all the kinds have chosen."""
        folds, self.resolved = drafter.folds, materials.tested if materials.test else materials.seeds
        if materials.test:
            answers, seeds = materials.right_answers(self.resolved), materials.seeds.pairs
            words = self.resolved.known_sources
            self.splits = [(held, drafter.labelled(drafter.candidates, words, answers, seeds))]
            if drafter.leaders(words):
                self.unnarrowed = drafter.labelled(partial(Candidates.of, drafter.judges), words, answers, seeds)
            folds = [Fold(seeds, self.resolved.pairs)]
        elif held:
            halves = [np.cumsum(held.representative) % 2 == half for half in (1, 0)]
            self.splits = [(held[~half], held[own]) for half in halves if (own := half & held.representative).any()]
        scored = np.concatenate([np.zeros(0, int), *(own.candidates.queries for _, own in self.splits)])
        self.folds = tuple(own for fold in folds if (own := self._in_the_spaces(fold, scored)).test and own.train)
        self.pairs = sum((fold.test for fold in self.folds), Pairs.of([]))

    def whole(self) -> tuple[Ranking, Rows, Values, NDArray[np.bool_]]:
        """Return the ranking, the words with new translations, and each first candidate's probability and rightness."""
        parts = []
        for fitting, words in self.splits:
            ranker = self.drafter.ranker if fitting is self.drafter.held else prior().fitted(fitting)
            leaders = self.drafter.leaders(words.candidates.queries)
            chances = ranker.shortlist(words.candidates, leaders).probabilities[:, 0]
            parts.append(
                (self._ranking(ranker, words), words.candidates.queries[words.new], chances, ranker.hits(words))
            )
        rankings, new, probabilities, right = zip(*parts, strict=True)
        return concatenated(rankings), np.concatenate(new), np.concatenate(probabilities), np.concatenate(right)

    def without(self, kind: str) -> Ranking:
        rankings = []
        for fitting, words in self.splits:
            its_own = fitting is self.drafter.held
            ranker = self.drafter.ranker_without(kind) if its_own else prior().without(kind, fitting)
            rankings.append(self._ranking(ranker, (self.unnarrowed or words).without_kind(kind)))
        return concatenated(rankings)

    def _in_the_spaces(self, fold: Fold, scored: Rows) -> Fold:
        """The baseline has the lexicon's seeds, or the found ones where there are none."""
        inside = self.drafter.languages.inside
        test = inside(fold.test[np.isin(fold.test.source, scored)])
        return replace(fold, train=inside(fold.train) or self.drafter.found, test=test, any_case=self.resolved.any_case)

    def _ranking(self, ranker: Ranker, words: Labelled) -> Ranking:
        """A translation that no evidence named counts as the target's last word."""
        source, target, candidates = self.drafter.materials.source, self.drafter.materials.target, words.candidates
        order = np.argsort(-ranker.scores(candidates), axis=1, kind="stable")
        ranked = dict(zip(candidates.queries.tolist(), np.take_along_axis(candidates.rows, order, axis=1), strict=True))
        pairs, table = self.pairs[np.isin(self.pairs.source, candidates.queries)], []
        for word, answer in zip(pairs.source.tolist(), pairs.target.tolist(), strict=True):
            spellings = target.spellings(target.words[answer]) if self.resolved.any_case else [answer]
            places = np.flatnonzero((ranked[word][:, None] == spellings).any(axis=1))
            table.append((places[0] + 1 if len(places) else len(target), ranked[word][0]))
        rank, first = np.array(table, dtype=np.intp).reshape(-1, 2).T
        return Ranking(pairs.source, pairs.target, rank, first, are_copies(pairs, source, target))
