"""fastText's model file. A word's vector is the mean of its own row and its character n-grams' rows.

The file is streamed, where the fastText library would load all of it: a published model has 7 GB.
"""

import struct
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from isocore.core.arrays import Matrix
from isocore.core.progress import Progress, silent
from isocore.core.space import Space
from isocore.io import formats
from isocore.io.streams import Stream, codec, open_stream
from isocore.io.vectors.collector import Collector

_SENTENCE_END = "</s>"  # the one word without n-grams
_COMPARED_WORDS = 100
_BATCH_CELLS = 2**23


class _Header(NamedTuple):
    dimension: int
    buckets: int
    shortest: int
    longest: int
    entries: int
    vocabulary: int
    pruned: int

    @classmethod
    def read(cls, stream: Stream) -> "_Header":
        _, _, dimension, *_, buckets, shortest, longest, _, _ = _unpack(stream, "<14id", "the header")
        entries, vocabulary, _, _, pruned = _unpack(stream, "<3i2q", "the header")
        return cls(dimension, buckets, shortest, longest, entries, vocabulary, pruned)


def read(stream: Stream, rows: Collector, encoding: str) -> None:
    header = _Header.read(stream)
    rows.expect(header.dimension, header.vocabulary)
    words = _read_words(stream, header.entries, min(header.vocabulary, rows.max_words), encoding)
    _check_matrix(stream, header)
    if words:
        parts = [[row, *_ngram_rows(word, header)] for row, word in enumerate(words)]
        rows.add(words, _means(stream, header, parts, rows.progress))


def is_model_of(path: Path, space: Space) -> bool:
    """Say whether a file is a fastText model with a space's dimension and first words."""
    with open_stream(path) as stream:
        if formats.name_of(stream) != formats.FASTTEXT or (header := _Header.read(stream)).dimension != space.dimension:
            return False
        first = _read_words(stream, min(header.entries, _COMPARED_WORDS), _COMPARED_WORDS, "utf-8")
    return header.pruned < 0 and set(space.words[: _COMPARED_WORDS // 2]) <= set(first)


def vectors_of(path: Path, words: Sequence[str]) -> Matrix:
    """Return the vectors of any words, from their n-grams alone. A word with none gets zeros."""
    with open_stream(path) as stream:
        header = _Header.read(stream)
        _read_words(stream, header.entries, 0, "utf-8")
        _check_matrix(stream, header)
        return _means(stream, header, [_ngram_rows(word, header) for word in words], silent)


def _check_matrix(stream: Stream, header: _Header) -> None:
    if header.pruned >= 0 or _unpack(stream, "<?", "the header")[0]:
        raise stream.fault("this fastText model is quantised. Use its .bin or .vec file.")
    shape = header.vocabulary + header.buckets, header.dimension
    if _unpack(stream, "<2q", "the header") != shape or header.buckets < 0 or not 0 <= header.longest <= 100:
        raise stream.fault("the fastText model is damaged: its header does not fit its matrix.")


def _means(stream: Stream, header: _Header, parts: list[list[int]], progress: Progress) -> Matrix:
    """Return the mean of each list of the matrix's rows."""
    from scipy import sparse

    dimension, height = header.dimension, header.vocabulary + header.buckets
    sizes = np.array([len(part) for part in parts])
    columns, owners = np.fromiter(chain(*parts), np.intp), np.repeat(np.arange(len(parts)), sizes)
    order = np.argsort(columns)
    columns, owners = columns[order], owners[order]
    sums = np.zeros((len(parts), dimension), dtype=np.float32)
    step, end = _BATCH_CELLS // dimension, int(columns.max(initial=-1)) + 1
    for start in range(0, end, step):
        count = min(step, end - start)
        numbers = np.frombuffer(stream.exactly(4 * count * dimension, "the matrix"), dtype="<f4")
        here = slice(*np.searchsorted(columns, [start, start + count]))
        ones = np.ones(here.stop - here.start, dtype=np.float32)
        uses = sparse.csr_array((ones, (owners[here], columns[here] - start)), shape=(len(parts), count))
        sums += uses @ numbers.reshape(count, dimension)
        progress(start / height, f"Reading {stream.name}")
    sums /= np.maximum(sizes, 1)[:, None]
    return sums


def _unpack(stream: Stream, layout: str, what: str) -> tuple[Any, ...]:
    return struct.unpack(layout, stream.exactly(struct.calcsize(layout), what))


def _read_words(stream: Stream, entries: int, wanted: int, encoding: str) -> list[str]:
    """Read past the whole dictionary, which is sorted by frequency, and keep its first words."""
    words = []
    for entry in range(entries):
        spelling = stream.until(b"\0", "the vocabulary")
        stream.exactly(9, "the vocabulary")  # the count, and whether it is a word or a label
        if entry < wanted:
            words.append(spelling.decode(codec(encoding), "surrogateescape"))
    return words


def _ngram_rows(word: str, header: _Header) -> list[int]:
    from gensim.models.fasttext import ft_ngram_hashes

    if (
        word == _SENTENCE_END
        or not header.buckets
        or not header.longest
        or word != word.encode(errors="ignore").decode()
    ):
        return []
    buckets = ft_ngram_hashes(word, max(header.shortest, 1), header.longest, header.buckets)
    return [header.vocabulary + bucket for bucket in buckets]
