"""Subword SVD on small texts, against fastText with the small preset of the second release."""

import lzma
import random
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

import isocore
from benchmarks.corpora import NOVELS, Text, frequent_pairs, texts
from benchmarks.data import Data
from benchmarks.figure import Figure
from benchmarks.process import run_isocore
from isocore import Lexicon, Space
from isocore.text.sampling import first_tokens

_COUNTING: dict[str, Any] = {"algorithm": "subword-svd"}
_EARLIER: dict[str, Any] = {"algorithm": "fasttext", "preset": "small", "dim": 50}


def run(data: Data) -> Iterator[Figure]:
    english, known = data.given("vectors/en"), texts(data.folder)
    for how in (_COUNTING, _EARLIER):  # the first run of each loads and compiles
        isocore.train(sample(data, known["novels es"], 20_000), **how)
    for size in (250_000, 1_000_000):
        measured = []
        for text in (known[f"novels {language}"] for language in NOVELS):
            lexicons, path = _thirds(frequent_pairs(text, english), english), sample(data, text, size)
            measured.append([_measure(english, path, lexicons, how) for how in (_COUNTING, _EARLIER)])
            yield _compared(f"{text}, {size:,} tokens", measured[-1])
        (score, seconds), (earlier, earlier_seconds) = np.mean(measured, axis=0)
        yield Figure("  the mean P@1, in times the preset's", score / earlier, at_least=1.8)
        yield Figure("  the CPU time, as a share", seconds / earlier_seconds, at_most=0.1 if size > 250_000 else None)
    for text in (known["literature hil"], known["help eu"]):
        seeds, test = map(isocore.read_lexicon, text.lists)
        yield _compared(str(text), [_measure(english, text.path, (seeds, test), how) for how in (_COUNTING, _EARLIER)])
    with data.empty_workspace():
        large = run_isocore(
            "train", sample(data, known["novels de"], 8_000_000), "--algorithm", "subword-svd", "--name", "large"
        )
    yield Figure("8M tokens of German, as a command: seconds", large.seconds, at_most=30)
    yield Figure("  peak MB", large.megabytes, at_most=1_000)


def sample(data: Data, text: Text, tokens: int) -> Path:
    """Write so many tokens of a tokenised corpus's shuffled sentences."""
    lines = lzma.decompress(text.path.read_bytes()).decode().splitlines()
    random.Random(0).shuffle(lines)
    path = data.scratch / f"{text.language}-{tokens}.txt"
    path.write_text("\n".join(map(" ".join, first_tokens(map(str.split, lines), tokens))), encoding="utf-8")
    return path


def _thirds(lexicon: Lexicon, english: Space) -> tuple[Lexicon, Lexicon]:
    """Test on every third English word. The seeds are the others, less those that share a test word's translation."""
    test = tuple(pair for pair in lexicon.pairs if not english.row_of(pair[0]) % 3)
    answers = {other for _, other in test}
    return Lexicon(tuple(pair for pair in lexicon.pairs if pair[1] not in answers)), Lexicon(test)


def _measure(english: Space, text: Path, lexicons: tuple[Lexicon, Lexicon], how: dict[str, Any]) -> tuple[float, float]:
    """Return P@1 on the fixed test by VecMap with CSLS, and the CPU seconds of training on one thread."""
    with threadpool_limits(1):
        started = time.process_time()
        space = isocore.train(text, **how).space
        seconds = time.process_time() - started
    result = isocore.align(english, space, train=lexicons[0], test=lexicons[1], method="vecmap", retrieval="csls")
    return result.p_at_1 * result.queries / len(lexicons[1].resolve(english, space).known_sources), seconds


def _compared(name: str, measured: list[tuple[float, float]]) -> Figure:
    (score, seconds), (earlier, earlier_seconds) = measured
    return Figure(f"{name}: {seconds:.1f} s; the preset {earlier:.3f} in {earlier_seconds:.0f} s", score)
