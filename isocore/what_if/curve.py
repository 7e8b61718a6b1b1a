"""The learning curve: one recipe on nested samples of the text, and on the whole."""

from collections.abc import Callable
from dataclasses import dataclass

from isocore.core.alignment import Trace
from isocore.core.display.numbers import abbreviate, show
from isocore.core.kernel.cores import side_by_side
from isocore.core.progress import Progress
from isocore.evaluation.bli.fixed_words import FixedScore, FixedWords, MapRecipe
from isocore.evaluation.text_samples import TextSamples
from isocore.training.algorithm import Snapshot

_HALVINGS = 4


@dataclass(frozen=True, eq=False)
class CurvePoint:
    tokens: int
    score: FixedScore


@dataclass(frozen=True)
class CurveSoFar:
    points: tuple[CurvePoint, ...]

    @property
    def trace(self) -> Trace:
        scores = [point.score.precision for point in self.points]
        ends = {name: [getattr(score, name) for score in scores] for name in ("value", "low", "high")}
        return {"tokens": [point.tokens for point in self.points], **ends}


CurveObserver = Callable[[int, CurveSoFar], None]


def measure_curve(
    samples: TextSamples, fixed: FixedWords, recipe: MapRecipe, progress: Progress, observe: CurveObserver | None
) -> tuple[Snapshot, tuple[CurvePoint, ...]]:
    """Return the whole text's space, and the points. The whole text is trained beside the samples, to be known soon."""
    shares = samples.shares(_HALVINGS)
    points: list[CurvePoint] = []

    def measure(share: float) -> Snapshot:
        trained = samples.train(samples.corpus if share == 1 else samples.sample(share))
        protocol = fixed.protocol(fixed.source, trained.space)
        score = fixed.score(fixed.source, trained.space, recipe, protocol, samples.trainer.seed)
        points.append(CurvePoint(trained.tokens, score))
        found = f"P@1 {show(score.precision.value)} on the fixed test with {abbreviate(trained.tokens)} tokens"
        progress(len(points) / (len(shares) + 1), found)
        if observe:
            observe(len(points), CurveSoFar(in_order()))
        return trained

    def in_order() -> tuple[CurvePoint, ...]:
        return tuple(sorted(points, key=lambda point: point.tokens))

    def measure_samples() -> None:
        for share in shares:
            measure(share)

    _, on_all = side_by_side([measure_samples, lambda: measure(1)])
    assert on_all
    return on_all, in_order()
