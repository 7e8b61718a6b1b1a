"""Lexicon files: from a table, a sheet or a dictionary to word pairs."""

import html
import os
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.settings import choose
from isocore.io import formats
from isocore.io.lexicons.columns import NUMBER, cell, language_columns, names_columns, word_columns
from isocore.io.lexicons.dictionaries import is_glosses, json_tables, language_name, tei_tables
from isocore.io.lexicons.drafts import draft_rows, is_draft, refuse_unnamed_draft
from isocore.io.streams import open_stream, unpacked_name
from isocore.io.tables import Table, read_table, sheets, text_table

Row = tuple[int, list[str]]

_MARKUP = re.compile(r"\w&nbsp;|&nbsp;\w|<(div|span)\b[^<>]*>[^<]|\w<br ?/?>")  # as flash cards are exported
_SEVERAL = re.compile(r"(?<=[^\s|])\s*\|+\s*(?=[^\s|])")


def read_lexicon(
    path: str | os.PathLike[str],
    *,
    encoding: str = "utf-8",
    columns: tuple[int, int] | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    language: str | None = None,
) -> Lexicon:
    """Read translation pairs from a file. ``isocore.read_lexicon`` has the details."""
    kind, tables = read_parts(Path(path), encoding, language)
    table = choose_part(kind, tables, sheet if kind == "sheet" else language)
    return lexicon_from_table(table, columns=columns, header=header)


def read_parts(path: Path, encoding: str, language: str | None = None) -> tuple[str, dict[str, Table]]:
    """Return a file's tables by name, and what tells them apart: "sheet" or "language"."""
    with open_stream(path) as stream:
        readable = formats.WORKBOOK, formats.TEI, formats.JSON
        match formats.recognise(stream, readable, "Convert it to two columns, and save them as .xlsx or CSV UTF-8."):
            case formats.WORKBOOK:
                return "sheet", sheets(stream)
            case formats.TEI:
                tables = tei_tables(stream, language)
            case formats.JSON:
                tables = json_tables(stream, encoding, language)
            case _:
                tables = {"": text_table(stream, encoding)}
        if not tables:
            raise stream.fault("the dictionary holds no word with a translation.")
        return "language", tables


def choose_part(kind: str, tables: dict[str, Table], wanted: str | None) -> Table:
    first, *others = tables
    if wanted and first:
        names = {name.lower(): name for name in tables}
        return tables[
            names.get((language_name(wanted) if kind == "language" else wanted).lower()) or choose(names, wanted, kind)
        ]
    if kind == "language" and any(is_glosses(other) == is_glosses(first) for other in others):
        some = ", ".join(list(tables)[:12]) + ", …" * (len(tables) > 12)
        raise InputError(f"{tables[first].name} has several languages: {some}. Choose one with `language`.")
    note = f'Of its {len(tables)} sheets, "{first}" was read. `sheet` chooses another.'
    return replace(tables[first], notes=(*tables[first].notes, *[note] * (kind == "sheet" and bool(others))))


def read_word_list(path: str | os.PathLike[str], *, encoding: str = "utf-8") -> list[str] | Lexicon:
    """Read one word a line, or pairs if most lines have two cells."""
    table = read_table(Path(path), encoding)
    if 2 * sum(_filled(cells) > 1 for _, cells in table.rows) >= len(table.rows):
        return lexicon_from_table(table)
    return [" ".join(filter(None, cells)) for _, cells in table.rows]


