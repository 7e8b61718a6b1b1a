"""measure and align on 1,200 rows of ten times the width: CPU time, as a multiple of that at width 410."""

import time
from collections.abc import Callable, Iterator

import numpy as np
from threadpoolctl import threadpool_limits

import isocore
from benchmarks.data import Data
from benchmarks.figure import Figure
from isocore import Space

ROWS, NARROW, WIDE = 1_200, 410, 4_096


def seconds(call: Callable[[Space, Space], object], data: Data, width: int) -> float:
    """Real vectors are spread over the width by random features, so that their rank is full."""
    random = np.random.default_rng(0)
    rows = data.given("vectors/en").vectors[:ROWS]
    wide = (np.tanh(rows @ random.standard_normal((rows.shape[1], width)) / rows.std() / 17) for _ in range(2))
    source, target = map(Space.from_array, wide)
    with threadpool_limits(1):
        started = time.process_time()
        call(source, target)
        return time.process_time() - started


def run(data: Data) -> Iterator[Figure]:
    calls: dict[str, Callable[[Space, Space], object]] = {
        "measure": isocore.measure,
        "align": lambda source, target: isocore.align(
            source, target, lexicon=isocore.Lexicon.identical(source, target)
        ),
    }
    for name, call in calls.items():
        narrow, wide = (min(seconds(call, data, width) for _ in range(3)) for width in (NARROW, WIDE))
        yield Figure(f"{name}: {narrow:.2f} s and {wide:.2f} s", wide / narrow, at_most=12)
