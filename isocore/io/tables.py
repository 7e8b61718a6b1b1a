"""Tables of text as people save them, and CSV that a spreadsheet cannot take for formulas."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from isocore.core.errors import InputError
from isocore.core.limits import MAX_LEXICON_LINES, MAX_TABLE_BYTES
from isocore.io import formats
from isocore.io.streams import Stream, open_stream

Row = tuple[int, list[str]]

_SAMPLE_LINES = 200
_TYPED_SEPARATORS = (" - ", " – ", " — ", " = ", " -> ", " → ", " :: ", " : ", " | ", ": ")
_COMMENT = re.compile(r"#+ +[^\s#]|#[!#-]|#\w+( \w+)?:")  # "#" alone and "#tag" can be words
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"'*[=+\-@\t\r]")  # with the apostrophes that it has already, so that one can be taken off


@dataclass(frozen=True)
class Table:
    """The rows that hold anything, each with its line number."""

    name: str
    rows: list[Row]
    loose_lines: frozenset[int] = frozenset()
    """The lines that were split at spaces, where a phrase cannot be told from two cells."""
    notes: tuple[str, ...] = ()
    titled: bool = False
    """Whether the first row is known to name the columns."""
    doubt: str = ""
    """Why the user must say which columns to read."""
    in_company: bool = False
    """Whether other sheets of its workbook hold anything."""

    def wide_rows(self) -> Iterator[Row]:
        """Yield the rows that have two or more filled cells."""
        return ((number, cells) for number, cells in self.rows if len(cells) - cells.count("") > 1)


def read_table(path: Path, encoding: str = "utf-8") -> Table:
    """Read the first sheet of a workbook that has a table, or separated text."""
    with open_stream(path) as stream:
        if formats.recognise(stream, [formats.WORKBOOK], "Save it as .xlsx or CSV UTF-8."):
            return next(iter(sheets(stream).values()))
        return text_table(stream, encoding)


def text_table(stream: Stream, encoding: str) -> Table:
    return split_lines(stream.name, within_limits(stream.name, stream.lines(encoding)))


def split_lines(name: str, lines: list[str]) -> Table:
    """Read text separated by tabs, semicolons, commas, dashes, colons or spaces."""
    separator = _separator([line.strip() for line in lines if line.strip() and not _COMMENT.match(line)])
    comments = _comments(lines, separator)
    notes = (f"Comments were skipped: {len(comments):,}, the first on line {min(comments)}.",) if comments else ()
    lines = ["" if number in comments else line for number, line in enumerate(lines, 1)]
    if separator in ";,":
        return _table(name, csv_rows(name, enumerate((line.strip(" ") for line in lines), 1), separator), notes)
    if separator not in " \t":
        return _table(name, enumerate((line.split(separator) for line in lines), 1), notes)
    # A line without a tab is a title if it comes before a table with tabs, and else was typed with spaces.
    rows = _tabbed_rows(name, lines) if separator == "\t" else enumerate((x.strip().split("\t") for x in lines), 1)
    start = next(number for number, line in enumerate(lines, 1) if "\t" in line.strip()) if separator == "\t" else 0
    found = dict(rows)
    loose = {number: _words(cells[0]) for number, cells in found.items() if len(cells) == 1 and number > start}
    return _table(name, (found | loose).items(), notes, frozenset(loose))


def sheets(stream: Stream) -> dict[str, Table]:
    """Return a workbook's sheets that have two columns or, if none has, all of them."""
    import openpyxl

    try:
        content = io.BytesIO(stream.data.read(MAX_TABLE_BYTES + 1))
        if sum(member.file_size for member in zipfile.ZipFile(content).infolist()) > MAX_TABLE_BYTES:
            raise too_large(stream.name)
        with closing(openpyxl.load_workbook(content, read_only=True, data_only=True)) as workbook:
            found = {sheet.title: _table(stream.name, _sheet_rows(sheet)) for sheet in workbook.worksheets}
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, LookupError, SyntaxError, TypeError, ValueError):
        raise stream.fault("the workbook is damaged. Save or download it again.") from None
    in_company = sum(bool(table.rows) for table in found.values()) > 1
    found = {title: replace(table, in_company=in_company) for title, table in found.items()}
    wide = {title: table for title, table in found.items() if any(table.wide_rows())}
    return wide or found or {"": Table(stream.name, [])}


def _table(name: str, rows: Iterable[Row], notes: tuple[str, ...] = (), loose: frozenset[int] = frozenset()) -> Table:
    stripped = (
        (number, list(map(str.strip if number in loose or "'" not in "".join(cells) else _unguarded, cells)))
        for number, cells in rows
    )
    return Table(name, [row for row in stripped if any(row[1])], loose, notes)


def _unguarded(cell: str) -> str:
    """Take off the apostrophe that ``to_csv``, or a person, put before what a spreadsheet would take for a formula."""
    return (cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell).strip()


def to_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Return CSV that Excel opens as UTF-8. Text that would be a formula gets a leading apostrophe."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in [header, *rows]
    )
    return buffer.getvalue().encode("utf-8-sig")


