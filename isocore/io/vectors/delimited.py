"""Tables of vectors as text: CSV, TSV with titles, and a matrix without words. Each becomes lines of GloVe's kind."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile

from isocore.io.streams import Stream
from isocore.io.vectors.collector import Collector
from isocore.io.vectors.layout import NUMBER, Layout, layout_of, names_columns

Line = tuple[int, str]
Row = tuple[int, list[str]]

_SAMPLED_LINES = 50
_NO_WORD = "Rows whose word is empty were skipped."
_TWO_CELLS = r'(^|{0}) ?("?[-+\d.,eE]+\]?"? ?({0}|$) ?){{2}}'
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
    first = _without_preamble(list(islice(table, _SAMPLED_LINES)), rows.notes)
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
    return _joined(stream, chain(first, table), layout, width, rows.notes)


def _separator(sample: Sequence[str]) -> str:
    last = next((line for line in reversed(sample) if re.search(r"\d", line)), sample[-1])
    if _LIST.search(last):
        return next((mark for mark in "\t;," if mark in _LIST.sub("", last)), "\t")
    if last.count("\t") > 1:
        return "\t"
    if all(NUMBER.fullmatch(field.replace(",", ".", 1)) and field[-1] != "," for field in last.split()[-2:]):
        return " "
    return next((mark for mark in ";," if re.search(_TWO_CELLS.format(mark), last[:2000])), " ")


def _without_preamble(first: list[Row], notes: list[str]) -> list[Row]:
    """Of the opening rows that hold no number, keep only the one that looks most like the columns' names."""
    opening = list(takewhile(lambda row: not any(map(NUMBER.fullmatch, row[1])), first))
    if len(opening) == len(first):
        return first
    body = first[len(opening) :]
    fitting = [
        row for row in reversed(opening) if names_columns(row[1], [body[0][1]]) or len(opening) == 1 < len(row[1])
    ]
    kept = sorted(fitting, key=lambda row: -len(set(row[1])))[:1]
    if skipped := [str(row[0]) for row in opening if row not in kept]:
        notes.append(f"Lines above the table that hold no number were skipped: {', '.join(skipped)}.")
    return kept + body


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


def _joined(stream: Stream, table: Iterator[Row], layout: Layout, width: int, notes: list[str]) -> Iterator[Line]:
    for row, (number, cells) in enumerate(table):
        if len(cells) != width:
            raise stream.fault(
                f"expected {width:,} cells, found {len(cells):,}. The download may be cut short.", number
            )
        word = str(row) if layout.word is None else " ".join(cells[layout.word].split("\t"))
        numbers = [cells[column].strip().replace("\N{MINUS SIGN}", "-") or "(empty)" for column in layout.numbers]
        # Further on, the number of dimensions is known, and only a blank could make a fault pass for part of a word.
        for cell in numbers if row == 0 or " " in "".join(numbers) else ():
            if not NUMBER.fullmatch(cell):
                raise stream.fault(f'"{cell[:40]}" is not a number.', number)
        if word.strip():
            yield number, "\t".join([word, *numbers])
        elif row == 0:
            raise stream.fault("the row has no word.", number)
        elif _NO_WORD not in notes:
            notes.append(_NO_WORD)
