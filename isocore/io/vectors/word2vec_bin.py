"""word2vec's binary format: a text header, then each word, a space, and its float32 numbers."""

import re

import numpy as np

from isocore.io.streams import Stream, codec
from isocore.io.vectors.collector import Collector

_HEADER = re.compile(rb"(\d{1,18}) (\d{1,18}) ?\r?\n")
_TEXT_ROW = re.compile(rb"[^\n]*([ \t][-+.\deE]+){2}[ \t\r]*(\n|$)")
_CONTROL = re.compile(rb"[\x00-\x08]")


def recognise(stream: Stream) -> bool:
    """Tell it from word2vec text, which has the same header and is often named .bin too."""
    opening = stream.opening()
    header = _HEADER.match(opening)
    if header is None or _TEXT_ROW.match(opening, header.end()):
        return False
    return stream.suffix == ".bin" or _CONTROL.search(opening) is not None


def read(stream: Stream, rows: Collector, encoding: str) -> None:
    promised, dimension = map(int, stream.data.readline().split())
    rows.expect(dimension, promised)
    while count := min(rows.batch_size, promised - rows.seen):
        words, numbers = [], []
        for row in range(rows.seen + 1, rows.seen + count + 1):
            # The original tool ends each row with a newline, and gensim does not.
            spelling = stream.until(b" ", f"row {row:,} of {promised:,}").lstrip(b"\n")
            try:
                words.append(spelling.decode(codec(encoding)))
            except UnicodeDecodeError:
                raise stream.undecodable(encoding, row + 1) from None
            numbers.append(stream.exactly(4 * dimension, f'the numbers of "{words[-1]}" (row {row:,})'))
        rows.add(words, np.frombuffer(b"".join(numbers), dtype="<f4").reshape(count, dimension))
