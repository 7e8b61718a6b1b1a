"""Reading a text file beside gensim, and CSLS in both directions beside one bare product. Both are in-process."""

import time
from collections.abc import Callable, Iterator
from statistics import median

import numpy as np

import isocore
from benchmarks.data import Data
from benchmarks.figure import Figure
from isocore.core.kernel.matching import match
from isocore.core.normalize import normalized
from isocore.workspace import entries


def seconds(*calls: Callable[[], object], repeats: int = 5) -> list[float]:
    """Return each call's median time. They take turns, so that the machine's drift meets all alike."""

    def timed(call: Callable[[], object]) -> float:
        started = time.perf_counter()
        call()
        return time.perf_counter() - started

    return [median(times) for times in zip(*([timed(call) for call in calls] for _ in range(repeats)), strict=True)]


def run(data: Data) -> Iterator[Figure]:
    from gensim.models import KeyedVectors

    path = data.unpacked("en")
    ours, peer = seconds(lambda: isocore.read_space(path), lambda: KeyedVectors.load_word2vec_format(path))
    yield Figure("Reading en.vec: seconds", ours)
    yield Figure("gensim: seconds", peer)
    yield Figure("Times faster", peer / ours, at_least=10)
    workspace = isocore.Workspace(data.scratch)
    workspace.add_space(isocore.read_space(path), "en")
    item = workspace.space_items()["en"]
    yield Figure("Reopening it from the workspace: seconds", *seconds(lambda: entries.open_space(item)))

    # Spanish has 16,776 words, so its first are repeated with noise to make 20,000.
    english, spanish = data.given("vectors/en"), data.given("vectors/es")
    extra = spanish.vectors[: len(english) - len(spanish)]
    extra = extra + extra.std() * np.random.default_rng(0).standard_normal(extra.shape, dtype=np.float32)
    fitted = isocore.align(english, spanish, train=data.lexicons("es")[0]).alignment
    left = normalized(fitted.map_source(english.vectors), "unit")
    right = normalized(fitted.map_target(np.vstack([spanish.vectors, extra])), "unit")
    product = np.ones((len(left), len(right)), dtype=np.float32)  # so that the bare product allocates nothing
    both_ways, bare = seconds(lambda: match(left, right), lambda: np.matmul(left, right.T, out=product))
    yield Figure("CSLS both ways, 20,000 words: seconds", both_ways)
    yield Figure("One bare product: seconds", bare)
    yield Figure("Ratio", both_ways / bare, at_most=1.5)
