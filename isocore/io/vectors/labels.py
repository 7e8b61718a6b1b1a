"""The names of a matrix's rows, from a file of their own."""

from collections.abc import Sequence
from pathlib import Path

from isocore.core.errors import InputError
from isocore.core.limits import MAX_WORDS
from isocore.io.streams import open_stream, unpacked_name

BARE_SUFFIXES = (".npy", ".npz", ".safetensors")
"""Of the files that hold matrices, and may lack words."""
_ENDINGS = (".labels.txt", ".txt", ".labels", ".vocab")
_PROJECTORS = ("metadata.tsv", "meta.tsv", "labels.tsv")
_WORD_TITLES = ("word", "words", "token", "label", "name", "text", "term", "key")


def find_labels(path: Path) -> Path | None:
    """Return the file of labels that lies beside a matrix, also as the Embedding Projector names it."""
    stem = unpacked_name(path.name).stem
    projectors = _PROJECTORS if path.suffix.lower() == ".tsv" else ()
    renamed = (path.name.replace(own, "metadata") for own in ("tensor", "vectors") if projectors)
    shared = ["labels.txt"] if unpacked_name(path.name).suffix.lower() in BARE_SUFFIXES else projectors
    beside = (path.with_name(name) for name in (*(stem + ending for ending in _ENDINGS), *renamed, *shared))
    return next((file for file in beside if file != path and file.is_file()), None)


def read_labels(path: Path, encoding: str, rows: int, matrix: str, *, more: bool = False) -> list[str]:
    """Read a label a line. If every line has several columns, a header may name the labels'; else they come first.

    With ``more``, the matrix goes on after the ``rows`` that were read.
    """
    lines = []
    with open_stream(path) as stream:
        for number, line in stream.lines(encoding):
            if number > MAX_WORDS:
                raise stream.fault(f"more than the limit of {MAX_WORDS:,} labels.")
            lines.append(line.strip(" \t"))
        while lines and not lines[-1]:
            lines.pop()
        if "" in lines:
            raise stream.fault("a label is empty, so the rest may not fit their rows.", lines.index("") + 1)
    table = [line.split("\t") for line in lines] if all("\t" in line for line in lines) else [[line] for line in lines]
    column = 0
    titled = bool(table) and word_column(table[0]) is not None
    if (len(table) == rows + 1 and (titled or len(table[0]) > 1) and not more) or (
        more and titled and len(table[0]) > 1
    ):
        column = word_column(table.pop(0)) or 0
    if len(table) < rows or (len(table) > rows and not more):
        raise InputError(f"{path.name}: {len(table):,} labels for the {rows:,} rows of {matrix}.")
    return [cells[min(column, len(cells) - 1)] for cells in table]


def word_column(titles: Sequence[str]) -> int | None:
    lowered = [title.strip().lower() for title in titles]
    return next((lowered.index(title) for title in _WORD_TITLES if title in lowered), None)
