"""Vector files: one module for each format, behind ``read_space``."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from isocore.core.errors import InputError as InputError
from isocore.core.limits import DEFAULT_MAX_WORDS, check_max_words
from isocore.core.limits import MAX_WORDS as MAX_WORDS
from isocore.core.progress import Progress, silent
from isocore.core.space import Space
from isocore.io import formats
from isocore.io.models import is_model, read_model
from isocore.io.streams import Stream, open_stream, unpacked_name
from isocore.io.vectors import fasttext_bin, npy, parquet, text, word2vec_bin
from isocore.io.vectors.collector import Collector
from isocore.io.vectors.labels import find_labels, read_labels


def read_space(
    path: str | os.PathLike[str],
    max_words: int = DEFAULT_MAX_WORDS,
    *,
    encoding: str = "utf-8",
    labels: str | os.PathLike[str] | None = None,
    matrix: str | None = None,
    progress: Progress = silent,
) -> Space:
    """Read a vector file or a model's folder. ``isocore.read_space`` has the details."""
    check_max_words(max_words)
    path = Path(path)
    if is_model(folder := path.parent if path.name == "model.safetensors" and not labels else path):
        return read_model(folder, max_words)
    labels_file, stem = Path(labels) if labels else find_labels(path), unpacked_name(path.name).stem
    asked: list[int] = []

    def names(count: int) -> list[str]:
        if labels_file is None and matrix:  # the layers of one input pair up row by row
            rows.unnamed = True
            return list(map(str, range(count)))
        if labels_file is None:
            raise stream.fault(
                f"an array needs a file of labels, one line for each row. Put {stem}.labels.txt beside it."
            )
        asked.append(count)
        return read_labels(labels_file, encoding, count, path.name)

    with open_stream(path) as stream:
        rows = Collector(stream, max_words, progress, encoding)
        _read(path, stream, rows, names, matrix)
        space = rows.space(stem)
    if rows.unnamed and labels_file:
        return _named(space, read_labels(labels_file, encoding, len(space), path.name, more=not rows.missing))
    if rows.unnamed:
        note = f"The rows have no words, so they are named 0, 1, 2, …. To name them, put {stem}.labels.txt beside it."
        return replace(space, frequency_ordered=False, notes=(*space.notes, note))
    if labels and not asked:
        raise stream.fault("labels go with a matrix alone, and this file has its own words.")
    return space


def _read(path: Path, stream: Stream, rows: Collector, labels: npy.Labels, matrix: str | None) -> None:
    if word2vec_bin.recognise(stream):
        return word2vec_bin.read(stream, rows, rows.encoding)
    readers: dict[str | None, Callable[[], None]] = {
        formats.NPY: partial(npy.read, stream, rows, labels),
        formats.NPZ: partial(npy.read_archive, stream, rows, labels, matrix),
        formats.SAFETENSORS: partial(npy.read_tensor, path, rows, labels, matrix),
        formats.PARQUET: partial(parquet.read, stream, rows),
        formats.FASTTEXT: partial(fasttext_bin.read, stream, rows, rows.encoding),
    }
    kind = formats.recognise(stream, [*filter(None, readers)], "Export the vectors as text, CSV, Parquet or .npy.")
    return readers.get(kind, partial(text.read, stream, rows, rows.encoding))()


def _named(space: Space, labels: list[str]) -> Space:
    first: dict[str, int] = {}
    for row, label in enumerate(labels[: len(space)]):
        first.setdefault(label, row)
    notes = (
        *space.notes,
        *[f"Repeated labels: first kept, {len(space) - len(first):,} dropped."] * (len(first) < len(space)),
    )
    return replace(
        space, words=tuple(first), vectors=space.vectors[list(first.values())], frequency_ordered=False, notes=notes
    )
