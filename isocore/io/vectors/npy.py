"""NumPy's files: an array whose rows are named by a second file, or an archive that may hold the words too."""

import io
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from tokenize import TokenError

import numpy as np

from isocore.core.limits import MAX_MATRIX_BYTES
from isocore.io.streams import Stream
from isocore.io.vectors.collector import Collector
from isocore.io.vectors.labels import word_column

Labels = Callable[[int], Sequence[str]]
"""Gives the names of so many rows."""


def read(stream: Stream, rows: Collector, labels: Labels) -> None:
    shape, by_column, kind = _read_header(stream)
    if kind.kind not in "fiu":
        raise stream.fault(f"the array holds {kind}, not numbers. Python objects are never unpickled.")
    if len(shape) != 2:
        raise stream.fault(f"expected one row for each label, found an array of shape {shape}.")
    height, dimension = shape
    rows.expect(dimension, height)
    rows.frequency_ordered = False  # nothing says that sentences or items are sorted by frequency
    words = labels(height)

    def take(count: int) -> np.ndarray:
        return np.frombuffer(stream.exactly(count * dimension * kind.itemsize, "the array"), dtype=kind)

    if by_column and height * dimension * kind.itemsize > MAX_MATRIX_BYTES:
        raise stream.fault("too large to read column by column. Save it with np.ascontiguousarray.")
    whole = take(height).reshape(dimension, height).T if by_column else None
    while count := min(rows.batch_size, height - rows.seen):
        band = slice(rows.seen, rows.seen + count)
        matrix = take(count).reshape(count, dimension) if whole is None else whole[band]
        rows.add(words[band], matrix.astype(np.promote_types(kind, np.float32)))


def read_archive(stream: Stream, rows: Collector, labels: Labels) -> None:
    """Read the archive's one matrix, named by its array of text if it has one."""
    archive = zipfile.ZipFile(stream.data)

    def opened(member: str) -> Stream:
        return replace(stream, data=io.BufferedReader(archive.open(member)))  # type: ignore[arg-type]

    headers = {member: _read_header(opened(member)) for member in archive.namelist() if member.endswith(".npy")}
    matrices = [member for member, (shape, _, kind) in headers.items() if len(shape) == 2 and kind.kind in "fiu"]
    lists = {member: kind for member, (shape, _, kind) in headers.items() if len(shape) == 1 and kind.kind in "OSU"}
    if len(matrices) != 1:
        found = ", ".join(member.removesuffix(".npy") for member in list(headers)[:6])
        raise stream.fault(f"expected one matrix of numbers, found {len(matrices)} among: {found}.")

    def own_words(count: int) -> Sequence[str]:
        member = list(lists)[word_column([name.removesuffix(".npy") for name in lists]) or 0]
        if (kind := lists[member]).kind == "O":
            raise stream.fault("its words are Python objects, which are never unpickled. Save them with dtype=str.")
        if _read_header(inner := opened(member))[0] != (count,) or count * kind.itemsize > MAX_MATRIX_BYTES:
            raise stream.fault(f"{member.removesuffix('.npy')} does not hold one word for each of the {count:,} rows.")
        words = np.frombuffer(inner.exactly(count * kind.itemsize, "the words"), dtype=kind).tolist()
        return [word.decode(rows.encoding, "surrogateescape") for word in words] if kind.kind == "S" else words

    read(opened(matrices[0]), rows, own_words if lists else labels)


def _read_header(stream: Stream) -> tuple[tuple[int, ...], bool, np.dtype]:
    try:
        first = np.lib.format.read_magic(stream.data) == (1, 0)
        return (np.lib.format.read_array_header_1_0 if first else np.lib.format.read_array_header_2_0)(stream.data)
    except (ValueError, TokenError, SyntaxError):
        raise stream.fault("the array's header is damaged.") from None
