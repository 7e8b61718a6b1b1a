"""Tables of vectors as text: CSV, TSV with titles, and a matrix without words. Each becomes lines of GloVe's kind."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from isocore.io.streams import Stream
from isocore.io.vectors.collector import Collector
from isocore.io.vectors.layout import NUMBER, Layout, layout_of, names_columns

Line = tuple[int, str]
Row = tuple[int, list[str]]

_SAMPLED_LINES = 50
_ENDS_IN_CELLS = r'{0} ?"?[-+\d.,eE]+"? ?{0} ?"?[-+\d.,eE]+\]?"?[{0}\s]*$'
_LIST = re.compile(r"\[([-+\d.eE,\s]{3,})\]")


def as_words_and_numbers(stream: Stream, lines: Iterator[Line], rows: Collector) -> Iterator[Line]:
    """Return lines of a word and its numbers. Rows without words are named by their number."""
    sample = list(islice(lines, _SAMPLED_LINES))
    separator, lines = _separator([line for _, line in sample]), chain(sample, lines)
    if separator in " \t" and not any(_LIST.search(line) for _, line in sample):
        opening = [cells for _, cells in _cells(stream, sample, separator)]
        if not names_columns(opening[0], opening[1:]) and not all(NUMBER.fullmatch(cells[0]) for cells in opening):
            return lines
    table = _cells(stream, lines, separator)
    first = list(islice(table, _SAMPLED_LINES))
    titles: list[str] = []
    if len(first) > 1 and (names_columns(first[0][1], [cells for _, cells in first[1:]]) or _titles_a_list(sample)):
        number, titles = first.pop(0)
        rows.notes.append(f"Line {number} names the columns, and was skipped.")
    width = len(first[0][1])
    titles = [""] * (len(titles) == width - 1 > 0 and not _titles_a_list(sample)) + titles  # R has none for row names
    padded = [*titles, *["vector"] * (width - len(titles))] if titles else []
    layout = layout_of(padded, [cells for _, cells in first if len(cells) == width])
    if not layout.numbers:
        raise stream.fault("expected words with numbers, and found no column of numbers. Is this a vector file?", 1)
    rows.notes += layout.notes
    rows.unnamed = layout.word is None
    return _joined(stream, chain(first, table), layout, width)


def _separator(sample: Sequence[str]) -> str:
    last = sample[-1]
    if _LIST.search(last):
        return next((mark for mark in "\t;," if mark in _LIST.sub("", last)), "\t")
    if last.count("\t") > 1 or re.search(r"\d,\d+[ \t]-?\d+,\d", last):
        return "\t" if last.count("\t") > 1 else " "
    return next(
        (mark for mark in ";," if re.search(_ENDS_IN_CELLS.format(mark), last[-200:]) or _ends_in_word(last, mark)), " "
    )


def _ends_in_word(line: str, mark: str) -> bool:
    cells = line.split(mark, 3)
    return len(cells) > 2 and all(NUMBER.fullmatch(cell.strip().replace(",", ".")) for cell in cells[:2])


def _titles_a_list(sample: Sequence[Line]) -> bool:
    return not _LIST.search(sample[0][1]) and "[" not in sample[0][1] and bool(_LIST.search(sample[-1][1]))


def _cells(stream: Stream, lines: Iterable[Line], separator: str) -> Iterator[Row]:
    """Split the lines. A list in one cell becomes a cell for each number, and a decimal comma a point."""
    for number, cells in _split(stream, lines, separator):
        if any("[" in cell for cell in (*cells[:3], cells[-1])):
            parts = (
                found[1].replace(",", " ").split() if (found := _LIST.fullmatch(cell)) else [cell] for cell in cells
            )
            cells = [part for own in parts for part in own]
        elif separator in ";\t" and "," in cells[len(cells) // 2] + cells[-1]:
            cells = [point if NUMBER.fullmatch(point := cell.replace(",", ".")) else cell for cell in cells]
        if any(cells):
            yield number, cells


def _split(stream: Stream, lines: Iterable[Line], separator: str) -> Iterator[Row]:
    if separator in " \t":
        for number, line in lines:
            yield number, line.rstrip(" \t").split("\t") if separator == "\t" else re.split("[ \t]+", line.strip(" \t"))
        return
    number = 0

    def texts() -> Iterator[str]:
        nonlocal number
        for number, line in lines:  # noqa: B007
            yield line.rstrip(f" \t{separator}") + "\n"

    try:
        for cells in csv.reader(texts(), delimiter=separator, skipinitialspace=True, strict=True):
            if cells:
                yield number, cells
    except csv.Error:
        raise stream.fault("a quotation mark is not closed where its cell ends.", number) from None


def _joined(stream: Stream, table: Iterator[Row], layout: Layout, width: int) -> Iterator[Line]:
    for row, (number, cells) in enumerate(table):
        if len(cells) != width:
            raise stream.fault(
                f"expected {width:,} cells, found {len(cells):,}. The download may be cut short.", number
            )
        word = str(row) if layout.word is None else " ".join(cells[layout.word].split("\t"))
        yield number, "\t".join([word, *(cells[column] or "(empty)" for column in layout.numbers)])
