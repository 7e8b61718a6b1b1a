"""fastText's model file. A word's vector is the mean of its own row and its character n-grams' rows.

The file is streamed, where the fastText library would load all of it: a published model has 7 GB.
"""

import struct
from typing import Any

import numpy as np

from isocore.io.streams import Stream, codec
from isocore.io.vectors.collector import Collector

_SENTENCE_END = "</s>"  # the one word without n-grams
_BATCH_CELLS = 2**23


def read(stream: Stream, rows: Collector, encoding: str) -> None:
    from scipy import sparse

    _, _, dimension, *_, buckets, shortest, longest, _, _ = _unpack(stream, "<14id", "the header")
    entries, vocabulary, _, _, pruned = _unpack(stream, "<3i2q", "the header")
    rows.expect(dimension, vocabulary)
    words = _read_words(stream, entries, min(vocabulary, rows.max_words), encoding)
    if pruned >= 0 or _unpack(stream, "<?", "the header")[0]:
        raise stream.fault("this fastText model is quantised. Use its .bin or .vec file.")
    height, width = _unpack(stream, "<2q", "the header")
    if (height, width) != (vocabulary + buckets, dimension) or buckets < 0 or not 0 <= longest <= 100:
        raise stream.fault("the fastText model is damaged: its header does not fit its matrix.")
    if not words:
        return

    parts = [[row, *_ngram_rows(word, shortest, longest, buckets, vocabulary)] for row, word in enumerate(words)]
    sizes = np.array([len(part) for part in parts])
    columns, owners = np.concatenate(parts), np.repeat(np.arange(len(words)), sizes)
    order = np.argsort(columns)
    columns, owners = columns[order], owners[order]
    sums = np.zeros((len(words), dimension), dtype=np.float32)
    step = _BATCH_CELLS // dimension
    for start in range(0, columns[-1] + 1, step):
        count = min(step, columns[-1] + 1 - start)
        numbers = np.frombuffer(stream.exactly(4 * count * dimension, "the matrix"), dtype="<f4")
        here = slice(*np.searchsorted(columns, [start, start + count]))
        ones = np.ones(here.stop - here.start, dtype=np.float32)
        uses = sparse.csr_array((ones, (owners[here], columns[here] - start)), shape=(len(words), count))
        sums += uses @ numbers.reshape(count, dimension)
        rows.progress(start / height, f"Reading {stream.name}")
    sums /= sizes[:, None]
    rows.add(words, sums)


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


def _ngram_rows(word: str, shortest: int, longest: int, buckets: int, vocabulary: int) -> list[int]:
    from gensim.models.fasttext import ft_ngram_hashes

    if word == _SENTENCE_END or not buckets or not longest or word != word.encode(errors="ignore").decode():
        return []
    return [vocabulary + bucket for bucket in ft_ngram_hashes(word, max(shortest, 1), longest, buckets)]
