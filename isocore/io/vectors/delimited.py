"""Tables of vectors as text: CSV, TSV with titles, and a matrix without words. Each becomes lines of GloVe's kind."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from isocore.io.streams import Stream
from isocore.io.tables import Row, csv_rows
from isocore.io.vectors.collector import Collector
from isocore.io.vectors.layout import LIST, NUMBER, Layout, is_numeric, layout_of, names_columns

Line = tuple[int, str]

_SAMPLED_LINES = 50
_NO_WORD = "Rows whose word is empty were skipped."


def as_words_and_numbers(stream: Stream, lines: Iterator[Line], rows: Collector) -> Iterator[Line]:
    """Return lines of a word and its numbers. Rows without words are named by their number."""
    sample = list(islice(lines, _SAMPLED_LINES))
    separator, lines = _separator([line for _, line in sample]), chain(sample, lines)
    if separator in " \t" and not LIST.search(sample[-1][1]):
        opening = [cells for _, cells in _cells(stream, sample, separator)]
        if not names_columns(opening[0], opening[-1]) and not all(NUMBER.fullmatch(cells[0]) for cells in opening):
            return lines
    table = _cells(stream, lines, separator)
    first = list(islice(table, _SAMPLED_LINES))
    above = []
    while len(first) > 1 and (names_columns(first[0][1], first[-1][1]) or not any(map(is_numeric, first[0][1]))):
        above.append(first.pop(0))
    width = len(first[0][1])
    fitting = [row for row in reversed(above) if len(row[1]) in (width, width - 1)]  # R has no title for row names
    header, titles = max(fitting, key=lambda row: len(set(row[1])), default=(0, []))
    rows.notes += [f"Line {header} names the columns, and was skipped."] * bool(titles)
    if skipped := [str(number) for number, _ in above if number != header]:
        rows.notes.append(f"Lines above the table that hold no number were skipped: {', '.join(skipped)}.")
    layout = layout_of(titles and ["", *titles][-width:], [cells for _, cells in first if len(cells) == width])
    if not layout.numbers:
        raise stream.fault("expected words with numbers, and found no column of numbers. Is this a vector file?", 1)
    rows.notes += layout.notes
    rows.unnamed = layout.word is None
    return _joined(stream, chain(first, table), layout, width, rows.notes)


def _separator(sample: Sequence[str]) -> str:
    """Return the one that parts the last lines into the most numbers."""
    lines = [LIST.sub("0", line)[:2_000] for line in sample if re.search(r"\d", line)][-5:]

    def numbers(mark: str) -> int:
        cells = (cell for line in lines for cell in next(csv.reader([line], delimiter=mark)))
        return sum(is_numeric(re.sub(r",(?=\d)", ".", cell.strip(" "))) for cell in cells)

    return max(" \t;,", key=numbers)


def _cells(stream: Stream, lines: Iterable[Line], separator: str) -> Iterator[Row]:
    """Split the lines, and make a decimal comma a point. Between blanks, a quotation mark is a word."""
    trimmed = ((number, line.rstrip(f" \t{separator}")) for number, line in lines)
    blanks = re.compile("\t" if separator == "\t" else "[ \t]+")
    plain = ((number, blanks.split(line.lstrip(" "))) for number, line in trimmed)
    for number, cells in plain if separator in " \t" else csv_rows(stream.name, trimmed, separator):
        if separator != " " and "," in "".join(cells[len(cells) // 2 :]):
            cells = [point if NUMBER.fullmatch(point := cell.replace(",", ".")) else cell for cell in cells]
        if any(cells):
            yield number, cells


def _joined(stream: Stream, table: Iterator[Row], layout: Layout, width: int, notes: list[str]) -> Iterator[Line]:
    for row, (number, cells) in enumerate(table):
        if len(cells) != width:
            raise stream.fault(
                f"expected {width:,} cells, found {len(cells):,}. The download may be cut short.", number
            )
        word = str(row) if layout.word is None else " ".join(cells[layout.word].split("\t"))
        numbers = [cells[column].strip().replace("\N{MINUS SIGN}", "-") or "(empty)" for column in layout.numbers]
        if listed := LIST.fullmatch(numbers[0]):
            numbers = listed[1].replace(",", " ").split()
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
