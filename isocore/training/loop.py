"""One run from start to end, pausing where snapshots are wanted."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Protocol, TypeVar

import numpy as np

from isocore.core.arrays import Matrix
from isocore.core.display.numbers import abbreviate
from isocore.core.errors import InputError
from isocore.core.progress import part
from isocore.training.algorithm import EpochSettings, Run, Snapshot

E = TypeVar("E", bound=EpochSettings)

BATCH_TOKENS = 10_000
"""gensim's limit for one batch. Snapshots at multiples of it leave a run bit for bit as it is without them."""

_RUNAWAY = 1e3  # trained numbers stay below about 10
_LAST_RATE_SHARE = 1e-4


class Learner(Protocol):
    def batch(self, start: int, stop: int) -> Callable[[], object]:
        """Return the work of learning from tokens ``start`` up to ``stop``, counted across epochs."""

    def weights(self) -> Matrix:
        """Return the matrix in which divergence shows first, the frequent words on top."""

    def snapshot(self, tokens: int) -> Snapshot: ...


def learn(learner: Learner, run: Run, settings: EpochSettings) -> Iterator[Snapshot]:
    """Train for all epochs, and yield each snapshot. Threads share the model without locks, as word2vec's do."""
    total = run.corpus.tokens * settings.epochs
    position = 0
    with ThreadPoolExecutor(settings.threads) as pool:
        pending: deque[Future[object]] = deque()
        for stop in (*run.stops, total):
            while position < stop:
                end = min(stop, (position // BATCH_TOKENS + 1) * BATCH_TOKENS)
                pending.append(pool.submit(learner.batch(position, end)))
                position = end
                while len(pending) > (2 * settings.threads if position < stop else 0):
                    pending.popleft().result()
                check_converging(learner.weights()[:20], position, settings.rate)
                run.progress(position / total, f"Training: {abbreviate(position)} of {abbreviate(total)} tokens")
            check_converging(learner.weights(), stop, settings.rate)
            yield learner.snapshot(stop)


def count_and_learn(
    learner_for: Callable[[Run, E], Learner], counting_share: float, run: Run, settings: E
) -> Iterator[Snapshot]:
    """Build a learner by counting co-occurrences, which is ``counting_share`` of the work, and then ``learn``."""
    learner = learner_for(replace(run, progress=part(run.progress, 0, counting_share)), settings)
    return learn(learner, replace(run, progress=part(run.progress, counting_share, 1)), settings)


def decayed_rate(settings: EpochSettings, run: Run, position: int) -> float:
    """Return the rate after ``position`` tokens: it falls in a line to nearly 0 at the end of the whole run."""
    return settings.rate * max(1 - position / (run.corpus.tokens * settings.epochs), _LAST_RATE_SHARE)


def check_converging(weights: Matrix, tokens: int, rate: float) -> None:
    if not np.all(np.abs(weights) < _RUNAWAY):
        raise diverged(rate, f" within {tokens:,} tokens")


def diverged(rate: float, when: str = "") -> InputError:
    return InputError(f"Training diverged{when}: the learning rate of {rate:g} is too high. Lower the setting rate.")
