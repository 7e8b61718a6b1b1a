"""Trials of remedies: the verdict's experiment with other seeds, preprocessing, method or retrieval."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from isocore.core.display.wording import mention, with_flags
from isocore.core.kernel.cores import side_by_side
from isocore.core.normalize import NORMALIZATIONS, too_small_to_multiply
from isocore.core.progress import Progress
from isocore.diagnosis.remedies.draft import DraftTrial
from isocore.diagnosis.remedies.more_text import MoreText
from isocore.evaluation.bli.experiment import Experiment
from isocore.evaluation.bli.ranking import Policy, Ranking
from isocore.evaluation.bli.scores import Estimate, gain, score

SELF_LEARNING = "vecmap-self-learning"
SELF_LEARNING_SETTINGS = {"words": 4_000, "patience": 2}
CSLS_WORDS = 60_000
"""CSLS compares all words with all. With more than so many on each side that takes minutes, and is not tried."""

_LEAST_SEEDS = 10
_CURVE_POINTS = 6


@dataclass(frozen=True)
class Remedy:
    code: str
    title: str
    flags: str
    """What to add to ``isocore align``."""
    arguments: str
    """The same for ``isocore.align``, as a message mentions them."""
    method: str
    settings: dict[str, Any]
    """With ``method`` and ``retrieval``, the map that was tried. It has the preprocessing."""
    retrieval: str
    before: float
    gain: Estimate
    """The change in P@1, with a 95% interval over the test words."""
    by_chance: bool = False
    """Whether shuffled vectors get about as far by it."""

    @property
    def helps(self) -> bool:
        return self.gain.low > 0 and not self.by_chance


@dataclass(frozen=True)
class SeedPoint:
    seed_pairs: int
    precision: Estimate


@dataclass(frozen=True, eq=False)
class RemedyTrials:
    """What was tried on a pair, and what it gained."""

    remedies: tuple[Remedy, ...] = ()
    seed_curve: tuple[SeedPoint, ...] = ()
    tokens: int | None = None
    """The size of the target's corpus, if it was given."""
    more_text: MoreText | None = None
    csls_skipped: bool = False
    draft: DraftTrial | None = None

    @property
    def helpful(self) -> list[Remedy]:
        """The best of each kind that helps, the greatest gain first."""
        best: dict[str, Remedy] = {}
        for remedy in sorted(self.remedies, key=lambda remedy: -remedy.gain.value):
            if remedy.helps:
                best.setdefault(remedy.code, remedy)
        return list(best.values())


def self_learning(experiment: Experiment) -> Experiment:
    return experiment.by(SELF_LEARNING, **SELF_LEARNING_SETTINGS)


def csls_is_slow(experiment: Experiment) -> bool:
    return experiment.policy.retrieval != "csls" and len(experiment.source) * len(experiment.target) > CSLS_WORDS**2


def try_remedies(
    headline: Experiment, ranking: Ranking, known: Mapping[str, Ranking], *, doubtful: bool, progress: Progress
) -> tuple[tuple[Remedy, ...], tuple[SeedPoint, ...]]:
    """Return each remedy's gain, and the score with all the seed pairs, half of them, a quarter, and so on.

    ``ranking`` is the headline's, and ``known`` has those of remedies that were tried before, by code.
    If the pair is ``doubtful``, a gain is tried on shuffled vectors too.
    """
    before = _precision(ranking)

    def remedy(code: str, title: str, arguments: str, changed: Experiment) -> Remedy:
        after = known.get(code) or changed.ranking()
        change = gain(ranking, after)
        lucky = (
            doubtful
            and change.low > 0
            and not _precision(after).clearly_above(_precision(changed.shuffled().ranking()))
        )
        tried = changed.method, changed.settings.model_dump(mode="json", exclude_unset=True), changed.policy.retrieval
        return Remedy(code, title, with_flags(arguments), arguments, *tried, before.value, change, lucky)

    def point(count: int) -> SeedPoint:
        return SeedPoint(count, _precision(replace(headline, protocol=headline.protocol.limited(count)).ranking()))

    most = min(len(fold.train) for fold in headline.protocol.folds)
    halvings = range(1, 2 if headline.method == SELF_LEARNING else _CURVE_POINTS)
    counts = [count for times in reversed(halvings) if (count := most >> times) >= _LEAST_SEEDS]
    remedies = [partial(remedy, *change) for change in _changes(headline)][::-1]  # the slowest should start first
    calls: list[Callable[[], Any]] = [*remedies, *(partial(point, count) for count in counts)]
    results = side_by_side(calls, lambda done: progress(done / len(calls), "Trying what would help"))
    return tuple(reversed(results[: len(remedies)])), (*results[len(remedies) :], SeedPoint(most, before))


def _changes(headline: Experiment) -> Iterator[tuple[str, str, str, Experiment]]:
    """Yield each remedy's code, title, arguments and experiment. On top of slow self-learning, only CSLS."""
    learning = mention(method=SELF_LEARNING, settings=SELF_LEARNING_SETTINGS)
    plain = headline.method != SELF_LEARNING
    tiny = any(too_small_to_multiply(space.vectors) for space in (headline.source, headline.target))
    for name in NORMALIZATIONS if plain else ():
        if name != headline.settings.normalize and not (tiny and name == "none"):
            changed = headline.by(headline.method, normalize=name)
            yield "preprocessing", f"Preprocessing by {name}", mention(normalize=name), changed
    if headline.policy.retrieval != "csls" and not csls_is_slow(headline):
        arguments = f"{learning} " * (not plain) + mention(retrieval="csls")
        yield "csls", "Retrieval by CSLS", arguments, replace(headline, policy=Policy(retrieval="csls"))
    if plain:
        yield "vecmap", "VecMap in place of a rotation", mention(method="vecmap"), headline.by("vecmap")
        yield "self-learning", "Self-learning", learning, self_learning(headline)


def _precision(ranking: Ranking) -> Estimate:
    return score(ranking)["p_at_1"]
