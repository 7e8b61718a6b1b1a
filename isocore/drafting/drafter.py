"""The stages in order: gather the evidence, fit it on the seeds, weigh it on held-out ones, and rank the candidates."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TypeVar

import numpy as np

from isocore.core.arrays import Rows, concatenated
from isocore.core.errors import InputError
from isocore.core.kernel.cores import side_by_side
from isocore.core.lexicon import Pairs
from isocore.core.progress import Progress, silent
from isocore.drafting.candidates import Candidates, bands
from isocore.drafting.evidence import EVIDENCE
from isocore.drafting.evidence.base import EvidenceKind
from isocore.drafting.held_out import Labelled, hold_out
from isocore.drafting.ranker import KEPT, Ranker, Shortlist, prior
from isocore.drafting.supervision import Supervision
from isocore.evaluation.bli.protocol import Fold
from isocore.evaluation.bli.scores import THIN_BIN

T = TypeVar("T")
LEAST_SEEDS = 5
_LEAST_FOUND_SEEDS = 20  # fewer words are spelled alike by accident


class Drafter:
    """Nothing here looks at a test word's translations. ``without`` names a kind of evidence to do without."""

    def __init__(self, supervision: Supervision, progress: Progress = silent, *, without: str = "") -> None:
        self.supervision = supervision
        self.languages = replace(supervision.languages, links=None) if without == "parallel" else supervision.languages
        kinds = [kind for kind in reversed(EVIDENCE) if kind != without and EVIDENCE[kind].applies(self.languages)]
        gathered = _all([partial(EVIDENCE[kind], self.languages) for kind in kinds], progress, "Gathering the evidence")
        self.evidence = dict(zip(reversed(kinds), reversed(gathered), strict=True))  # the slowest was started first
        self.found = self._found_seeds()
        """The seeds that each kind of evidence supplies."""
        self.prior = prior(self.languages.inputs)

    @cached_property
    def found_seeds(self) -> Pairs:
        return sum(self.found.values(), Pairs.of([])).one_to_one()

    @cached_property
    def fitted(self) -> dict[str, EvidenceKind]:
        """The evidence, fitted on all the seeds."""
        return self.fit(self.supervision.seeds.pairs)

    @cached_property
    def folds(self) -> list[Fold]:
        folds = hold_out(self.supervision)
        return [fold for fold in folds if len(self.languages.with_vectors(self._extended(fold.train))) > 1]

    @cached_property
    def held(self) -> Labelled | None:
        """The candidates of held-out seeds, each from evidence that has not seen it."""
        calls = [partial(self._held_out, fold) for fold in self.folds]
        return Labelled.join(side_by_side(calls)) if calls else None

    @cached_property
    def ranker(self) -> Ranker:
        return self.prior.fitted(self.held)

    @property
    def calibrated(self) -> bool:
        return self.held is not None and int(self.held.representative.sum()) >= THIN_BIN

    def fit(self, seeds: Pairs) -> dict[str, EvidenceKind]:
        extended = self._extended(seeds)
        fitted = side_by_side([partial(evidence.fit, extended) for evidence in self.evidence.values()])
        return dict(zip(self.evidence, fitted, strict=True))

    def shortlist(
        self,
        evidence: Mapping[str, EvidenceKind],
        words: Rows,
        ranker: Ranker,
        ruled_out: Pairs,
        progress: Progress = silent,
    ) -> Shortlist:
        if not len(words):
            support = np.zeros((0, KEPT, len(self.evidence)), np.float32)
            return Shortlist(words, np.zeros((0, KEPT), np.intp), support[:, :, 0], support)

        def ranked(band: Rows) -> Shortlist:
            return ranker.shortlist(Candidates.of(evidence, band).without_pairs(ruled_out))

        calls = [partial(ranked, band) for band in bands(words, self.languages.target.size)]
        return concatenated(_all(calls, progress, "Ranking the candidates"))

    def unanswered(self, words: Rows, ranker: Ranker) -> Shortlist:
        """Rank words as if there were no answers. A pair that is itself a seed has features unlike any other's."""
        listed = self.supervision.seeds.pairs.without_sources(self.supervision.answered)
        anew = (
            len(self.supervision.answered) and len(self.languages.with_vectors(self._extended(listed))) >= LEAST_SEEDS
        )
        return self.shortlist(self.fit(listed) if anew else self.fitted, words, ranker, Pairs.of([]))

    def labelled(self, evidence: Mapping[str, EvidenceKind], words: Rows, answers: Pairs, seeds: Pairs) -> Labelled:
        calls = [partial(Candidates.of, evidence, band) for band in bands(words, self.languages.target.size)]
        candidates = Candidates.join(side_by_side(calls))
        new = ~np.isin(words, answers.source[np.isin(answers.target, seeds.target)])
        scored = np.isin(words, self.languages.scored(answers).source)
        return Labelled(candidates, candidates.among(answers), new, np.ones(len(words), bool), scored)

    def _held_out(self, fold: Fold) -> Labelled:
        supervision, words = self.supervision, np.unique(fold.test.source)
        held = self.labelled(self.fit(fold.train), words, supervision.right_answers(supervision.seeds), fold.train)
        return replace(held, representative=~np.isin(words, supervision.answered))

    def _extended(self, seeds: Pairs) -> Pairs:
        """Add the seeds that were found. They owe nothing to the lexicon, so a held-out word may be among them."""
        return seeds + self.found_seeds.without_sources(seeds.source)

    def _found_seeds(self) -> dict[str, Pairs]:
        listed = len(self.languages.with_vectors(self.supervision.seeds.pairs))
        found, usable = {}, 0
        for kind in reversed(self.evidence):
            sure = self.evidence[kind].sure_pairs(listed + usable)
            if sure := sure[~sure.among(self.supervision.rejected)]:
                found[kind] = sure
                usable += len(self.languages.with_vectors(sure))
        needs_no_seeds = self.languages.links and not self.languages.both_embedded
        if needs_no_seeds or listed >= LEAST_SEEDS or usable >= _LEAST_FOUND_SEEDS:
            return found
        given = self.supervision.train or self.supervision.accepted
        seeds = f"only {listed} seed pairs have both words in the spaces" if given else "there are no seeds"
        text = "the documents pair up too few words" if self.languages.links else "there are no documents"
        raise InputError(
            f"There is nothing to start from: {seeds}, {text}, and too few words are spelled alike. "
            "Give a word list as `train`, or two texts that translate each other as `documents`."
        )


def _all(calls: Sequence[Callable[[], T]], progress: Progress, activity: str) -> list[T]:
    return side_by_side(calls, lambda done: progress(done / len(calls), activity))
