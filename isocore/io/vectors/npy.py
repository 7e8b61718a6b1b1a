"""Bare matrices, whose rows a second file names: .npy, safetensors, and .npz, which may hold the words too."""

import io
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from tokenize import TokenError

import numpy as np

from isocore.core.errors import InputError
from isocore.core.limits import MAX_MATRIX_BYTES
from isocore.core.settings import one_of
from isocore.io import formats
from isocore.io.models.tensors import open_tensors
from isocore.io.streams import Stream, open_stream
from isocore.io.vectors.collector import Collector
from isocore.io.vectors.labels import word_column

Header = tuple[tuple[int, ...], bool, np.dtype]
"""An array's shape, whether it is stored column by column, and its type."""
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
    transposed = take(height).reshape(dimension, height).T if by_column else None
    while count := min(rows.batch_size, height - rows.seen):
        band = slice(rows.seen, rows.seen + count)
        matrix = take(count).reshape(count, dimension) if transposed is None else transposed[band]
        rows.add(words[band], matrix.astype(np.promote_types(kind, np.float32)))


def read_tensor(path: Path, rows: Collector, labels: Labels, matrix: str | None) -> None:
    with open_tensors(path) as tensors:
        key = _choose(path.name, list(tensors.shapes), matrix)
        height, dimension = tensors.shapes[key]
        rows.expect(dimension, height)
        rows.frequency_ordered = False
        if count := min(height, rows.missing):
            rows.add(labels(height)[:count], tensors.rows(key, np.arange(count)))


def matrices_in(path: Path) -> list[str]:
    """Return the names of the matrices in an .npz or safetensors file, and of any other file none."""
    with open_stream(path) as stream:
        if (kind := formats.name_of(stream)) == formats.NPZ:
            return _matrices(_headers(stream))
    if kind != formats.SAFETENSORS:
        return []
    with open_tensors(path) as tensors:
        return list(tensors.shapes)


def read_archive(stream: Stream, rows: Collector, labels: Labels, matrix: str | None) -> None:
    """Read one of the archive's matrices, named by its array of text if it has one."""
    headers, opened = _headers(stream), partial(_member, stream, zipfile.ZipFile(stream.data))
    key = _choose(stream.name, _matrices(headers), matrix)
    lists = {member: kind for member, (shape, _, kind) in headers.items() if len(shape) == 1 and kind.kind in "OSU"}

    def own_words(count: int) -> Sequence[str]:
        member = list(lists)[word_column(list(lists)) or 0]
        if (kind := lists[member]).kind == "O":
            raise stream.fault("its words are Python objects, which are never unpickled. Save them with dtype=str.")
        if _read_header(inner := opened(member))[0] != (count,) or count * kind.itemsize > MAX_MATRIX_BYTES:
            raise stream.fault(f"{member} does not hold one word for each of the {count:,} rows.")
        words = np.frombuffer(inner.exactly(count * kind.itemsize, "the words"), dtype=kind).tolist()
        return [word.decode(rows.encoding, "surrogateescape") for word in words] if kind.kind == "S" else words

    read(opened(key), rows, own_words if lists else labels)


def _member(stream: Stream, archive: zipfile.ZipFile, name: str) -> Stream:
    return replace(stream, data=io.BufferedReader(archive.open(f"{name}.npy")))  # type: ignore[arg-type]


def _headers(stream: Stream) -> dict[str, Header]:
    archive = zipfile.ZipFile(stream.data)
    names = (member.removesuffix(".npy") for member in archive.namelist() if member.endswith(".npy"))
    return {name: _read_header(_member(stream, archive, name)) for name in names}


def _matrices(headers: dict[str, Header]) -> list[str]:
    return [name for name, (shape, _, kind) in headers.items() if len(shape) == 2 and kind.kind in "fiu"]


def _choose(file: str, matrices: list[str], matrix: str | None) -> str:
    if matrix is not None:
        return one_of(matrices, matrix, f"matrix in {file} called")
    if len(matrices) != 1:
        series = f": {', '.join(matrices[:6])}. They are a series: import it, or give it to compare" * bool(matrices)
        raise InputError(f"{file}: expected one matrix of numbers, found {len(matrices)}{series}.")
    return matrices[0]


def _read_header(stream: Stream) -> Header:
    try:
        first = np.lib.format.read_magic(stream.data) == (1, 0)
        return (np.lib.format.read_array_header_1_0 if first else np.lib.format.read_array_header_2_0)(stream.data)
    except (ValueError, TokenError, SyntaxError):
        raise stream.fault("the array's header is damaged.") from None
