"""fastText (Bojanowski et al., 2017): word2vec in which a word is the mean of itself and its n-grams.

The fastText library trains a finished model. It cannot pause, as gensim's implementation and our own can.
"""

import contextlib
import json
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from isocore.core.arrays import Matrix, Values
from isocore.core.display.numbers import duration
from isocore.core.errors import InputError, IsocoreError
from isocore.core.limits import MAX_WORDS
from isocore.core.progress import Progress
from isocore.core.space import Space
from isocore.io.vectors import read_space
from isocore.training import word2vec
from isocore.training.algorithm import Algorithm, Run, Snapshot
from isocore.training.fasttext_steps import SubwordSteps
from isocore.training.loop import check_converging, diverged, learn
from isocore.training.models import FASTTEXT_FILE

_LIBRARY_SMOOTHING = 0.5
_POLL_SECONDS = 0.2
# A fault in the library ends its process, so it gets its own.
_LIBRARY_PROGRAM = """
import json, os, sys, threading, fasttext
threading.Thread(target=lambda: os.read(0, 1) or os._exit(1), daemon=True).start()  # ends when isocore is gone
options = json.loads(sys.argv[1])
fasttext.FastText.unsupervised_default["seed"] = options.pop("seed")  # the binding has no argument for it
fasttext.train_unsupervised(**options).save_model(sys.argv[2])
"""


class FastTextSettings(word2vec.Word2VecSettings):
    architecture: Literal["skipgram", "cbow"] = Field("skipgram", description="What predicts what.")
    min_n: int = Field(3, ge=1, le=20, description="The shortest character n-gram.")
    max_n: int = Field(6, ge=1, le=20, description="The longest character n-gram.")
    buckets: int = Field(200_000, ge=1, le=10_000_000, description="Rows into which the n-grams are hashed.")
    smoothing: float = Field(
        _LIBRARY_SMOOTHING, ge=0, le=1, description="Random words are drawn by their count to this power."
    )

    @model_validator(mode="after")
    def _ngrams_exist(self) -> Self:
        if self.min_n > self.max_n:
            raise ValueError("min_n cannot be above max_n")
        return self


def _by_gensim(run: Run, settings: FastTextSettings) -> Iterator[Snapshot]:
    from gensim.models.fasttext_inner import train_batch_any

    model = _untrained(run, settings)

    def train_batch(sentences: list[list[str]], rate: float) -> Callable[[], object]:
        return partial(train_batch_any, model, sentences, rate, *np.zeros((2, settings.dim), dtype=np.float32))

    return _learn(model, train_batch, run, settings)


def _by_numba(run: Run, settings: FastTextSettings) -> Iterator[Snapshot]:
    from gensim.models.fasttext import save_facebook_model

    model, file = _untrained(run, settings), run.corpus.path.with_name(FASTTEXT_FILE)
    for snapshot in _learn(model, SubwordSteps(model, run, settings), run, settings):
        if finished := snapshot.tokens not in run.stops:
            save_facebook_model(model, str(file))
        yield replace(snapshot, model_file=file if finished else None)


def _untrained(run: Run, settings: FastTextSettings) -> Any:
    from gensim.models import FastText

    ngrams = {"min_n": settings.min_n, "max_n": settings.max_n, "bucket": settings.buckets}
    model = FastText(sg=int(settings.architecture == "skipgram"), **ngrams, **settings.for_gensim(run.seed))
    word2vec.give_vocabulary(model, run.corpus)
    return model


def _learn(model: Any, train_batch: word2vec.TrainBatch, run: Run, settings: FastTextSettings) -> Iterator[Snapshot]:
    from scipy import sparse

    starts = np.cumsum([0, *map(len, model.wv.buckets_word)])
    ones = np.ones(starts[-1], dtype=np.float32)
    members = sparse.csr_array((ones, np.concatenate(model.wv.buckets_word), starts), (len(model.wv), settings.buckets))
    sizes = _input_rows(run, settings)

    def vectors() -> Matrix:
        return (model.wv.vectors_vocab + members @ model.wv.vectors_ngrams) / sizes[:, None]

    return learn(word2vec.GensimLearner(model, train_batch, vectors, run, settings, sizes), run, settings)


