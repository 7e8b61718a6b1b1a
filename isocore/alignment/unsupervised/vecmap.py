"""VecMap without a dictionary (Artetxe et al., 2018): the sorted-similarity start, then self-learning."""

from dataclasses import replace

from pydantic import Field

from isocore.alignment.method import Fit, Method, Problem, clamp_notes
from isocore.alignment.supervised import self_learning
from isocore.core.arrays import Matrix
from isocore.core.kernel.matching import match
from isocore.core.kernel.svd import svd
from isocore.core.lexicon import Pairs
from isocore.core.normalize import normalized


class UnsupervisedSettings(self_learning.SelfLearningSettings):
    start_words: int = Field(4_000, ge=2, le=20_000, description="The start matches this many frequent words.")
    patience: int = Field(25, ge=1, description=self_learning.SelfLearningSettings.model_fields["patience"].description)


def sorted_similarities(source: Matrix, target: Matrix) -> Pairs:
    """Pair words whose similarities to their own space, once sorted, look alike (Artetxe et al., 2018).

    Sorting forgets which word each similarity is to, so no correspondence is needed.
    """

    def profiles(rows: Matrix) -> Matrix:
        left, strengths, _ = svd(rows)
        root = (left * strengths) @ left.T  # the square root of the matrix of similarities
        root.sort(axis=1)
        return normalized(root)

    count = min(len(source), len(target))
    return match(profiles(source[:count]), profiles(target[:count])).union()


def _fit(problem: Problem, settings: UnsupervisedSettings) -> Fit:
    problem.progress(0, "Matching sorted similarities")
    start = sorted_similarities(problem.source[: settings.start_words], problem.target[: settings.start_words])
    fit = self_learning.fit_self_learning(replace(problem, seeds=start), settings, trust_seeds=False)
    return replace(fit, notes=clamp_notes(problem, settings, "start_words") + fit.notes)


UNSUPERVISED = Method(
    title="VecMap without a dictionary",
    summary="Self-learning from a guess: words whose sorted similarities look alike may be translations.",
    model=UnsupervisedSettings,
    presets={"paper": self_learning.PAPER_SCHEDULE},
    fit=_fit,
    needs="nothing",
    seconds=self_learning.SELF_LEARNING.seconds,
    iterative=True,
)
