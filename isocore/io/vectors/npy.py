"""A NumPy array whose rows are named by the lines of a second file."""

from pathlib import Path
from tokenize import TokenError

import numpy as np

from isocore.core.errors import InputError
from isocore.core.limits import MAX_MATRIX_BYTES, MAX_WORDS
from isocore.io.streams import Stream, open_stream, unpacked_name
from isocore.io.vectors.collector import Collector

MAGIC = np.lib.format.MAGIC_PREFIX
_LABEL_ENDINGS = (".labels.txt", ".txt", ".labels", ".vocab")


def find_labels(path: Path) -> Path:
    stem = unpacked_name(path.name).stem
    for ending in _LABEL_ENDINGS:
        if (candidate := path.with_name(stem + ending)).is_file():
            return candidate
    raise InputError(
        f"{path.name}: an array needs a file of labels, one line for each row. Put {stem}.labels.txt beside it."
    )


def read(stream: Stream, rows: Collector, labels_path: Path, encoding: str) -> None:
    (height, dimension), by_column, kind = _read_header(stream)
    rows.expect(dimension, height)
    rows.frequency_ordered = False  # nothing says that sentences or items are sorted by frequency
    labels = _read_labels(labels_path, encoding)
    if len(labels) != height:
        raise InputError(f"{labels_path.name}: {len(labels):,} labels for the {height:,} rows of {stream.name}.")

    def take(count: int) -> np.ndarray:
        return np.frombuffer(stream.exactly(count * dimension * kind.itemsize, "the array"), dtype=kind)

    if by_column and height * dimension * kind.itemsize > MAX_MATRIX_BYTES:
        raise stream.fault("too large to read column by column. Save it with np.ascontiguousarray.")
    whole = take(height).reshape(dimension, height).T if by_column else None
    while count := min(rows.batch_size, height - rows.seen):
        band = slice(rows.seen, rows.seen + count)
        matrix = take(count).reshape(count, dimension) if whole is None else whole[band]
        rows.add(labels[band], matrix.astype(np.promote_types(kind, np.float32)))


def _read_header(stream: Stream) -> tuple[tuple[int, ...], bool, np.dtype]:
    try:
        first = np.lib.format.read_magic(stream.data) == (1, 0)
        reader = np.lib.format.read_array_header_1_0 if first else np.lib.format.read_array_header_2_0
        shape, by_column, kind = reader(stream.data)
    except (ValueError, TokenError):
        raise stream.fault("the array's header is damaged.") from None
    if kind.kind not in "fiu":
        raise stream.fault(f"the array holds {kind}, not numbers. Python objects are never unpickled.")
    if len(shape) != 2:
        raise stream.fault(f"expected one row for each label, found an array of shape {shape}.")
    return shape, by_column, kind


def _read_labels(path: Path, encoding: str) -> list[str]:
    labels = []
    with open_stream(path) as stream:
        for number, line in stream.lines(encoding):
            if number > MAX_WORDS:
                raise stream.fault(f"more than the limit of {MAX_WORDS:,} labels.")
            labels.append(line.strip(" \t"))
        while labels and not labels[-1]:
            labels.pop()
        if "" in labels:
            raise stream.fault("a label is empty, so the rest may not fit their rows.", labels.index("") + 1)
    return labels