def _by_library(run: Run, settings: FastTextSettings) -> Iterator[Snapshot]:
    if settings.smoothing != _LIBRARY_SMOOTHING:
        raise InputError(
            f"The fastText library's smoothing is {_LIBRARY_SMOOTHING}. Leave it so, or use `engine='gensim'`."
        )
    model_file = run.corpus.path.with_name(FASTTEXT_FILE)
    _run_library(run, settings, model_file)
    trained = read_space(model_file, MAX_WORDS)
    # The output matrix ends the file.
    size = trained.vectors.size
    outputs = np.fromfile(model_file, "<f4", offset=model_file.stat().st_size - 4 * size).reshape(len(trained), -1)
    tokens = run.corpus.tokens * settings.epochs
    check_converging(outputs, tokens, settings.rate)
    rows = [trained.find(word) for word in run.corpus.words]  # which leaves out the library's own word "</s>"
    vectors = trained.vectors[np.array(rows)]
    examples = settings.examples(run.corpus, cbow=settings.architecture == "cbow")
    loss = examples.loss(vectors, outputs[np.array(rows)], _input_rows(run, settings))
    yield Snapshot(
        tokens, Space(run.corpus.words, vectors), loss, untrained=examples.untrained_loss, model_file=model_file
    )


def _run_library(run: Run, settings: FastTextSettings, model_file: Path) -> None:
    options: dict[str, Any] = {
        "input": run.corpus.path.name,
        "model": settings.architecture,
        "dim": settings.dim,
        "ws": settings.window,
        "epoch": settings.epochs,
        "lr": settings.rate,
        "minCount": settings.min_count,
        "neg": settings.negatives,
        "t": settings.subsample or 1.0,
        "minn": settings.min_n,
        "maxn": settings.max_n,
        "bucket": settings.buckets,
        "thread": settings.threads,
        "seed": run.seed,
        "label": " ",  # no token starts with a space, so none is taken for a label
    }
    command = [sys.executable, "-P", "-c", _LIBRARY_PROGRAM, json.dumps(options), model_file.name]
    log = model_file.with_name("fasttext.log")
    with (
        log.open("wb") as errors,
        subprocess.Popen(command, cwd=model_file.parent, stdin=subprocess.PIPE, stderr=errors) as process,
    ):
        try:
            _follow(process, log, run.corpus.path.stat().st_size * settings.epochs, run.progress)
        except BaseException:
            process.kill()
            raise
    last = "".join(log.read_text(encoding="latin-1").strip().splitlines()[-1:])
    if process.returncode and "NaN" in last:
        raise diverged(settings.rate)
    if process.returncode:
        raise IsocoreError(f"The fastText library stopped with code {process.returncode}: {last}")
    # The library does not notice a failed write.
    if model_file.stat().st_size < 4 * settings.dim * (settings.buckets + 2 * len(run.corpus.words)):
        raise IsocoreError("The fastText model could not be written whole. The disk may be full.")


def _follow(process: subprocess.Popen[bytes], log: Path, total_bytes: int, progress: Progress) -> None:
    """Report the library's progress until it ends.

    With one thread the library prints no progress, so that is told by how much of the text it has read.
    """
    began, before = time.monotonic(), None
    while process.poll() is None:
        printed, read = log.read_text(encoding="latin-1"), _bytes_read(process.pid)
        if before is None and "Number of words" in printed:  # it has counted them, and starts to train
            before = read
        shares = [float(percent) / 100 for percent in re.findall(r"Progress:\s*([\d.]+)%", printed[-500:])]
        share = max(0 if before is None else (read - before) / total_bytes, *shares, 0)
        progress(min(share, 1), f"Training with the fastText library, for {duration(time.monotonic() - began)} now")
        time.sleep(_POLL_SECONDS)


def _bytes_read(pid: int) -> int:
    import psutil

    with contextlib.suppress(AttributeError, psutil.Error):  # macOS does not count them
        counters = psutil.Process(pid).io_counters()
        return getattr(counters, "read_chars", counters.read_bytes)
    return 0


def _input_rows(run: Run, settings: FastTextSettings) -> Values:
    """Count each word's own row and its n-grams, which include the marks for its start and end."""
    lengths = np.array([len(word) + 2 for word in run.corpus.words])
    ngrams = np.maximum(lengths[:, None] - np.arange(settings.min_n, settings.max_n + 1) + 1, 0).sum(axis=1)
    return (1 + ngrams - 2 * (settings.min_n == 1)).astype(np.float32)


_PUBLISHED_BUCKETS = {"buckets": 2_000_000}

FASTTEXT = Algorithm(
    title="fastText",
    summary="Skip-gram or CBOW over character n-grams, so related spellings share what they learn.",
    model=FastTextSettings,
    presets={
        "quick": word2vec.QUICK_PREDICTIVE | {"buckets": 100_000},
        "small": word2vec.SMALL_CORPUS_PREDICTIVE | {"buckets": 100_000},
        "vulic": word2vec.VULIC_PREDICTIVE | _PUBLISHED_BUCKETS,
        "hartmann": {"dim": 300, "window": 5, "negatives": 5, "subsample": 1e-4} | _PUBLISHED_BUCKETS,
    },
    engines={"fasttext": _by_library, "gensim": _by_gensim, "numba": _by_numba},
    pausable=("gensim", "numba"),
    preferred={"small": "numba"},
    token_seconds=lambda window: 5e-6 * (window + 1) / 6,
)
