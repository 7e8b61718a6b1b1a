"""The files that give a vector to any word: fastText's model, and Subword SVD's parts of words."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from isocore.core.arrays import Matrix
from isocore.core.errors import InputError
from isocore.core.space import Space
from isocore.io.atomic import read_arrays
from isocore.io.vectors import fasttext_bin
from isocore.text.subwords import Subwords

FASTTEXT_FILE, SUBWORDS_FILE = "model.bin", "subwords.npz"
MODEL_FILES = FASTTEXT_FILE, SUBWORDS_FILE

_COMPARED_WORDS = 50


def write_subwords(subwords: Subwords, path: Path) -> None:
    """Save the parts' vectors, and the parts as one text with a line for each."""
    parts = np.frombuffer("\n".join(subwords.parts).encode(), np.uint8)
    with path.open("wb") as file:
        np.savez(file, parts=parts, vectors=subwords.vectors)


def read_subwords(path: Path) -> Subwords:
    try:
        arrays = read_arrays(path)
        return Subwords(tuple(arrays["parts"].tobytes().decode().split("\n")), arrays["vectors"])
    except (KeyError, ValueError):
        raise InputError(f"{path} is damaged. Train the space again.") from None


def is_model_of(path: Path, space: Space) -> bool:
    if path.name != SUBWORDS_FILE:
        return fasttext_bin.is_model_of(path, space)
    first = space.head(_COMPARED_WORDS)
    vectors = vectors_of(path, first.words)
    return vectors.shape == first.vectors.shape and np.allclose(vectors, first.vectors, atol=1e-3)


def vectors_of(path: Path, words: Sequence[str]) -> Matrix:
    """Return the vectors of any words. One of which no part is known gets zeros."""
    if path.name == SUBWORDS_FILE:
        return read_subwords(path).vectors_of(words)
    return fasttext_bin.vectors_of(path, words)
