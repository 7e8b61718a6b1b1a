"""auto, with the words hidden and the target turned: its P@1 as a share of supervised Procrustes', and its time."""

from collections.abc import Iterator

from benchmarks.data import Data
from benchmarks.figure import Figure
from benchmarks.pairs import Pair


def figures(pair: Pair, *, with_targets: bool) -> Iterator[Figure]:
    result, seconds = pair.align("auto")
    score, trust = result.p_at_1 or 0.0, "trusted" if result.trusted else "not trusted"
    name = f"{pair.name}: {score:.3f} of {pair.supervised:.3f}, {trust}"
    yield Figure(name, score / pair.supervised, at_least=0.9 if with_targets else None)
    yield Figure("  seconds", seconds, at_most=60 if with_targets else None)


def run(data: Data) -> Iterator[Figure]:
    for pair in data.given_pairs():
        yield from figures(pair, with_targets=True)
    for pair in data.own_pairs():
        yield from figures(pair, with_targets=False)
