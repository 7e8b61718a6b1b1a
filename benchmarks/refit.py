"""A draft's quick refit: its time, and what it gives up against a whole fit."""

import csv
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

import isocore
from benchmarks.data import Data
from benchmarks.dictionary import PAIRS, documents
from benchmarks.figure import Figure
from benchmarks.process import run_isocore
from isocore import DictionaryResult
from isocore.drafting.refit import weighed_answers
from isocore.io.vectors import text

SEED_WORDS = 300, 2_000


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


def compared(data: Data, name: str, files: tuple[str, str], texts: bool, seed_words: int) -> list[DictionaryResult]:
    """Return the first draft, its quick refit and its whole fit, with the most answers that stay unweighed."""
    source, target = data.given("vectors/en"), data.given(name)
    speaker, test = (isocore.read_lexicon(data.folder / "lexicons" / file) for file in files)
    words = np.random.default_rng(0).permutation(list(dict(speaker.pairs))).tolist()
    places = {word: place for place, word in enumerate(words)}
    pairs = sorted(speaker.pairs, key=lambda pair: places[pair[0]])
    train = isocore.Lexicon(tuple(pair for pair in pairs if places[pair[0]] < seed_words))
    seeds, answers = len(train.resolve(source, target).pairs), pairs[len(train) :]
    answers = answers[: max(count for count in range(len(answers)) if not weighed_answers(seeds, count))]
    given = documents(data, name) if texts else None
    draft = partial(isocore.dictionary, source, target, train=train, test=test, documents=given, words=1)
    return [draft(), draft(accepted=answers), draft(accepted=answers, whole=True)]


def run(data: Data) -> Iterator[Figure]:
    for name, (seeds, _), texts, _ in PAIRS:
        if name.startswith("small/"):
            with data.empty_workspace():
                yield from timed(data, name, data.folder / "lexicons" / seeds, documents(data, name) if texts else None)
    for seed_words in SEED_WORDS:
        with data.empty_workspace():
            drafts = [compared(data, name, files, texts, seed_words) for name, files, texts, _ in PAIRS]
        for title, same_way in zip(("before", "a quick refit", "a whole fit"), zip(*drafts, strict=True), strict=True):
            yield Figure(f"{seed_words:,} seed words, {title}: mean P@1", np.mean([own.p_at_1 for own in same_way]))
            hits = np.concatenate([own.evaluation.hits_from(0.8) for own in same_way])
            yield Figure(f"  right among the {len(hits):,} given 0.8 or more", hits.mean(), at_least=0.75)
        losses = [whole.p_at_1 - quick.p_at_1 for _, quick, whole in drafts]
        yield Figure("  the most that a quick refit loses", max(losses))
