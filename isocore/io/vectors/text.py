"""A word and its numbers on each line: word2vec and fastText (with a header), GloVe (without)."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, count, islice, takewhile
from pathlib import Path

import numpy as np

from isocore.core.arrays import Matrix
from isocore.io.atomic import aside
from isocore.io.streams import Stream
from isocore.io.vectors import delimited
from isocore.io.vectors.collector import Collector
from isocore.io.vectors.layout import NUMBER

_THREADS = 3
_HEADER = re.compile(r"\s*(\d{1,18})\s+(\d{1,18})\s*", re.ASCII)
# Only these two separate fields. A no-break space or a line separator can be a word, or part of one.
_BLANKS = re.compile(r"[ \t]+")
_OTHER_FORMATS = {
    re.compile(r"\d+:[-+.\de]+$"): "index:value pairs are a sparse format. Export dense vectors.",
    re.compile(r"[ \t]-?\d+,\d+(e[-+]?\d+)?$"): "the numbers have decimal commas. Write them with points.",
    re.compile(r'\d"?[,;] ?"?[-.\d]'): "this line separates numbers by commas or semicolons, and others do not.",
}


def read(stream: Stream, rows: Collector, encoding: str) -> None:
    lines: Iterator[tuple[int, str]] = (line for line in stream.lines(encoding, cut_words=True) if line[1].strip(" \t"))
    if (first := next(lines, None)) is None:
        return
    if header := _HEADER.fullmatch(first[1]):
        dimension = int(header[2])
        rows.expect(dimension, int(header[1]))
    else:
        first = next(lines := delimited.as_words_and_numbers(stream, chain([first], lines), rows))
        dimension = _count_numbers(_fields(first[1]))
        if dimension == 0:
            raise stream.fault(_other_format(first[1]) or _no_numbers(first[1]), first[0])
        rows.expect(dimension, None)
        lines = chain([first], lines)

    # Threads convert the numbers of earlier batches while later ones are read. None is read that may not be needed.
    with ThreadPoolExecutor(_THREADS) as pool:
        ahead: deque[tuple[list[tuple[int, str]], Future[tuple[list[str], Matrix] | None]]] = deque()
        while True:
            wanted = min(rows.batch_size, rows.missing - sum(len(batch) for batch, _ in ahead))
            if len(ahead) <= _THREADS and (batch := list(islice(lines, wanted))):
                ahead.append((batch, pool.submit(_parse_plain, batch, dimension)))
            elif ahead:
                batch, parsed = ahead.popleft()
                words, matrix = parsed.result() or _parse_carefully(stream, batch, dimension)
                rows.add(words, matrix, [number for number, _ in batch])
            else:
                return


def encode(words: Sequence[str], vectors: Matrix) -> Iterator[bytes]:
    """Yield the lines of word2vec text."""
    yield f"{len(words)} {vectors.shape[1]}\n".encode()
    template = "%s" + " %.7g" * vectors.shape[1] + "\n"
    for word, row in zip(_without_blanks(words), vectors, strict=True):
        yield (template % (word, *row.tolist())).encode()


def _without_blanks(words: Sequence[str]) -> Iterator[str]:
    """Yield the words with "_" for each blank, or with as many as keep a word apart from the others."""
    taken = set(words)
    for word in words:
        if len(parts := re.split(r"[ \t\r\n]", word)) > 1:
            word = next(joined for times in count(1) if (joined := ("_" * times).join(parts)) not in taken)
            taken.add(word)
        yield word


def write(path: Path, words: Sequence[str], vectors: Matrix) -> None:
    with aside(path) as draft, draft.open("wb") as file:
        file.writelines(encode(words, vectors))


def _parse_plain(batch: list[tuple[int, str]], dimension: int) -> tuple[list[str], Matrix] | None:
    """Parse in bulk, if every line is one word and the right count of numbers.

    Arrow converts numbers four times as fast as ``np.loadtxt``. Its arrays are built from and read as
    buffers, because its friendlier conversions import pandas.
    """
    import pyarrow as pa
    from pyarrow import compute

    separator = "\t" if "\t" in batch[0][1].rstrip() else " "
    words, _, rests = zip(*(line.partition(separator) for _, line in batch), strict=True)
    numbers = [rest.strip().encode() for rest in rests]
    offsets = np.cumsum([0, *map(len, numbers)], dtype=np.int64)
    lines = pa.LargeStringArray.from_buffers(len(batch), pa.py_buffer(offsets), pa.py_buffer(b"".join(numbers)))
    fields = compute.ascii_split_whitespace(lines)
    if not all(words) or np.any(np.diff(np.from_dlpack(fields.offsets)) != dimension):
        return None
    try:
        values = fields.values.cast(pa.float32())
    except pa.ArrowInvalid:
        return None
    matrix = np.asarray(np.from_dlpack(values), dtype=np.float32).reshape(len(batch), dimension)
    return [word.strip(" ") for word in words], matrix


def _parse_carefully(stream: Stream, batch: list[tuple[int, str]], dimension: int) -> tuple[list[str], Matrix]:
    """Parse line by line, which allows spaces inside a word and finds the line at fault."""
    words, numbers = [], []
    for number, line in batch:
        if len(fields := _fields(line)) == dimension and line[0] in " \t" and NUMBER.fullmatch(fields[0]):
            fields = ["", *fields]  # the word is a blank
        if _count_numbers(fields) != dimension:
            raise stream.fault(_other_format(line) or _miscount(fields, dimension), number)
        words.append(" ".join(fields[:-dimension]))
        numbers.append(fields[-dimension:])
    return words, np.array(numbers, dtype=np.float64)


def _fields(line: str) -> list[str]:
    word, tab, rest = line.strip(" \t").partition("\t")
    return [word.rstrip(" "), *_BLANKS.split(rest.lstrip(" \t"))] if tab else _BLANKS.split(word)


def _count_numbers(fields: list[str]) -> int:
    """Count the numbers that end the line. The first field is the word, whatever it looks like."""
    return len(list(takewhile(NUMBER.fullmatch, reversed(fields[1:]))))


def _miscount(fields: list[str], dimension: int) -> str:
    word, found = fields[0][:60], _count_numbers(fields)
    if found > dimension:
        return f'too many numbers: expected {dimension} after "{word}", found {found}.'
    if len(fields) > dimension:
        return f'"{fields[-found - 1][:60]}", among the numbers of "{word}", is not a number.'
    return (
        f'too few numbers: expected {dimension} after "{word}", found {len(fields) - 1}. The download may be cut short.'
    )


def _other_format(line: str) -> str | None:
    return next((cause for pattern, cause in _OTHER_FORMATS.items() if pattern.search(line[-80:])), None)


def _no_numbers(line: str) -> str:
    return f'expected a word followed by numbers, found "{line[:60]}". Is this a vector file?'
