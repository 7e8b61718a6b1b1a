"""What snapshots cost, and whether memory grows with the corpus."""

import lzma
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path

from benchmarks.data import Data
from benchmarks.figure import Figure
from benchmarks.process import Process, run_isocore

_SENTENCES = 100_000
_EPOCHS = 5
_SNAPSHOTS = 10


def run(data: Data) -> Iterator[Figure]:
    with lzma.open(data.folder / "corpora" / "novels.en.txt.xz") as novels:
        lines = list(islice(novels, _SENTENCES))
    numbers = count()

    def corpus(name: str, text: list[bytes]) -> Path:
        (data.scratch / name).write_bytes(b"".join(text))
        return data.scratch / name

    def train(path: Path, algorithm: str, *flags: object) -> Process:
        return run_isocore(
            "train", path, "--algorithm", algorithm, "--out", data.scratch / f"run-{next(numbers)}", *flags
        )

    whole = corpus("whole.txt", lines)
    total = train(whole, "cbow", "--epochs", 1, "--dim", 2).report["tokens"] * _EPOCHS
    stops = ",".join(str(total * n // (_SNAPSHOTS + 1)) for n in range(1, _SNAPSHOTS + 1))
    # Each run takes one core. Side by side, both meet the same drift in the machine's speed.
    with ThreadPoolExecutor(2) as pool:
        shared = "fasttext", "--engine", "gensim", "--epochs", _EPOCHS
        runs = [pool.submit(train, whole, *shared, "--snapshots", wanted) for wanted in ("", stops)]
    plain, paused = (run.result() for run in runs)
    yield Figure(f"fastText by gensim, {plain.report['tokens']:,} tokens read: seconds", plain.seconds)
    yield Figure(f"The same with {_SNAPSHOTS} snapshots: seconds", paused.seconds)
    yield Figure("Ratio", paused.seconds / plain.seconds, at_most=1.15)

    # Ten copies under ten times the minimum count have the same vocabulary and table, so nothing may grow.
    part = lines[: _SENTENCES // 4]
    once, tenfold = corpus("once.txt", part), corpus("tenfold.txt", part * 10)
    for algorithm in ("sgns", "glove"):
        flags = "--epochs", 1, "--set", "shuffle=true"
        small = train(once, algorithm, *flags, "--min-count", 5)
        large = train(tenfold, algorithm, *flags, "--min-count", 50)
        for process in (small, large):
            size = f"{process.report['tokens']:,} tokens, {process.report['words']:,} words"
            yield Figure(f"{algorithm}, {size}: peak MB", process.megabytes)
        yield Figure("Ratio", large.megabytes / small.megabytes, at_most=1.25)
