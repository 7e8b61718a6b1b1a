"""The time of a draft's refit."""

import csv
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import isocore
from benchmarks.data import Data
from benchmarks.dictionary import PAIRS, documents
from benchmarks.figure import Figure
from benchmarks.process import run_isocore
from isocore.io.vectors import text


def timed(data: Data, name: str, train: Path, texts: list[Path] | None) -> Iterator[Figure]:
    """With 50 of the proposals answered: in Python, and as a whole command that reads the answered file."""
    source, target, out = data.given("vectors/en"), data.given(name), data.scratch / "answered.csv"
    text.write(vectors := data.scratch / "small.vec", target.words, target.vectors)
    command = ["dictionary", data.unpacked("en"), vectors, "--out", out, "--overwrite"]
    command += ["--documents", *texts] if texts else []
    title = f"20,000 words against the {len(target):,} of {name}{', with documents' * bool(texts)}"
    yield Figure(f"{title}: seconds", run_isocore(*command, "--train", train).seconds)

    rows = list(csv.reader(out.read_text("utf-8-sig").splitlines()))
    answered = [row for row in rows if row[2] == "1" and row[4] == "proposed"][:50]
    for number, row in enumerate(answered):
        row[4] = "accepted" if number % 2 else "rejected"
    with out.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    yield Figure("  a refit, as a command", run_isocore(*command, "--train", out).seconds)

    rejected, accepted = ([(row[0], row[1]) for row in answered[first::2]] for first in (0, 1))
    draft = partial(isocore.dictionary, source, isocore.read_space(vectors), train=train, documents=texts)
    draft()
    started = time.perf_counter()
    draft(accepted=accepted, rejected=rejected)
    yield Figure("  a refit, in Python", time.perf_counter() - started, at_most=10)


def run(data: Data) -> Iterator[Figure]:
    for name, (seeds, _), texts, _ in PAIRS:
        if name.startswith(("small/novels", "small/office")):
            with data.empty_workspace():
                yield from timed(data, name, data.folder / "lexicons" / seeds, documents(data, name) if texts else None)
