"""A pair's scores beside three baselines: one language, shuffled vectors and noise."""

from typing import Any

import numpy as np

from isocore.alignment.method import MethodSettings
from isocore.api.align import align
from isocore.api.measure import measure
from isocore.core.lexicon import Lexicon
from isocore.core.limits import MAX_WORDS
from isocore.core.progress import Progress, silent
from isocore.core.settings import validate
from isocore.core.space import Space
from isocore.diagnosis.result import Diagnosis
from isocore.evaluation.bli.experiment import Experiment, shuffled
from isocore.evaluation.bli.ranking import Ranking
from isocore.evaluation.bli.scores import score
from isocore.measures.measure import LEAST_WORDS, at_most
from isocore.workspace import Workspace

THIS_PAIR = "This pair"
BASELINES = {
    "Same language": "Two English spaces, trained alike on different text: "
    "what is left with no difference of language.",
    "Shuffled vectors": "This pair with the target's vectors dealt out to its words at random: what chance scores.",
    "Gaussian noise": "The source against random vectors, which score only where a test word shares a seed's "
    "translation.",
}

Scores = dict[str, float | None]


def scores_and_baselines(
    source: Space,
    target: Space,
    lexicon: Lexicon | None,
    normalize: str,
    diagnosis: Diagnosis,
    progress: Progress = silent,
) -> dict[str, Scores]:
    """Return the scores of the verdict's map and the main measures, and the same for each of ``BASELINES``.

    Shuffled vectors and noise meet the verdict's test words. Without a lexicon, only EVS and GH are measured.
    """
    random, demo = np.random.default_rng(0), Workspace()
    source, target = source.without_zero_rows(), target.without_zero_rows()
    options: dict[str, Any] = {"normalize": normalize, "max_words": MAX_WORDS}
    sizes = at_most(max(min(len(source), len(target)), LEAST_WORDS))
    aligned = diagnosis.aligned if diagnosis.evidence and diagnosis.evidence.scored else None

    def measured(left: Space, right: Space, pairs: Lexicon | None, *, shapes: bool = True) -> Scores:
        only = ([] if pairs is None else ["rsim", "overlap"]) + (["evs", "gh"] if shapes else [])
        scores = measure(left, right, lexicon=pairs, only=only, settings=sizes, **options).scores if only else {}
        return {key: value for key, value in scores.items() if value is not None}

    def this_pair() -> Scores:
        return measured(source, target, lexicon) | _translated(aligned.ranking if aligned else None)

    def same_language() -> Scores:
        halves = demo.space("demo/novels-a"), demo.space("demo/novels-b")
        alike = Lexicon.stand_in(*halves)
        return measured(*halves, alike) | _translated(align(*halves, lexicon=alike, **options).ranking)

    def chance() -> Scores:
        """Score the shuffled target. EVS and GH never look at which word has which vector."""
        paired = measured(source, shuffled(target, 0), lexicon, shapes=False)
        return results[THIS_PAIR] | paired | _translated(diagnosis.chance if aligned else None)

    def noise() -> Scores:
        drawn = Space(target.words, random.standard_normal(target.vectors.shape, np.float32))
        settings = validate(MethodSettings, {"normalize": normalize})
        ranking = Experiment(source, drawn, aligned.protocol, "procrustes", settings).ranking() if aligned else None
        return measured(source, drawn, lexicon) | _translated(ranking)

    results: dict[str, Scores] = {}
    cases = (this_pair, same_language, chance, noise)
    for name, case in zip((THIS_PAIR, *BASELINES), cases, strict=True):
        progress(len(results) / len(cases), f"Scoring: {name.lower()}")
        results[name] = case()
    return results


def _translated(ranking: Ranking | None) -> Scores:
    return {key: estimate.value for key, estimate in score(ranking).items()} if ranking else {}
