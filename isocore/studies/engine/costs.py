"""What a cell will take on one core, for a dry run and the progress bar.

The constants are from a two-core virtual machine. ``python -m benchmarks DATA estimates`` sets these
estimates beside measurements.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from isocore.alignment import METHODS
from isocore.core.display.numbers import duration, size
from isocore.core.kernel.similarity import comparing
from isocore.training import ALGORITHMS

_BASE_BYTES = 2.5e8
_READING_SECONDS = 1.2e-6
_TEST_WORDS = 2_000


@dataclass(frozen=True)
class Cost:
    seconds: float
    memory: float = _BASE_BYTES
    disk: float = 0.0

    def __add__(self, other: "Cost") -> "Cost":
        """Return the cost of doing one after the other."""
        return Cost(self.seconds + other.seconds, max(self.memory, other.memory), self.disk + other.disk)

    def shown(self) -> tuple[str, str, str]:
        return duration(self.seconds), size(self.memory), size(self.disk)

    def __mul__(self, times: int) -> "Cost":
        return Cost(self.seconds * times, self.memory, self.disk * times)


class Shape(NamedTuple):
    words: int
    dimension: int

    @property
    def size(self) -> int:
        return 4 * self.words * self.dimension


def vocabulary(tokens: float, min_count: int) -> int:
    """Estimate it by Heaps' law, through 34,000 words for 11.6M tokens of novels and 2.5M for English Wikipedia."""
    return int(0.28 * (tokens / min_count) ** 0.8) + 2


def training(algorithm: str, settings: Mapping[str, Any], read: int, trained: int, snapshots: int) -> Cost:
    """Estimate a run that prepares ``read`` tokens, and trains on ``trained`` of them.

    Its spaces are stored twice: see ``gather``.
    """
    entry, shape = ALGORITHMS[algorithm], Shape(vocabulary(trained, settings["min_count"]), settings["dim"])
    work = (0.3 + 0.7 * shape.dimension / 100) * (settings.get("negatives", 5) + 1) / 6
    seconds = entry.token_seconds(settings["window"]) * trained * settings.get("epochs", 0) * work
    memory = _BASE_BYTES + 5 * shape.size + 8 * settings.get("buckets", 0) * shape.dimension
    memory += 150 * vocabulary(trained, 1)
    if entry.counts_pairs:
        pairs = min(shape.words**2, 15 * (trained * settings["window"]) ** 0.75)
        seconds, memory = seconds + 5e-6 * pairs, memory + 50 * pairs
    return Cost(1 + _READING_SECONDS * read + seconds, memory, 2 * shape.size * snapshots)


def copying(shape: Shape, count: int) -> Cost:
    return Cost(1 + count * shape.size / 3e7, _BASE_BYTES + 2 * shape.size, count * shape.size)


def translation(shape: Shape, method: str, settings: Mapping[str, Any], retrieval: str) -> Cost:
    """Estimate fitting one map between two spaces of this shape, and ranking the test."""
    words, dimension = shape
    entry = METHODS[method]
    pairs = _TEST_WORDS * words + 4 * dimension * words + (words**2 if retrieval == "csls" else 0)
    seconds = entry.seconds(entry.configure(None, settings), words, dimension) + comparing(pairs, dimension)
    return Cost(0.1 + seconds, _BASE_BYTES + 8 * shape.size)


def isomorphism(shape: Shape) -> Cost:
    pairs = min(shape.words, 10_000) ** 2 + 2 * min(shape.words, 5_000) ** 2
    return Cost(1 + 2 * comparing(pairs, shape.dimension), _BASE_BYTES + 4 * shape.size + 1e8)
