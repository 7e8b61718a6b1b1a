"""Load, align, score and measure with 200,000 words a side, against the same with 20,000."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.data import Data
from benchmarks.figure import Figure
from benchmarks.process import run_isocore

_SMALL, _LARGE = 20_000, 200_000


def enlarged(data: Data, language: str) -> Path:
    """Write the real words, then made-up ones: each is a real word with as much noise as signal."""
    space, random = data.given(f"vectors/{language}"), np.random.default_rng(0)
    template, spread = "%s" + " %.4f" * space.dimension + "\n", space.vectors.std()
    with (path := data.scratch / f"large-{language}.vec").open("wb") as file:
        file.write(f"{_LARGE} {space.dimension}\n".encode())
        file.write(data.unpacked(language).read_bytes().partition(b"\n")[2])
        for number in range(len(space), _LARGE):
            row = space.vectors[number % len(space)] + spread * random.standard_normal(space.dimension)
            file.write((template % (f"{language}{number}", *row.tolist())).encode())
    return path


def run(data: Data) -> Iterator[Figure]:
    files, (train, test) = [enlarged(data, language) for language in ("en", "es")], data.lexicon_files("es")
    totals = []
    for words in (_SMALL, _LARGE):
        aligned = run_isocore("align", *files, "--train", train, "--test", test, "--max-words", words)
        measured = run_isocore("measure", *files, "--lexicon", train, "--max-words", words)
        yield from aligned.figures(f"align, {words:,} words, P@1 {aligned.report['p_at_1']:.3f}", megabytes=2_500)
        yield from measured.figures(f"measure, {words:,} words", megabytes=2_500)
        totals.append(aligned.seconds + measured.seconds)
    yield Figure("Ratio of the times", totals[1] / totals[0], at_most=12)
