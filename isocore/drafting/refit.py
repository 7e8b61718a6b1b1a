"""A draft from a whole fit, which is kept, and a quick refit for the answers that have come since."""

from dataclasses import dataclass, replace

import numpy as np

from isocore.core.arrays import Rows
from isocore.core.errors import InputError
from isocore.core.lexicon import Pairs
from isocore.core.progress import Progress, part
from isocore.drafting.candidates import Candidates
from isocore.drafting.drafter import Drafter
from isocore.drafting.evaluation import Evaluation, evaluate
from isocore.drafting.materials import Materials
from isocore.drafting.ranker import Leaders, Ranker, Shortlist, prior

_NEWCOMERS = 10  # from the head of each table of nominees
_GROWTH, _LEAST_STEP = 0.25, 100


@dataclass(frozen=True, eq=False)
class FittedDraft:
    shortlist: Shortlist
    leaders: Leaders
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
    refitter = _Refitter(materials, earlier, part(progress, 0.75, 0.82))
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
        found = tuple(drafter.evidence), drafter.found
        return FittedDraft(*ranked, *found, drafter.ranker, drafter.ablated, drafter.calibrated, evaluation)

    given = [materials.with_status(status).fingerprint for status in ("seed", "accepted", "rejected")]
    return materials.steps.kept(fitted, "whole fit", given, materials.test.fingerprint, materials.seed, words, prior())


class _Refitter(Drafter):
    """Learns from all the seeds, but keeps an earlier fit's ranker, and judges only its leaders and some newcomers."""

    def __init__(self, materials: Materials, earlier: FittedDraft, progress: Progress) -> None:
        self._earlier = earlier
        super().__init__(materials, progress)
        self.ranker, self.ablated = earlier.ranker, earlier.ablated

    def open_words(self, count: int) -> Rows:
        """An answer with a capital can change which of its spellings a seed stands for, but opens no word."""
        return np.intersect1d(super().open_words(count), self._earlier.leaders.queries)

    def candidates(self, queries: Rows) -> Candidates:
        searches = {kind: own.searches_in_a_refit for kind, own in self.evidence.items()}
        opinions = {kind: judge(queries, searches[kind]) for kind, judge in self.judges.items()}
        tables = [(kind, rows) for kind, own in opinions.items() for rows in own.nominees[: searches[kind]]]
        newcomers = [(kind, rows[:, :_NEWCOMERS]) for kind, rows in tables]
        return Candidates.named(queries, [("earlier", self.leaders(queries).rows), *newcomers], opinions)

    def leaders(self, queries: Rows) -> Leaders:
        return self._earlier.leaders.of(queries)

    def _found_seeds(self) -> Pairs:
        return self._earlier.found[~self._earlier.found.among(self._rejected)]

    def _prepare(self, progress: Progress) -> None:
        progress(0, "Learning from the answers")
        self.judges, self.folds, self.held = self._judges(self.materials.seeds.pairs), [], None
