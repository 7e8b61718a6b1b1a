"""A draft from a whole fit, which is kept, and a quick refit for the answers that have come since."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from isocore.core.arrays import Matrix, Rows, Values, concatenated
from isocore.core.errors import InputError
from isocore.core.kernel.similarity import csls_penalty
from isocore.core.lexicon import Lexicon, Pairs
from isocore.core.progress import Progress, part
from isocore.drafting.candidates import Candidates, bands
from isocore.drafting.drafter import Drafter
from isocore.drafting.evaluation import Evaluation, evaluate
from isocore.drafting.materials import Materials
from isocore.drafting.ranker import KEPT, Leaders, Ranker, Shortlist, prior

_NEWCOMERS = 3  # from the head of each table of nominees among the answers' relatives
_GROWTH, _LEAST_STEP = 0.25, 100


@dataclass(frozen=True, eq=False)
class FittedDraft:
    shortlist: Shortlist
    leaders: Leaders
    hubness: dict[str, Values]
    kinds: tuple[str, ...]
    found: Pairs
    """Seeds that the evidence supplied."""
    ranker: Ranker
    ablated: dict[str, Ranker]
    calibrated: bool
    evaluation: Evaluation | None
    unweighed: int = 0
    """How many accepted answers are newer than the ranker."""


def fit(materials: Materials, words: int, whole: bool, progress: Progress) -> FittedDraft:
    """The same materials give the same fit: a whole fit that is no longer kept is made again first."""
    seeds = materials.with_status("seed").resolve(materials.source, materials.target).pairs
    weighed = weighed_answers(len(seeds), len(materials.answers))
    if whole or (len(materials.accepted) == weighed and not materials.rejected):
        return _whole(materials, words, progress)
    try:
        earlier = _whole(materials.after(weighed), words, part(progress, 0, 0.75))
    except InputError:  # there was nothing to start from but the answers
        return _whole(materials, words, progress)
    refitter = _Refitter(materials, earlier, Lexicon(materials.answers[weighed:]), part(progress, 0.75, 0.82))
    shortlist, _ = refitter.shortlist(refitter.open_words(words), part(progress, 0.82, 0.95))
    evaluation = evaluate(refitter, progress=part(progress, 0.95, 1)) if materials.test else earlier.evaluation
    unweighed = len(materials.answers) - weighed
    return replace(earlier, shortlist=shortlist, found=refitter.found, evaluation=evaluation, unweighed=unweighed)


def weighed_answers(seeds: int, answers: int) -> int:
    """Return how many of the answers the whole fit takes in. That grows in steps, between which it can be kept."""
    weighed = 0
    while (further := weighed + max(_LEAST_STEP, int(_GROWTH * (seeds + weighed)))) <= answers:
        weighed = further
    return weighed


def _whole(materials: Materials, words: int, progress: Progress) -> FittedDraft:
    def fitted() -> FittedDraft:
        drafter = Drafter(materials, part(progress, 0, 0.45))
        evaluation = evaluate(drafter, progress=part(progress, 0.45, 0.6))
        ranked = drafter.shortlist(drafter.open_words(words), part(progress, 0.6, 1))
        weights, kinds = (drafter.ranker, drafter.ablated), tuple(drafter.evidence)
        return FittedDraft(*ranked, drafter.hubness, kinds, drafter.found, *weights, drafter.calibrated, evaluation)

    given = [materials.with_status(status).fingerprint for status in ("seed", "accepted", "rejected")]
    return materials.steps.kept(fitted, "whole fit", given, materials.test.fingerprint, materials.seed, words, prior())


class _Refitter(Drafter):
    """Learns from all the seeds, but keeps an earlier fit's ranker, and judges only its leaders and some newcomers."""

    def __init__(self, materials: Materials, earlier: FittedDraft, newer: Lexicon, progress: Progress) -> None:
        self._earlier, self._newer = earlier, newer
        super().__init__(materials, progress)
        self.ranker, self.ablated = earlier.ranker, earlier.ablated
        self._leaders = concatenated([*self._renewed_leaders(), earlier.leaders])

    def open_words(self, count: int) -> Rows:
        """An answer with a capital can change which of its spellings a seed stands for, but opens no word."""
        return np.intersect1d(super().open_words(count), self._earlier.leaders.queries)

    def candidates(self, queries: Rows) -> Candidates:
        opinions = {kind: judge(queries, self._relatives[kind]) for kind, judge in self.judges.items()}
        newcomers = [(kind, rows[:, :_NEWCOMERS]) for kind, own in opinions.items() for rows in own.nominees]
        return Candidates.named(queries, [("earlier", self.leaders(queries).rows), *newcomers], opinions)

    def leaders(self, queries: Rows) -> Leaders:
        return self._leaders.of(queries)

    def _renewed_leaders(self) -> Iterator[Leaders]:
        """Search again for the words whose leaders are too few once the rejected ones are gone."""
        own = self._earlier.leaders
        gone = Pairs(own.queries[:, None], own.rows).among(self._rejected).sum(axis=1)
        for band in bands(own.queries[gone > max(own.rows.shape[1] - KEPT, 0)], self.languages.target.size):
            yield self.ranker.leaders(Candidates.of(self.judges, band).without_pairs(self._rejected))

    def _found_seeds(self) -> Pairs:
        return self._earlier.found[~self._earlier.found.among(self._rejected)]

    def _prepare(self, progress: Progress) -> None:
        progress(0, "Learning from the answers")
        newer = self._newer.resolve(self.languages.source.space, self.languages.target.space).pairs
        self._relatives = {kind: own.relatives(newer) for kind, own in self.evidence.items()}
        self.judges, self.folds, self.held = self._judges(self.materials.seeds.pairs, self._mended_hubness), [], None

    def _mended_hubness(self, name: str, target: Matrix, hubs: Matrix) -> Values:
        """Only that of the answers' relatives is found anew."""
        hubness, moved = self._earlier.hubness[name].copy(), np.concatenate([*self._relatives.values()])
        hubness[moved] = csls_penalty(target[moved], hubs)
        return hubness
