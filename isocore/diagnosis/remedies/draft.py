"""The remedy that needs no isomorphism: a draft dictionary, scored as ``isocore.dictionary`` would score it."""

from dataclasses import dataclass

from isocore.core.errors import InputError
from isocore.core.progress import Progress
from isocore.diagnosis.guards import GuardedPair
from isocore.drafting.drafter import Drafter
from isocore.drafting.evaluation import evaluate
from isocore.drafting.materials import NO_LEXICON, Materials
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
    materials = Materials(
        source=pair.source, target=pair.target, train=train, test=test, normalize=normalize, seed=seed
    )
    try:
        found = evaluate(Drafter(materials, progress), ablate=False)
    except InputError:  # too few seeds
        return None
    if found is None:
        return None
    precision, baseline = (score(ranking)["p_at_1"] for ranking in (found.ranking, found.baseline))
    return DraftTrial(precision, baseline, found.ranking.words, found.words, found.translates)
