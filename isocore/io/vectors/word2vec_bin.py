"""word2vec's binary format: a text header, then each word, a space, and its float32 numbers."""

import re

import numpy as np

from isocore.io.streams import Stream, codec
from isocore.io.vectors.collector import Collector

_HEADER = re.compile(rb"(\d{1,18}) (\d{1,18}) ?\r?\n")
_TEXT_ROW = re.compile(rb"[^\n]*([ \t][-+.]*\d[-+.\deE\0]*){2}[ \t\r\0]*(\n|$)")  # NULs in it are damage
_MORE_OF_A_PHRASE = re.compile(rb"([!-~]|[\xc2-\xf4][\x80-\xbf]{1,3}){1,40}( |\Z)")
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
            data = stream.exactly(4 * dimension, f"the numbers of row {row:,}")
            while _MORE_OF_A_PHRASE.match(data) and _is_garbage(data):
                rest, blank, data = data.partition(b" ")
                spelling += b" " + rest + (b"" if blank else stream.until(b" ", f"row {row:,}"))
                data += stream.exactly(4 * dimension - len(data), f"the numbers of row {row:,}")
            words.append(spelling.decode(codec(encoding), "surrogateescape"))
            numbers.append(data)
        rows.add(words, np.frombuffer(b"".join(numbers), dtype="<f4").reshape(count, dimension))


def _is_garbage(data: bytes) -> bool:
    """Say whether numbers have wild exponents, as they do when read from inside a phrase that gensim wrote."""
    sizes = np.abs(np.frombuffer(data, dtype="<f4"))
    return not np.all((sizes == 0) | ((sizes > 1e-17) & (sizes < 1e12)))
