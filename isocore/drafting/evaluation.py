"""How good a draft is, on the test words or else on held-out seeds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from isocore.alignment import METHODS
from isocore.core.arrays import Rows, Values
from isocore.core.errors import InputError
from isocore.core.kernel.cores import side_by_side
from isocore.core.kernel.similarity import picked
from isocore.core.lexicon import Pairs
from isocore.core.progress import Progress, silent
from isocore.drafting.drafter import Drafter
from isocore.drafting.held_out import Labelled
from isocore.drafting.languages import ABSENT
from isocore.drafting.ranker import Ranker
from isocore.evaluation.bli.experiment import Experiment
from isocore.evaluation.bli.protocol import Fold, Protocol
from isocore.evaluation.bli.ranking import Policy, Ranking, are_copies
from isocore.evaluation.bli.scores import Estimate, score

TEST_WORDS = "test words"
_NEXT_TO_NONE, _TOO_FEW_TO_TELL = 0.015, 0.15

_Split = tuple[Ranker, Labelled]
"""Words to score, and a ranker that has not seen them."""


@dataclass(frozen=True, eq=False)
class Evaluation:
    words: str
    """Which were scored: "test words" or "held-out seeds"."""
    ranking: Ranking
    baseline: Ranking | None
    """VecMap with CSLS from the same lexicon, if there are two spaces."""
    shuffled: Ranking | None
    """The baseline's chance."""
    guessing: float
    """P@1 of a target word that is drawn at random."""
    new_translations: Estimate | None
    """P@1 on the words that share no translation with a seed, which no lookup in the lexicon could answer."""
    without: dict[str, Estimate]
    """P@1 of a fit without each kind of evidence."""
    probabilities: Values
    hits: NDArray[np.bool_]
    """With ``probabilities``, for the first candidate of every word that can be checked."""

    def hits_from(self, probability: float) -> NDArray[np.bool_]:
        return self.hits[self.probabilities >= probability]

    def hits_of_surest(self, count: int) -> int:
        return int(self.hits[np.argsort(-self.probabilities, kind="stable")[:count]].sum())

    @property
    def translates(self) -> bool:
        """False if the words with new translations show that the draft only repeats the lexicon."""
        new = self.new_translations
        return new is None or new.low > _NEXT_TO_NONE or new.high > _TOO_FEW_TO_TELL


def evaluate(drafter: Drafter, *, ablate: bool = True, progress: Progress = silent) -> Evaluation | None:
    """Score a draft, if there are words to score it on."""
    progress(0, "Weighing the evidence on held-out seeds")
    tested = _tested(drafter)
    splits = list(_splits(drafter, tested))
    if not (folds := _scored_folds(drafter, splits)):
        return None
    pairs, kinds = sum((fold.test for fold in folds), Pairs.of([])), list(drafter.evidence) * ablate
    baseline = _baseline(drafter, folds)
    plain = baseline.ranking() if baseline else None  # its folds fill the cores
    calls: list[Callable] = [partial(_splits_without, drafter, tested, kind) for kind in kinds]
    calls.append(lambda: baseline and baseline.chance())
    *ablated, shuffled = side_by_side(calls, lambda done: progress(0.5 + done / len(calls) / 2, "Scoring the draft"))

    ranking, *rankings = (_ranking(drafter, fitted, pairs) for fitted in (splits, *ablated))
    new = np.concatenate([words.candidates.words[words.new] for _, words in splits])
    return Evaluation(
        TEST_WORDS if drafter.supervision.test else "held-out seeds",
        ranking,
        plain,
        shuffled,
        len(pairs) / ranking.words / drafter.languages.target.size,
        score(ranking.take(np.isin(ranking.source, new))).get("p_at_1"),
        {kind: score(other)["p_at_1"] for kind, other in zip(kinds, rankings, strict=True)},
        np.concatenate([ranker.shortlist(words.candidates).probabilities[:, 0] for ranker, words in splits]),
        np.concatenate([ranker.hits(words) for ranker, words in splits]),
    )


def rank_test_words(drafter: Drafter) -> Ranking:
    """Return the ``ranking`` that ``evaluate`` gives for a draft with a test, without the time that the rest takes."""
    splits = list(_splits(drafter, _tested(drafter)))
    return _ranking(drafter, splits, sum((fold.test for fold in _scored_folds(drafter, splits)), Pairs.of([])))


