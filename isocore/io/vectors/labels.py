"""The names of a matrix's rows, from a file of their own."""

import pickletools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from isocore.core.errors import InputError
from isocore.core.limits import MAX_TABLE_BYTES, MAX_WORDS
from isocore.io.streams import Stream, codec, open_stream, unpacked_name

BARE_SUFFIXES = (".npy", ".npz", ".safetensors")
"""Of the files that hold matrices, and may lack words."""
_ENDINGS = (".labels.txt", ".txt", ".labels", ".vocab")
_PROJECTORS = ("metadata.tsv", "meta.tsv", "labels.tsv")
_WORD_TITLES = ("word", "words", "token", "label", "name", "text", "term", "key")
_LIST_OPCODES = re.compile(r"PROTO|FRAME|MARK|(EMPTY_)?LIST|APPENDS?|\w*PUT|MEMOIZE|STOP")
_QUOTED_BYTES = re.compile(rb"""^(a?|\(l)S['"](.*)['"]\n""", re.MULTILINE)


def find_labels(path: Path) -> Path | None:
    """Return the file of labels that lies beside a matrix, also as the Embedding Projector or HistWords names it."""
    stem = unpacked_name(path.name).stem
    projectors = _PROJECTORS if path.suffix.lower() == ".tsv" else ()
    renamed = (path.name.replace(stem, "metadata") for stem in ("tensor", "vectors") if projectors)
    shared = ["labels.txt"] if unpacked_name(path.name).suffix.lower() in BARE_SUFFIXES else projectors
    histwords = [stem.removesuffix("-w") + "-vocab.pkl"] if stem.endswith("-w") else []
    beside = map(path.with_name, (*(stem + ending for ending in _ENDINGS), *renamed, *histwords, *shared))
    return next((file for file in beside if file != path and file.is_file()), None)


def read_labels(path: Path, encoding: str, rows: int, matrix: str, *, more: bool = False) -> list[str]:
    """Read a label a line. If every line has several columns, a header may name the labels'; else they come first.

    With ``more``, the matrix goes on after the ``rows`` that were read.
    """
    lines = []
    with open_stream(path) as stream:
        pickled = stream.suffix == ".pkl"
        for number, line in enumerate(_pickled_words(stream, encoding), 1) if pickled else stream.lines(encoding):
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


def _pickled_words(stream: Stream, encoding: str) -> Iterator[str]:
    """Yield the strings of a pickled list, by walking its opcodes. Nothing is unpickled, so nothing can run."""

    def counted(quoted: re.Match[bytes]) -> bytes:
        word = quoted[2].decode("unicode_escape").encode("latin-1")
        return quoted[1] + b"T" + len(word).to_bytes(4, "little") + word

    data = stream.data.read(MAX_TABLE_BYTES)
    try:
        # pickletools takes protocol 0's strings of bytes for ASCII, so they are respelled as protocol 1's.
        for opcode, word, _ in pickletools.genops(_QUOTED_BYTES.sub(counted, data) if data[:2] == b"(l" else data):
            if opcode.name.endswith("BINSTRING"):
                yield str(word).encode("latin-1").decode(codec(encoding))
            elif "UNICODE" in opcode.name:
                yield str(word)
            elif not _LIST_OPCODES.fullmatch(opcode.name):
                raise ValueError(opcode.name)
    except UnicodeError:
        raise stream.undecodable(encoding) from None
    except ValueError:
        raise stream.fault(
            "this is damaged, or is no plain list of words, and isocore never unpickles a file. If you trust it, "
            "load it in Python and write its words, one on each line, to a file named as the matrix with .labels.txt."
        ) from None


def word_column(titles: Sequence[str]) -> int | None:
    lowered = [title.strip().lower() for title in titles]
    return next((lowered.index(title) for title in _WORD_TITLES if title in lowered), None)
