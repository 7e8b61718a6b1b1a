"""What a cell will take on one core, for a dry run and the progress bar.

The constants are from the machine of docs/benchmarks.md. ``python -m benchmarks DATA estimates`` sets these
estimates beside measurements.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

_FLOPS = 7e10
_BASE_BYTES = 2.5e8
_READING_SECONDS = 1.2e-6
_TEST_WORDS = 2_000
# Seconds for one token in one epoch, at 100 dimensions, a window of 5 and 5 negatives.
_TOKEN_SECONDS = {"fasttext": 5e-6, "sgns": 2.2e-6, "cbow": 0.8e-6, "hyperwords-sgns": 7e-6, "glove": 0.5e-6}
_COUNTING = ("glove", "ppmi-svd", "hyperwords-sgns")


@dataclass(frozen=True)
class Cost:
    seconds: float
    memory: float = _BASE_BYTES
    disk: float = 0.0

    def __add__(self, other: "Cost") -> "Cost":
        """One after the other."""
        return Cost(self.seconds + other.seconds, max(self.memory, other.memory), self.disk + other.disk)

    def __mul__(self, times: int) -> "Cost":
        return Cost(self.seconds * times, self.memory, self.disk * times)


class Shape(NamedTuple):
    words: int
    dimension: int

    @property
    def size(self) -> int:
        return 4 * self.words * self.dimension


def vocabulary(tokens: float, min_count: int) -> int:
    """Heaps' law, through 34,000 words for 11.6M tokens of novels and 2.5M for the English Wikipedia."""
    return int(0.28 * (tokens / min_count) ** 0.8) + 2


def training(algorithm: str, settings: Mapping[str, Any], read: int, trained: int, snapshots: int) -> Cost:
    """``read`` tokens are prepared, and ``trained`` of them are the sample. Spaces are stored twice: see ``gather``."""
    shape = Shape(vocabulary(trained, settings["min_count"]), settings["dim"])
    work = (0.3 + 0.7 * shape.dimension / 100) * (settings.get("negatives", 5) + 1) / 6
    work *= 1 if algorithm == "cbow" else (settings["window"] + 1) / 6
    seconds = _TOKEN_SECONDS.get(algorithm, 0) * trained * settings.get("epochs", 0) * work
    memory = _BASE_BYTES + 5 * shape.size + 8 * settings.get("buckets", 0) * shape.dimension
    memory += 150 * vocabulary(trained, 1)
    if algorithm in _COUNTING:
        pairs = min(shape.words**2, 15 * (trained * settings["window"]) ** 0.75)
        seconds, memory = seconds + 5e-6 * pairs, memory + 50 * pairs
    return Cost(1 + _READING_SECONDS * read + seconds, memory, 2 * shape.size * snapshots)


def copying(shape: Shape, count: int) -> Cost:
    return Cost(1 + count * shape.size / 3e7, _BASE_BYTES + 2 * shape.size, count * shape.size)


def translation(shape: Shape, method: str, settings: Mapping[str, Any], retrieval: str) -> Cost:
    """Fitting one map between two spaces of this shape, and ranking the test."""
    words, dimension = shape
    induced = min(words, settings.get("words", words))
    pairs = _TEST_WORDS * words + 4 * dimension * words + (words**2 if retrieval == "csls" else 0)
    seconds = 0.1
    if method == "adversarial":
        weights = settings["hidden"] * (dimension + settings["hidden"])
        steps = settings["epochs"] * settings["rounds"] * (settings["discriminator_steps"] + 1)
        seconds = 10 + steps * (4e-4 + 12 * settings["batch"] * weights / _FLOPS)
    elif method == "auto":
        seconds = 20
    elif method == "rcsls":
        pairs += 10_000 * words * (settings["steps"] // settings["search_every"] + 1)
    elif "schedule" in settings:
        pairs += 1_000 * induced**2 if settings["schedule"] == "paper" else 4 * induced**2 + 200 * 2_000**2
    return Cost(seconds + 2 * (dimension + 30) * pairs / _FLOPS, _BASE_BYTES + 8 * shape.size)


def isomorphism(shape: Shape) -> Cost:
    pairs = min(shape.words, 10_000) ** 2 + 2 * min(shape.words, 5_000) ** 2
    return Cost(1 + 4 * (shape.dimension + 30) * pairs / _FLOPS, _BASE_BYTES + 4 * shape.size + 1e8)
