"""Tables of text as people save them, and CSV that a spreadsheet cannot take for formulas."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from isocore.core.errors import InputError
from isocore.core.limits import MAX_LEXICON_LINES, MAX_TABLE_BYTES
from isocore.io import formats
from isocore.io.streams import Stream, open_stream

_SAMPLE_LINES = 200
_LINES_IN_A_CELL = 20
_TYPED_SEPARATORS = (" - ", " – ", " — ", " = ", " -> ", " → ", " :: ", " : ", " | ", ": ")
# "#" alone and "#tag" can be words. What opens a line of a table does so only before its separator.
_COMMENT = re.compile(r"(#+|//|%) +(?![#/%]\s*$)[^\s,;].*|#[!#-].*|#\w+( \w+)?:\S*")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"'*[=+\-@\t\r]")  # with the apostrophes that it has already, so that one can be taken off


@dataclass(frozen=True)
class Table:
    """The rows that hold anything, each with its line number."""

    name: str
    rows: list[tuple[int, list[str]]]
    loose_lines: frozenset[int] = frozenset()
    """The lines that were split at spaces, where a phrase cannot be told from two cells."""
    notes: tuple[str, ...] = ()
    titled: bool = False
    """Whether the first row is known to name the columns."""


def read_table(path: Path, encoding: str = "utf-8") -> Table:
    """Read the first sheet of a workbook that has a table, or separated text."""
    with open_stream(path) as stream:
        if formats.recognise(stream, [formats.WORKBOOK], "Save it as .xlsx or CSV UTF-8."):
            return next(iter(sheets(stream).values()))
        return text_table(stream, encoding)


def text_table(stream: Stream, encoding: str) -> Table:
    """Read text separated by tabs, semicolons, commas, dashes, colons or spaces."""
    lines, notes = _without_comments(_read_lines(stream, encoding))
    separator = _separator(lines)
    if separator in (";", ","):
        table = _table(stream.name, _csv_rows(stream.name, lines, separator))
    elif separator == "\t":
        table = _table(stream.name, *_tabbed_rows(_join_quoted_breaks(lines)))
    elif separator != " ":
        table = _table(stream.name, enumerate((line.split(separator) for line in lines), 1))
    else:
        rows = ((number, _split(line.strip())) for number, line in enumerate(lines, 1))
        loose = frozenset(number for number, line in enumerate(lines, 1) if "\t" not in line.strip())
        table = _table(stream.name, rows, loose)
    return replace(table, notes=notes)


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
    wide = {title: own for title, own in found.items() if any(sum(map(bool, cells)) > 1 for _, cells in own.rows)}
    return wide or found or {"": Table(stream.name, [])}


def _table(name: str, rows: Iterable[tuple[int, list[str]]], loose: frozenset[int] = frozenset()) -> Table:
    stripped = (
        (number, list(map(str.strip if number in loose or "'" not in "".join(cells) else _unguarded, cells)))
        for number, cells in rows
    )
    return Table(name, [row for row in stripped if any(row[1])], loose)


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
        guard = "'" * (value.startswith("'") and bool(_FORMULA.match(value)))  # the reader takes one off
        cell = WriteOnlyCell(sheet, guard + _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", value))
        cell.data_type = "s"
        return cell

    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    sheet.freeze_panes = "A2"
    for row in [header, *rows]:
        sheet.append([text(value) if isinstance(value, str) else value for value in row])
    workbook.save(buffer := io.BytesIO())
    return buffer.getvalue()


def _read_lines(stream: Stream, encoding: str) -> list[str]:
    lines, size = [], 0
    for number, line in stream.lines(encoding):
        size += len(line)
        if number > MAX_LEXICON_LINES or size > MAX_TABLE_BYTES:
            raise too_large(stream.name)
        lines.append(line)
    return lines


def too_large(name: str) -> InputError:
    return InputError(f"{name}: past the limit of {MAX_LEXICON_LINES:,} lines or {MAX_TABLE_BYTES >> 20} MB.")


def _without_comments(lines: list[str]) -> tuple[list[str], tuple[str, ...]]:
    """Blank the comments. Further down than the opening ones, a comment has more than one word."""
    opening = next((place for place, line in enumerate(lines) if line.strip() and not _COMMENT.fullmatch(line)), 0)
    found = {
        place
        for place, line in enumerate(lines)
        if _COMMENT.fullmatch(line) and (place < opening or (len(line.split()) > 2 and "\t" not in line))
    }
    note = f"Comments were skipped: {len(found):,}, the first on line {min(found, default=0) + 1}."
    return ["" if place in found else line for place, line in enumerate(lines)], (note,) * bool(found)


def _separator(lines: list[str]) -> str:
    """Return the first separator that half of the opening lines have, else a space."""
    sample = [line.strip() for line in lines if line.strip()][:_SAMPLE_LINES]
    for mark in _TYPED_SEPARATORS:
        typed = re.compile(rf'[^\t;,"]*[^\s;,"{re.escape(mark.strip())}]{re.escape(mark)}[^\t]*\S')
        if sample and 2 * sum(bool(typed.fullmatch(line)) for line in sample) > len(sample):
            return mark
    # In "dog perro,can" above "house casa", the commas list translations and do not separate the columns.
    two_words = all(re.fullmatch(r"[^\s;,]+ \S+", line) for line in sample)
    if two_words and any(not re.search("[;,]", line) for line in sample[1:]):
        return " "
    unquoted = [re.sub(r'"[^"\t]*"', "x", line) for line in sample]
    for separator in "\t;,":
        # In "; ;" or ", ," the marks are the words, and a space is what separates them.
        between_cells = re.compile(rf"[^{separator} ] *{separator}|{separator}[^{separator} ]")
        if 2 * sum(1 for line in unquoted if between_cells.search(line)) >= max(len(sample), 1):
            return separator
    return " "


def _join_quoted_breaks(lines: list[str]) -> list[str]:
    """A spreadsheet quotes a cell that has line breaks. Put its row on one line, and leave the others blank."""
    joined = list(lines)
    for start in reversed([place for place, line in enumerate(lines) if re.search(r'(^|\t)"([^"\t]|"")+$', line)]):
        following = "\n".join(joined[start + 1 : start + 1 + _LINES_IN_A_CELL])
        if rest := re.match(r'([^"\t]|"")+"(\t.*|$)', following, re.MULTILINE):
            parts = rest[0].split("\n")
            joined[start : start + 1 + len(parts)] = [" ".join([joined[start], *parts]), *[""] * len(parts)]
    return joined


def _tabbed_rows(lines: list[str]) -> tuple[list[tuple[int, list[str]]], frozenset[int]]:
    """A line without a tab is a title if it comes before the table, and else was typed with a space."""
    first = next(number for number, line in enumerate(lines, 1) if "\t" in line.strip())
    rows = [(number, _split(line) if number >= first else [line]) for number, line in enumerate(lines, 1)]
    return rows, frozenset(number for number, line in enumerate(lines, 1) if "\t" not in line)


def _split(line: str) -> list[str]:
    """Split at tabs, else at spaces. A lone quotation mark is a word here, and opens no cell."""
    line = re.sub(r'(?:^|(?<=\t))"\w[^"\t]*\t[^"\t]*\w"(?=\t|$)', lambda cell: cell[0].replace("\t", " "), line)
    cells = line.split("\t") if "\t" in line else re.split(" +", line.strip())
    return [cell[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")+"', cell) else cell for cell in cells]


def _csv_rows(name: str, lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    text = (line.strip(" ") + "\n" for line in lines)
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)
    start = 1
    try:
        for cells in reader:
            yield start, cells
            start = reader.line_num + 1
    except csv.Error:
        raise InputError(f"{name}, line {start}: a quotation mark is not closed where its cell ends.") from None


def _sheet_rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would cut the sheet short
    for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
        yield number, ["" if cell is None else str(cell) for cell in cells]
