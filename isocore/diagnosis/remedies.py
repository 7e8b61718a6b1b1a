"""What would help, measured: the same test words under other seeds, preprocessing, methods and retrieval."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Any

import numpy as np

from isocore.alignment import METHODS, fit_alignment
from isocore.alignment.method import MethodSettings
from isocore.core.cores import side_by_side
from isocore.core.lexicon import Pairs
from isocore.core.normalize import NORMALIZATIONS, normalized
from isocore.core.progress import Progress
from isocore.core.similarity import Retrieval
from isocore.core.space import Space
from isocore.diagnosis.evidence import wilson
from isocore.evaluation.induction import Ranking, Translator
from isocore.evaluation.protocol import Fold, Protocol, on_one_fold
from isocore.evaluation.scores import Estimate, bootstrap

FREQUENT_WORDS = 10_000
"""The trials use so many words of each space, and the lexicon's. That keeps them quick at any size."""

SELF_LEARNING = "vecmap-self-learning"
SELF_LEARNING_SETTINGS: dict[str, Any] = {"words": 4_000}

_LEAST_SEEDS = 10
_CURVE_POINTS = 6


@dataclass(frozen=True)
class Remedy:
    code: str
    title: str
    flags: str
    """What to add to ``isocore align``."""
    before: float
    gain: Estimate
    """The change in P@1, with a 95% interval over the test words."""

    @property
    def helps(self) -> bool:
        return self.gain.low > 0


@dataclass(frozen=True)
class SeedPoint:
    seed_pairs: int
    precision: Estimate


@dataclass(frozen=True, eq=False)
class Trials:
    source: Space
    target: Space
    protocol: Protocol
    normalize: str
    retrieval: Retrieval
    seed: int

    @classmethod
    def of(
        cls, source: Space, target: Space, protocol: Protocol, normalize: str, retrieval: Retrieval, seed: int
    ) -> "Trials":
        known = sum((fold.test for fold in protocol.folds), protocol.seeds)
        left, right = (
            np.union1d(np.arange(min(len(space), FREQUENT_WORDS)), rows)
            for space, rows in ((source, known.source), (target, known.target))
        )

        def carried(pairs: Pairs) -> Pairs:
            return Pairs(np.searchsorted(left, pairs.source), np.searchsorted(right, pairs.target))

        folds = tuple(Fold(carried(fold.train), carried(fold.test)) for fold in protocol.folds)
        return cls(
            _rows(source, left),
            _rows(target, right),
            replace(protocol, seeds=carried(protocol.seeds), folds=folds),
            normalize,
            retrieval,
            seed,
        )

    def hits(self, method: str = "procrustes", seed_pairs: int | None = None) -> np.ndarray:
        """Return for each test word whether its first candidate is right."""
        source, target = self._preprocessed
        rankings = []
        for fold in self.protocol.folds:
            seeds = fold.train.first(seed_pairs or len(fold.train))
            alignment = fit_alignment(source, target, seeds, method, _settings(method), seed=self.seed)
            # By cosine, a word's translation does not depend on the other source words, so they need no mapping.
            rows = np.unique(fold.test.source) if self.retrieval == "nn" else np.arange(len(source))
            test = Pairs(np.searchsorted(rows, fold.test.source), fold.test.target)
            ranking = Translator.of(alignment, _rows(source, rows), target, self.retrieval).rank(test)
            rankings.append(replace(ranking, source=fold.test.source))
        return Ranking.join(rankings).best().rank == 1

    @cached_property
    def _preprocessed(self) -> tuple[Space, ...]:
        sides = self.source, self.target
        return tuple(Space(side.words, normalized(side.vectors, self.normalize), side.name) for side in sides)

    @cached_property
    def plain(self) -> np.ndarray:
        return self.hits()

    def seed_point(self, count: int) -> SeedPoint:
        return SeedPoint(count, wilson(self.hits(seed_pairs=count)))

    def remedy(
        self, code: str, title: str, flags: str, method: str = "procrustes", changes: dict[str, Any] | None = None
    ) -> Remedy:
        """Measure the gain of another method, or of ``changes`` to these trials."""
        hits = (replace(self, **changes) if changes else self).hits(method)
        gains = (hits.astype(float) - self.plain)[:, None]
        return Remedy(code, title, flags, float(self.plain.mean()), bootstrap(gains, np.ones_like(gains), self.seed)[0])


def try_remedies(trials: Trials, progress: Progress) -> tuple[tuple[Remedy, ...], tuple[SeedPoint, ...]]:
    """Return each remedy's gain, and Procrustes' score with all the seed pairs, half of them, a quarter, and so on."""
    progress(0, "Trying what would help")
    most = min(len(fold.train) for fold in trials.protocol.folds)
    whole = SeedPoint(most, wilson(trials.plain))
    counts = [count for halvings in range(1, _CURVE_POINTS) if (count := most >> halvings) >= _LEAST_SEEDS]
    # The slowest remedies are the last, and should start first.
    remedies = list(_remedies(trials))[::-1]
    calls: list[Callable[[], Any]] = [*remedies, *(partial(trials.seed_point, count) for count in reversed(counts))]
    results = side_by_side(calls, lambda done: progress(done / len(calls), "Trying what would help"))
    return tuple(reversed(results[: len(remedies)])), (*results[len(remedies) :], whole)


def _remedies(trials: Trials) -> Iterator[Callable[[], Remedy]]:
    for name in NORMALIZATIONS:
        if name != trials.normalize:
            title, flags = f"Preprocessing by {name}", f"--normalize {name}"
            yield partial(trials.remedy, "preprocessing", title, flags, changes={"normalize": name})
    if trials.retrieval != "csls":
        yield partial(trials.remedy, "csls", "Retrieval by CSLS", "--retrieval csls", changes={"retrieval": "csls"})
    yield partial(trials.remedy, "vecmap", "VecMap in place of a rotation", "--method vecmap", "vecmap")
    if protocol := on_one_fold(trials.protocol):
        single = trials if protocol is trials.protocol else replace(trials, protocol=protocol)
        flags = f"--method {SELF_LEARNING} --set words={SELF_LEARNING_SETTINGS['words']}"
        yield partial(single.remedy, "self-learning", "Self-learning", flags, SELF_LEARNING)


@cache
def _settings(method: str) -> MethodSettings:
    own = SELF_LEARNING_SETTINGS if method == SELF_LEARNING else {}
    return METHODS[method].configure(None, {"normalize": "none", **own})


def _rows(space: Space, rows: np.ndarray) -> Space:
    return Space(tuple(space.words[row] for row in rows), space.vectors[rows], space.name)
