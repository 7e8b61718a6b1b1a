"""What a dry run estimates for training, as a multiple of what it takes."""

import lzma
from collections.abc import Iterator
from itertools import islice

from benchmarks.data import Data
from benchmarks.figure import Figure
from benchmarks.process import run_isocore
from isocore.studies.engine.runs import SpaceSpec, Training, run_for
from isocore.training import ALGORITHMS

_SENTENCES = 50_000


def run(data: Data) -> Iterator[Figure]:
    with lzma.open(data.folder / "corpora" / "novels.en.txt.xz") as novels:
        (corpus := data.scratch / "corpus.txt").write_bytes(b"".join(islice(novels, _SENTENCES)))
    for name in ALGORITHMS:
        cost = run_for(name, SpaceSpec(corpus=str(corpus)), Training(algorithm=name), data.inputs, 0).cell().cost
        engine = ["--engine", "gensim"] * (name == "fasttext")
        real = run_isocore("train", corpus, "--algorithm", name, *engine, "--out", data.scratch / name)
        yield Figure(f"{name}: time, of {real.seconds:.0f} s", cost.seconds / real.seconds, 1 / 3, 3)
        yield Figure(f"  memory, of {real.megabytes:.0f} MB", cost.memory / 1e6 / real.megabytes, 1 / 3, 3)
