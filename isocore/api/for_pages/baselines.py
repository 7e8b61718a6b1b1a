"""A pair's scores beside three baselines: one language, shuffled vectors and noise."""

from collections.abc import Callable
from typing import Any

import numpy as np

from isocore.api.align import align
from isocore.api.measure import measure
from isocore.core.lexicon import Lexicon
from isocore.core.limits import MAX_WORDS
from isocore.core.progress import Progress, silent
from isocore.core.space import Space
from isocore.evaluation.bli.experiment import shuffled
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
    source: Space, target: Space, lexicon: Lexicon | None, normalize: str, progress: Progress = silent
) -> dict[str, Scores]:
    """Return Procrustes' scores and the main measures for the pair and for each of ``BASELINES``.

    Without a lexicon, only EVS and GH are known for the pair.
    """
    random, demo = np.random.default_rng(0), Workspace()
    source, target = source.without_zero_rows(), target.without_zero_rows()
    options: dict[str, Any] = {"normalize": normalize, "max_words": MAX_WORDS}
    sizes = at_most(max(min(len(source), len(target)), LEAST_WORDS))

    def scores(left: Space, right: Space, pairs: Lexicon | None, *, shapes: bool = True) -> Scores:
        only = ([] if pairs is None else ["rsim", "overlap"]) + (["evs", "gh"] if shapes else [])
        measured = measure(left, right, lexicon=pairs, only=only, settings=sizes, **options)
        found = {key: value for key, value in measured.scores.items() if value is not None}
        aligned = {} if pairs is None else align(left, right, lexicon=pairs, **options).scores
        return found | {key: estimate.value for key, estimate in aligned.items()}

    def same_language() -> Scores:
        halves = demo.space("demo/novels-a"), demo.space("demo/novels-b")
        return scores(*halves, Lexicon.stand_in(*halves))

    def chance() -> Scores:
        """EVS and GH never look at which word has which vector."""
        return results[THIS_PAIR] | (scores(source, shuffled(target, 0), lexicon, shapes=False) if lexicon else {})

    def noise() -> Scores:
        return scores(source, Space(target.words, random.standard_normal(target.vectors.shape, np.float32)), lexicon)

    cases: list[Callable[[], Scores]] = [lambda: scores(source, target, lexicon), same_language, chance, noise]
    results: dict[str, Scores] = {}
    for name, case in zip((THIS_PAIR, *BASELINES), cases, strict=True):
        progress(len(results) / len(cases), f"Scoring: {name.lower()}")
        results[name] = case()
    return results