def lexicon_from_table(table: Table, *, columns: tuple[int, int] | None = None, header: bool | None = None) -> Lexicon:
    if is_draft(table):
        return _from_draft(table, swapped=columns == (2, 1))
    rows = [(number, cells) for number, cells in table.rows if _filled(cells) > 1]
    if not rows:
        cause = "no line holds two words. Separate source and target by a tab, a space or a comma"
        raise InputError(f"{table.name}: {cause if table.rows else 'the file is empty'}.")
    if not columns:
        refuse_unnamed_draft(table)
    elif min(columns) < 1 or columns[0] == columns[1]:
        raise InputError(f"{table.name}: `columns` must name two different columns, counted from 1.")
    left, right = (columns[0] - 1, columns[1] - 1) if columns else word_columns([cells for _, cells in rows])

    notes, ambiguous = list(table.notes), [] if columns else _ambiguous_lines(table, rows)
    skipped = set(ambiguous)
    rows = [row for row in rows if row[0] not in skipped]
    if rows and (table.titled or (names_columns([own for _, own in rows], left, right) if header is None else header)):
        number, cells = rows.pop(0)
        notes += [f"Line {number} is a header and was skipped: {', '.join(filter(None, cells))}."] * (not table.titled)
    found = {number: (cell(cells, left), cell(cells, right)) for number, cells in rows}
    found = _turned(found, rows, (left, right), notes)
    pairs = _pairs([pair for pair in found.values() if all(pair)], notes)

    incomplete = [number for number, cells in table.rows if _filled(cells) == 1 or not all(found.get(number, "-"))]
    if ambiguous:
        notes.append(f"{_lines(ambiguous)} ambiguous and skipped: more than two words, and no tab between them.")
    if incomplete:
        notes.append(f"{_lines(incomplete)} skipped: no pair of words there.")
    if unused := sorted({i + 1 for _, cells in rows for i, own in enumerate(cells) if own} - {left + 1, right + 1}):
        notes.append(f"Columns {left + 1} and {right + 1} were read; unused: column {_few(unused)}.")
    if not pairs:
        raise InputError(f"{table.name}: no word pairs were found. {' '.join(notes)}".strip())
    return Lexicon(tuple(pairs), unpacked_name(table.name).stem, table.name, tuple(notes))


def _from_draft(table: Table, *, swapped: bool) -> Lexicon:
    rows = [row for row in draft_rows(table, first_proposals=True) if row.status != "rejected"]
    if not rows:
        raise InputError(f"{table.name}: this draft has no seed, accepted entry or first proposal.")
    note = f"It is a draft dictionary. First proposals, unchecked: {sum(row.status == 'proposed' for row in rows):,}."
    pairs = tuple(row.pair[::-1] if swapped else row.pair for row in rows)
    return Lexicon(pairs, unpacked_name(table.name).stem, table.name, (*table.notes, note))


def _turned(
    found: dict[int, tuple[str, str]], rows: list[Row], words: tuple[int, int], notes: list[str]
) -> dict[int, tuple[str, str]]:
    """Where two columns name each row's languages, as in a translator's phrasebook, give all the first row's order."""
    tags = [column for column in language_columns([cells for _, cells in rows] or [[]]) if column not in words]
    if len(tags) != 2:
        return found
    directions = {number: (cell(cells, tags[0]), cell(cells, tags[1])) for number, cells in rows}
    first = next(iter(directions.values()))
    if backward := {number for number, own in directions.items() if own == first[::-1] != first}:
        notes.append(
            f"Columns {tags[0] + 1} and {tags[1] + 1} name the languages. {_lines(sorted(backward))} turned round."
        )
    return {number: (pair[1], pair[0]) if number in backward else pair for number, pair in found.items()}


def _pairs(cells: list[tuple[str, str]], notes: list[str]) -> list[tuple[str, str]]:
    """Take markup off the cells, and pair each word of a cell that lists several."""
    if any(_MARKUP.search(own) for pair in cells for own in pair):
        cells = [(_plain(source), _plain(target)) for source, target in cells]
        notes.append("The cells held HTML markup, which was removed.")
    split = [[_SEVERAL.split(unicodedata.normalize("NFC", own)) for own in pair] for pair in cells]
    if several := sum(len(words) > 1 for pair in split for words in pair):
        notes.append(f"Cells that list several words, each of which was paired: {several:,}.")
    return [(source, target) for sides in split for source, target in product(*sides) if source and target]


def _plain(markup: str) -> str:
    lines = (html.unescape(re.sub(r"<[^<>]*>", "", line)) for line in re.split(r"</?(?:div|br)\b[^<>]*>", markup))
    return "|".join(filter(None, (" ".join(line.split()) for line in lines)))


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _ambiguous_lines(table: Table, rows: list[Row]) -> list[int]:
    """Return the lines with three words and only spaces between them. A score on every line is no word."""
    loose = [(number, cells) for number, cells in rows if number in table.loose_lines]
    scored = len(loose) > 1 and all(len(cells) > 2 and NUMBER.fullmatch(cells[-1]) for _, cells in loose[1:])
    return [number for number, cells in loose if len(cells) > 2 + scored]


def _lines(numbers: list[int]) -> str:
    return f"Line {numbers[0]} was" if len(numbers) == 1 else f"{len(numbers):,} lines ({_few(numbers)}) were"


def _few(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers[:5])) + (", …" if len(numbers) > 5 else "")
