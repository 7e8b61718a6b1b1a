"""Small spaces and corpora whose right answers are known."""

import os
import shutil
import socket
import time
from pathlib import Path

import numpy as np
import pytest

from isocore import Lexicon, Space

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests" / "fixtures"
AWKWARD_WORDS = ["</s>", "$x$", "![x](x.png)", "<b>b</b>", "=1+1", ":smile:", "a->b", "*a*", "&amp;", "%{x}", "`"]


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def clustered(words=400, dimension=12, seed=0):
    """Rows with clusters and unequal spread, as trained vectors have."""
    random = np.random.default_rng(seed)
    centres = random.standard_normal((max(words // 10, 1), dimension))
    rows = centres[random.integers(len(centres), size=words)] + 0.6 * random.standard_normal((words, dimension))
    return (rows * np.linspace(2, 0.6, dimension) + 0.3).astype(np.float32)


def rotation(dimension, seed=1):
    return np.linalg.qr(np.random.default_rng(seed).standard_normal((dimension, dimension)))[0].astype(np.float32)


def rotated_pair(words=400, dimension=12, noise=0.0, target_dimension=None):
    """Return a space, a rotated copy with other spellings, and the lexicon between them."""
    vectors = clustered(words, dimension)
    moved = vectors @ rotation(target_dimension or dimension)[:dimension]
    moved = moved + noise * np.random.default_rng(2).standard_normal(moved.shape)
    source = Space.from_array(vectors, [f"s{row}" for row in range(words)], name="left")
    target = Space.from_array(moved, [f"t{row}" for row in range(words)], name="right")
    return source, target, Lexicon(tuple(zip(source.words, target.words, strict=True)), "pairs")


def awkward_space(name="![n](n.png) <i>$n$"):
    """The awkward words lie together, so that they are each other's neighbours."""
    vectors = clustered(120, 8)
    vectors[: len(AWKWARD_WORDS)] = 5 + 0.2 * vectors[: len(AWKWARD_WORDS)]
    return Space.from_array(
        vectors, AWKWARD_WORDS + [f"<w{row}>" for row in range(120 - len(AWKWARD_WORDS))], name=name
    )


def write_vec(path, space):
    lines = [
        f"{word} {' '.join(map(repr, row.tolist()))}" for word, row in zip(space.words, space.vectors, strict=True)
    ]
    path.write_text(f"{len(space)} {space.dimension}\n" + "\n".join(lines) + "\n", encoding="utf-8")
    return path


def write_lexicon(path, pairs):
    path.write_text("".join(f"{source}\t{target}\n" for source, target in pairs), encoding="utf-8")
    return path


def write_corpus(path, sentences=4000, prefix="w", seed=0, words=200):
    """Words have fixed places in a cube, and a sentence draws its ten words from around one place."""
    places = np.random.default_rng(0).standard_normal((words, 5))
    closeness = np.exp(-np.square(places[:, None] - places).sum(axis=2) / 1.5) / np.arange(20, 20 + words)
    random = np.random.default_rng(seed)
    bounds = closeness.cumsum(axis=1) / closeness.sum(axis=1, keepdims=True)
    centres = random.integers(words, size=sentences)
    lines = (bounds[centre].searchsorted(random.random(10)).tolist() for centre in centres)
    path.write_text("".join(" ".join(f"{prefix}{word}" for word in line) + "\n" for line in lines), encoding="utf-8")
    return path


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return value


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def chromium_path():
    names = (os.environ.get("CHROMIUM", "chromium-headless-shell"), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None) or unavailable("Chromium is absent; CHROMIUM can name it")
