"""auto between two languages, with the words hidden and the target turned: ten seeds, and pairs that are hopeless."""

import time
from collections.abc import Iterator
from statistics import median

import numpy as np

import isocore
from benchmarks.data import Data
from benchmarks.figure import Figure
from benchmarks.pairs import Pair

SEEDS = range(10)


def over_seeds(pair: Pair) -> Iterator[Figure]:
    runs = [pair.align("auto", seed=seed) for seed in SEEDS]
    scores = [result.p_at_1 or 0.0 for result, _ in runs]
    good = sum(bool(result.trusted) and (result.p_at_1 or 0) >= 0.95 * pair.supervised for result, _ in runs)
    name = f"{pair.name}: {min(scores):.3f} to {max(scores):.3f} of {pair.supervised:.3f}; seeds trusted and at 0.95"
    yield Figure(name, good, at_least=9)
    yield Figure("  median seconds", median(seconds for _, seconds in runs), at_most=60)
    yield Figure("  most seconds", max(seconds for _, seconds in runs))


def run(data: Data) -> Iterator[Figure]:
    english = data.given("vectors/en")
    for language in ("es", "ja"):
        spaces = english, data.given(f"vectors/{language}")
        yield from over_seeds(Pair.hidden(f"vectors, en to {language}", *spaces, data.lexicons(language)))
    noise = isocore.Space.from_array(np.random.default_rng(0).standard_normal(english.vectors.shape), english.words)
    for name, target in {"noise": noise, "the Tamil Bible": data.given("small/bible.ta")}.items():
        started = time.perf_counter()
        trusted = isocore.align(english, target, method="auto").trusted
        yield Figure(f"en to {name}: trusted", int(bool(trusted)), at_most=0)
        yield Figure("  seconds", time.perf_counter() - started, at_most=180)