def to_xlsx(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Return a workbook in which text is text, whatever it starts with."""
    import openpyxl
    from openpyxl.cell.cell import WriteOnlyCell

    def text(value: str) -> Any:
        if value.isalpha():  # a cell of its own takes several times as long
            return value
        guard = "'" * (value.startswith("'") and bool(_FORMULA.match(value)))  # the reader takes one off
        cell = WriteOnlyCell(sheet, guard + fit_for_xml(value))
        cell.data_type = "s"
        return cell

    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    sheet.freeze_panes = "A2"
    for row in [header, *rows]:
        sheet.append([(text(value) if value else None) if isinstance(value, str) else value for value in row])
    workbook.save(buffer := io.BytesIO())
    return buffer.getvalue()


def fit_for_xml(text: str) -> str:
    return _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", text)


def within_limits(name: str, numbered: Iterable[tuple[int, str]]) -> list[str]:
    lines, size = [], 0
    for number, line in numbered:
        size += len(line)
        if number > MAX_LEXICON_LINES or size > MAX_TABLE_BYTES:
            raise too_large(name)
        lines.append(line)
    return lines


def too_large(name: str) -> InputError:
    return InputError(f"{name}: past the limit of {MAX_LEXICON_LINES:,} lines or {MAX_TABLE_BYTES >> 20} MB.")


def _comments(lines: list[str], separator: str) -> set[int]:
    """Return the numbers of the lines that start with # and are no rows, as "# of days,días" is."""
    row = re.compile(r"\t|^\S+ \S+$" if separator == " " else rf"^#+ .*(\t|{re.escape(separator)}\S)")
    opening = next((place for place, line in enumerate(lines) if line.strip() and not _COMMENT.match(line)), 0)
    titles = opening if separator == " " else 0  # above the pairs, "# Trees" is none
    marked = (place for place, line in enumerate(lines) if _COMMENT.match(line))
    return {place + 1 for place in marked if place < titles or not row.search(lines[place])}


def _separator(lines: list[str]) -> str:
    """Return the separator that half of the opening lines have, else a space."""
    sample = lines[:_SAMPLE_LINES]
    for mark in _TYPED_SEPARATORS:
        typed = re.compile(rf'[^\t;,"]*[^\s;,"{re.escape(mark.strip())}]{re.escape(mark)}[^\t]*\S')
        if 2 * sum(bool(typed.fullmatch(line)) for line in sample) > len(sample):
            return mark
    # In "dog perro,can" above "house casa", the commas list translations and do not separate the columns.
    two_words = all(re.fullmatch(r"[^\s;,]+ \S+", line) for line in sample)
    if two_words and any(not re.search("[;,]", line) for line in sample[1:]):
        return " "
    unquoted = [re.sub(r'"[^"\t]*"', "x", line) for line in sample]

    def share(pattern: str) -> float:
        return sum(bool(re.search(pattern, line)) for line in unquoted) / max(len(sample), 1)

    # In "; ;" the marks are words. In "casa,house; home" the one with a space after it is part of a gloss.
    shares = {mark: (share(f"[^{mark} ] *{mark}|{mark}[^{mark} ]"), share(f"{mark}(?! )")) for mark in "\t;,"}
    best = "\t" if shares["\t"][0] >= 0.5 else max(";,", key=shares.__getitem__)
    return best if shares[best][0] >= 0.5 else " "


def _tabbed_rows(name: str, lines: list[str]) -> Iterable[Row]:
    """Read cells as a spreadsheet quotes them or, if that would break or swallow rows, with no quoting at all."""
    with suppress(InputError):
        lone_marks_quoted = (re.sub(r'(?<![^\t])"(?![^\t])', '""""', line) if '"' in line else line for line in lines)
        rows = list(csv_rows(name, enumerate(lone_marks_quoted, 1), "\t"))
        if not any("\n" in cell and "\t" in cell for _, cells in rows for cell in cells):
            return [(number, [re.sub(r"\s*[\n\t]\s*", " ", cell) for cell in cells]) for number, cells in rows]
    return enumerate((line.split("\t") for line in lines), 1)


def _words(line: str) -> list[str]:
    return [word[1:-1] if re.fullmatch(r'"[^"]+"', word) else word for word in line.strip().split(" ") if word]


def csv_rows(name: str, lines: Iterable[tuple[int, str]], separator: str, *, strict: bool = True) -> Iterator[Row]:
    """Yield the rows of numbered lines, each with the number of the line on which it starts."""
    numbers: list[int] = []

    def texts() -> Iterator[str]:
        for number, line in lines:
            numbers.append(number)
            yield line + "\n"

    try:
        for cells in csv.reader(texts(), delimiter=separator, skipinitialspace=True, strict=strict):
            yield numbers[0], cells
            numbers.clear()
    except csv.Error:
        raise InputError(f"{name}, line {numbers[0]}: a quotation mark is not closed where its cell ends.") from None


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would cut the sheet short
    for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
        yield number, ["" if cell is None else str(cell) for cell in cells]
