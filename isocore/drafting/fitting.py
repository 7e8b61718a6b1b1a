"""A whole fit, and a refit that keeps an earlier one's weights and scores."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from isocore.core.arrays import Rows
from isocore.core.errors import InputError
from isocore.core.progress import Progress, part
from isocore.drafting.drafter import Drafter
from isocore.drafting.evaluation import Evaluation, evaluate
from isocore.drafting.ranker import Ranker, Shortlist
from isocore.drafting.supervision import Supervision

_GROWTH, _LEAST_STEP = 0.25, 100
_LEAST_OUTSIDE_THE_TEXT = 0.2  # of a first proposal's probability


@dataclass(frozen=True, eq=False)
class Weighing:
    """What the held-out seeds say."""

    ranker: Ranker
    calibrated: bool
    evaluation: Evaluation | None


@dataclass(frozen=True, eq=False)
class FittedDraft:
    shortlist: Shortlist
    before_answers: Shortlist
    """Of the answered words, from evidence that has not seen their answers: for when one is taken back."""
    kinds: tuple[str, ...]
    found_seeds: int
    weighing: Weighing
    unweighed: int
    """How many accepted pairs are newer than the weighing."""


def fit(supervision: Supervision, count: int, whole: bool, progress: Progress) -> FittedDraft:
    """Fit the evidence on every seed and answer, and rank the ``count`` commonest words and the test's.

    Unless it is ``whole`` or has a test, the weighing is that of fewer answers, which the cache can keep.
    """
    drafter, accepted = Drafter(supervision, part(progress, 0, 0.2)), len(supervision.accepted)
    weighed = accepted if whole or supervision.test else weighed_answers(len(supervision.listed), accepted)
    weighing_progress = part(progress, 0.2, 0.6)
    # A rejection changes the found seeds, so it is left out of a weighing that is to serve for later ones.
    as_it_is = whole or supervision.test or (weighed == accepted and not supervision.rejected)
    try:
        weighing = _kept_weighing(supervision if as_it_is else supervision.before(weighed), drafter, weighing_progress)
    except InputError:  # there was nothing to start from but the answers
        weighed, weighing = accepted, _kept_weighing(supervision, drafter, weighing_progress)

    tested, rejected = supervision.tested.known_sources, supervision.rejected
    answered = np.r_[rejected.source, supervision.answered]
    commonest = supervision.given.source.commonest_first
    words = np.r_[commonest[:count], commonest[count:][np.isin(commonest[count:], tested)]]
    words = words[~np.isin(words, supervision.settled)]
    shortlist = drafter.shortlist(drafter.fitted, words, weighing.ranker, rejected, part(progress, 0.6, 1))
    shortlist = shortlist[_worth_listing(shortlist, supervision, np.r_[tested, answered])]
    before = drafter.unanswered(np.intersect1d(shortlist.words, answered), weighing.ranker)
    return FittedDraft(
        shortlist, before, tuple(drafter.evidence), len(drafter.found_seeds), weighing, accepted - weighed
    )


def weighed_answers(seeds: int, answers: int) -> int:
    """Return how many of the answers the weighing takes in. That grows in steps, between which it can be kept."""
    weighed = 0
    while (further := weighed + max(_LEAST_STEP, int(_GROWTH * (seeds + weighed)))) <= answers:
        weighed = further
    return weighed


def _kept_weighing(supervision: Supervision, latest: Drafter, progress: Progress) -> Weighing:
    inputs = supervision.listed.fingerprint, supervision.accepted, supervision.rejected, supervision.test.fingerprint
    weigh = partial(_weighing, supervision, latest, progress)
    return supervision.given.steps.kept(weigh, "weighing", *inputs, supervision.seed, latest.prior)


def _weighing(supervision: Supervision, latest: Drafter, progress: Progress) -> Weighing:
    drafter = latest if supervision is latest.supervision else Drafter(supervision)
    evaluation = evaluate(drafter, progress=progress)
    return Weighing(drafter.ranker, drafter.calibrated, evaluation)


def _worth_listing(shortlist: Shortlist, supervision: Supervision, asked: Rows) -> np.ndarray:
    """Leave out a word that the text lacks and nothing speaks for, unless the user has asked about it."""
    source, chances = supervision.given.source, shortlist.probabilities[:, 0]
    spoken_for = (source.counts[shortlist.words] > 0) | (chances >= _LEAST_OUTSIDE_THE_TEXT) | (source.text is None)
    return (spoken_for & (chances > 0)) | np.isin(shortlist.words, asked)
