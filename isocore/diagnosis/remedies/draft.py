"""The remedy that needs no isomorphism: a draft dictionary, scored as ``isocore.dictionary`` would score it."""

from dataclasses import dataclass

from isocore.core.errors import InputError
from isocore.core.progress import Progress
from isocore.diagnosis.guards import GuardedPair
from isocore.drafting.answers import NO_LEXICON
from isocore.drafting.drafter import Drafter
from isocore.drafting.evaluation import evaluate
from isocore.drafting.languages import Languages
from isocore.drafting.supervision import Supervision
from isocore.evaluation.bli.scores import Estimate, score


@dataclass(frozen=True)
class DraftTrial:
    precision: Estimate
    baseline: Estimate
    """VecMap with CSLS, on the same words."""
    words: int
    scored_on: str
    translates: bool


def try_draft(pair: GuardedPair, normalize: str, seed: int, progress: Progress) -> DraftTrial | None:
    train, test, *_ = *pair.lexicons.given, NO_LEXICON
    supervision = Supervision(Languages.of((pair.source, pair.target), None, normalize), train, test, seed=seed)
    try:
        found = evaluate(Drafter(supervision, progress), ablate=False)
    except InputError:  # too few seeds
        return None
    if found is None or found.baseline is None:
        return None
    precision, baseline = (score(ranking)["p_at_1"] for ranking in (found.ranking, found.baseline))
    return DraftTrial(precision, baseline, found.ranking.words, found.words, found.translates)
