"""Lexicon files: which rows and columns of a table are the word pairs."""

import os
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.io.languages import language_names
from isocore.io.streams import unpacked_name
from isocore.io.tables import Table, read_table

_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?([eE][-+]?\d+)?")
_COLUMN_TITLE = re.compile(
    r"(source|target|src|tgt|trg|words?|term|translations?|headword|gloss|lemma|lang(uage)?)[12]?|l[12]"
)


def read_lexicon(
    path: str | os.PathLike[str],
    *,
    encoding: str = "utf-8",
    columns: tuple[int, int] | None = None,
    header: bool | None = None,
) -> Lexicon:
    """Read word pairs from text (tabs, spaces, commas or semicolons) or from an .xlsx workbook.

    ``columns`` are the source's and the target's, counted from 1; by default the first two that
    hold words. ``header`` says whether the first row names the columns; by default it does if both
    cells are names such as "English" or "target". What was skipped is in the lexicon's ``notes``.
    """
    return lexicon_from_table(read_table(Path(path), encoding), columns=columns, header=header)


def read_word_list(path: str | os.PathLike[str], *, encoding: str = "utf-8") -> list[str] | Lexicon:
    """Read one word a line, or pairs if most lines have two cells."""
    table = read_table(Path(path), encoding)
    if 2 * sum(_filled(cells) > 1 for _, cells in table.rows) >= len(table.rows):
        return lexicon_from_table(table)
    return [" ".join(filter(None, cells)) for _, cells in table.rows]


def lexicon_from_table(table: Table, *, columns: tuple[int, int] | None = None, header: bool | None = None) -> Lexicon:
    rows = [(number, cells) for number, cells in table.rows if _filled(cells) > 1]
    if not rows:
        cause = "no line holds two words. Separate source and target by a tab, a space or a comma"
        raise InputError(f"{table.name}: {cause if table.rows else 'the file is empty'}.")
    if columns and (min(columns) < 1 or columns[0] == columns[1]):
        raise InputError(f"{table.name}: name two different columns, counted from 1.")
    left, right = (columns[0] - 1, columns[1] - 1) if columns else _word_columns([cells for _, cells in rows])

    notes = []
    incomplete = [number for number, cells in table.rows if _filled(cells) == 1]
    ambiguous = [] if columns else _ambiguous_lines(table, rows)
    skipped = set(ambiguous)
    rows = [row for row in rows if row[0] not in skipped]
    if rows and (_names_columns(rows[0][1], left, right) if header is None else header):
        number, cells = rows.pop(0)
        notes.append(f"Line {number} is a header and was skipped: {', '.join(filter(None, cells))}.")
    pairs = []
    for number, cells in rows:
        pair = _cell(cells, left), _cell(cells, right)
        if all(pair):
            pairs.append(pair)
        else:
            incomplete.append(number)
    if ambiguous:
        notes.append(f"{_lines(ambiguous)} ambiguous and skipped: more than two words, and no tab between them.")
    if incomplete:
        notes.append(f"{_lines(sorted(incomplete))} skipped: no pair of words there.")
    if unused := sorted({i + 1 for _, cells in rows for i, cell in enumerate(cells) if cell} - {left + 1, right + 1}):
        notes.append(f"Columns {left + 1} and {right + 1} were read; unused: column {_few(unused)}.")
    if not pairs:
        raise InputError(f"{table.name}: no word pairs were found. {' '.join(notes)}".strip())
    return Lexicon(tuple(pairs), unpacked_name(table.name).stem, table.name, tuple(notes))


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _cell(cells: list[str], column: int) -> str:
    return unicodedata.normalize("NFC", cells[column]) if column < len(cells) else ""


def _word_columns(rows: list[list[str]]) -> tuple[int, int]:
    """Return the first two columns that are neither margins nor row numbers."""
    sample = rows[:1000]
    columns = [[_cell(cells, i) for cells in sample] for i in range(min(max(map(len, sample)), 50))]
    used = [i for i, column in enumerate(columns) if 2 * _filled(column) >= len(column)]
    wordy = [i for i in used if not all(_NUMBER.fullmatch(cell) for cell in columns[i][1:] or columns[i] if cell)]
    left, right, *_ = next(choice for choice in (wordy, used, [0, 1]) if len(choice) > 1)
    return left, right


def _ambiguous_lines(table: Table, rows: list[tuple[int, list[str]]]) -> list[int]:
    """Return the lines with three words and only spaces between them. A score on every line is no word."""
    loose = [(number, cells) for number, cells in rows if number in table.loose_lines]
    scored = len(loose) > 1 and all(len(cells) > 2 and _NUMBER.fullmatch(cells[-1]) for _, cells in loose[1:])
    return [number for number, cells in loose if len(cells) > 2 + scored]


def _names_columns(cells: list[str], left: int, right: int) -> bool:
    languages = language_names()
    names = {name.lower() for name in languages.values()}
    titles = [re.findall(r"[^\W_]+", _cell(cells, column).lower()) for column in (left, right)]
    if titles[0] == titles[1] or not all(titles):
        return False
    # Codes are words too ("it", "es"), so they count only beside "en", which starts few real pairs.
    codes = set(languages) if ["en"] in titles else set()
    return all(title[0] in names | codes or _COLUMN_TITLE.fullmatch(title[0]) for title in titles)


def _lines(numbers: list[int]) -> str:
    return f"Line {numbers[0]} was" if len(numbers) == 1 else f"{len(numbers):,} lines ({_few(numbers)}) were"


def _few(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers[:5])) + (", …" if len(numbers) > 5 else "")
