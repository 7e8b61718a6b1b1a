"""A pair's scores, and the same scores where the answer is known."""

from collections.abc import Callable

import numpy as np

from isocore.alignment.method import MethodSettings
from isocore.api.measure import measure
from isocore.core.lexicon import Lexicon
from isocore.core.progress import Progress, silent
from isocore.core.settings import validate
from isocore.core.space import Space
from isocore.evaluation.protocol import from_one_lexicon
from isocore.evaluation.result import fit_and_score
from isocore.measures.measure import at_most
from isocore.workspace import Workspace

THIS_PAIR = "This pair"
BASELINES = {
    "Same language": "Two English spaces, trained alike on different text: "
    "what is left with no difference of language.",
    "Shuffled dictionary": "This pair with its translations dealt out at random: what chance scores.",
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
    sizes = at_most(min(len(source), len(target)))
    settings = validate(MethodSettings, {"normalize": normalize})

    def scores(left: Space, right: Space, pairs: Lexicon | None, *, shapes: bool = True) -> Scores:
        only = ([] if pairs is None else ["rsim", "overlap"]) + (["evs", "gh"] if shapes else [])
        measured = measure(left, right, lexicon=pairs, only=only, normalize=normalize, settings=sizes)
        found = {key: value for key, value in measured.scores.items() if value is not None}
        if pairs is None:
            return found
        aligned = fit_and_score(left, right, from_one_lexicon(left, right, pairs, 0), "procrustes", settings)
        return found | {key: estimate.value for key, estimate in aligned.scores.items()}

    def same_language() -> Scores:
        halves = demo.space("demo/novels-a"), demo.space("demo/novels-b")
        return scores(*halves, Lexicon.identical(*halves))

    def shuffled() -> Scores:
        if lexicon is None:
            return results[THIS_PAIR]
        pairs = lexicon.resolve(source, target).pairs.shuffled(0)
        dealt = tuple((source.words[a], target.words[b]) for a, b in zip(pairs.source, pairs.target, strict=True))
        # EVS and GH never look at the dictionary.
        return results[THIS_PAIR] | scores(source, target, Lexicon(dealt), shapes=False)

    def noise() -> Scores:
        return scores(source, Space(target.words, random.standard_normal(target.vectors.shape, np.float32)), lexicon)

    cases: list[Callable[[], Scores]] = [lambda: scores(source, target, lexicon), same_language, shuffled, noise]
    results: dict[str, Scores] = {}
    for name, case in zip((THIS_PAIR, *BASELINES), cases, strict=True):
        progress(len(results) / len(cases), f"Scoring: {name.lower()}")
        results[name] = case()
    return results