def _tested(drafter: Drafter) -> Labelled | None:
    supervision = drafter.supervision
    if not supervision.test:
        return None
    words = np.setdiff1d(supervision.tested.known_sources, supervision.uncheckable)
    answers = supervision.right_answers(supervision.tested)
    return drafter.labelled(drafter.fitted, words, answers, supervision.seeds.pairs)


def _splits(drafter: Drafter, tested: Labelled | None, without: str = "") -> Iterator[_Split]:
    """Yield each set of words to score, with a ranker that was not fitted on it.

    The test words get the ranker of all held-out seeds. With no test, each half of those gets the other's.
    """
    held = drafter.held
    if without:
        held, tested = (words and words.without_kind(without) for words in (held, tested))
    if tested:
        yield drafter.prior.fitted(held) if without else drafter.ranker, tested
    elif held:
        for half in (np.cumsum(held.representative) % 2 == parity for parity in (1, 0)):
            if (scored := half & held.representative).any():
                yield drafter.prior.fitted(held[~half]), held[scored]


def _splits_without(drafter: Drafter, tested: Labelled | None, kind: str) -> list[_Split]:
    """Return ``_splits`` without one kind of evidence.

    What supplied seeds has shaped the other evidence too, so everything is fitted again without it.
    """
    if kind != "parallel" and kind not in drafter.found:
        return list(_splits(drafter, tested, without=kind))
    try:
        other = Drafter(drafter.supervision, without=kind)
    except InputError:  # nothing is left to start from
        return []
    return list(_splits(other, _tested(other)))


def _scored_folds(drafter: Drafter, splits: list[_Split]) -> tuple[Fold, ...]:
    """Return the pairs that count, each fold with the seeds of its baseline: the lexicon's, or else the found ones."""
    supervision, scored = drafter.supervision, drafter.languages.scored
    resolved = supervision.tested if supervision.test else supervision.seeds
    words = np.concatenate([np.zeros(0, int), *(labelled.candidates.words for _, labelled in splits)])
    folds = (
        Fold(
            scored(fold.train) or scored(drafter.found_seeds),
            scored(fold.test[np.isin(fold.test.source, words)]),
            resolved.any_case,
        )
        for fold in ([Fold(supervision.seeds.pairs, resolved.pairs)] if supervision.test else drafter.folds)
    )
    return tuple(fold for fold in folds if fold.test and (fold.train or not drafter.languages.both_embedded))


def _baseline(drafter: Drafter, folds: tuple[Fold, ...]) -> Experiment | None:
    source, target = drafter.languages.source, drafter.languages.target
    if not (source.given and target.given):
        return None
    settings = METHODS["vecmap"].configure(None, {"normalize": source.normalize})
    protocol, csls = Protocol(folds[0].train, folds, None, None, {}, ()), Policy(retrieval="csls")
    return Experiment(source.given, target.given, protocol, "vecmap", settings, csls, drafter.supervision.seed)


def _ranking(drafter: Drafter, splits: list[_Split], pairs: Pairs) -> Ranking:
    """Return the rank of each listed translation.

    A translation that no evidence proposed counts as the target's last word.
    """
    supervision, ordered = drafter.supervision, dict[int, Rows]()
    source, target = supervision.given.spaces
    any_case = (supervision.tested if supervision.test else supervision.seeds).any_case
    for ranker, words in splits:
        candidates = words.candidates
        order = np.argsort(-ranker.scores(candidates), axis=1, kind="stable")
        rows = picked(np.where(candidates.allowed, candidates.rows, ABSENT), order)
        ordered |= zip(candidates.words.tolist(), rows, strict=True)
    table = []
    for word, answer in zip(pairs.source.tolist(), pairs.target.tolist(), strict=True):
        line = np.r_[ordered.get(word, []), ABSENT]
        spellings = target.spellings(target.words[answer]) if any_case else [answer]
        places = np.flatnonzero((line[:, None] == spellings).any(axis=1))
        table.append((places[0] + 1 if len(places) else max(len(target), len(line)), line[0]))
    rank, first = np.array(table, dtype=np.intp).reshape(-1, 2).T
    return Ranking(pairs.source, pairs.target, rank, first, are_copies(pairs, source, target))
