"""Lexicon files: from a table, a sheet or a dictionary to word pairs."""

import html
import os
import re
import unicodedata
from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path

from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.lexicon.glosses import listed
from isocore.core.settings import choose
from isocore.io import formats
from isocore.io.lexicons.columns import (
    NUMBER,
    cell,
    label_column,
    language,
    language_columns,
    names_columns,
    word_columns,
)
from isocore.io.lexicons.dictionaries import GLOSSES, by_language, lift_entry, some, tei_entry
from isocore.io.lexicons.drafts import is_draft, read_draft, refuse_unnamed_draft
from isocore.io.lexicons.records import json_tables
from isocore.io.lexicons.toolbox import toolbox_table
from isocore.io.streams import open_stream, unpacked_name
from isocore.io.tables import Row, Table, read_table, sheets, split_lines, within_limits

Columns = tuple[int | str, int | str]
"""The source's and the target's, each by its number from 1, its title or its Toolbox marker."""

_XML = {formats.TEI: tei_entry, formats.LIFT: lift_entry}
_CLDF_REFERENCES = {"language_id", "parameter_id", "form_id", "entry_id", "concepticon_id", "glottocode"}
_MARKUP = re.compile(r"\w&nbsp;|&nbsp;\w|<(div|span)\b[^<>]*>[^<]|\w<br ?/?>")  # as flash cards are exported
_SEVERAL = re.compile(r"(?<=[^\s|])\s*\|+\s*(?=[^\s|])")


def read_lexicon(
    path: str | os.PathLike[str],
    *,
    encoding: str = "utf-8",
    columns: Columns | None = None,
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
        readable = formats.WORKBOOK, formats.JSON, formats.TOOLBOX, *_XML
        kind = formats.recognise(stream, readable, "Convert it to two columns, and save them as .xlsx or CSV UTF-8.")
        if kind == formats.WORKBOOK:
            return "sheet", sheets(stream)
        if kind == formats.JSON:
            return "language", json_tables(stream, encoding, language)
        if kind in _XML:
            entries = (_XML[kind](entry) for entry in stream.elements("entry") if not entry.get("dateDeleted"))
            return "language", by_language(stream, entries, language)
        lines = within_limits(stream.name, stream.lines(encoding))
    return "language", {"": (toolbox_table if kind else split_lines)(stream.name, lines)}


def choose_part(kind: str, tables: dict[str, Table], wanted: str | None) -> Table:
    first, *others = tables
    if kind == "language" and any(other.startswith(GLOSSES) == first.startswith(GLOSSES) for other in others):
        raise InputError(
            f"{tables[first].name} has several languages: {some(filter(None, tables))}. Choose one with `language`."
        )
    if kind == "sheet" and wanted and first:
        return choose({name.lower(): table for name, table in tables.items()}, wanted.lower(), kind)
    note = f'Of its {len(tables)} sheets, "{first}" was read. `sheet` chooses another.'
    return replace(tables[first], notes=(*tables[first].notes, *[note] * (kind == "sheet" and bool(others))))


def read_word_list(path: str | os.PathLike[str], *, encoding: str = "utf-8") -> list[str] | Lexicon:
    """Read one word a line, or pairs if most lines have two cells."""
    table = read_table(Path(path), encoding)
    if 2 * len(list(table.wide_rows())) >= len(table.rows):
        return lexicon_from_table(table)
    return [" ".join(filter(None, cells)) for _, cells in table.rows]


def lexicon_from_table(table: Table, *, columns: Columns | None = None, header: bool | None = None) -> Lexicon:
    if is_draft(table):
        return _from_draft(table, swapped=columns in ((2, 1), ("target", "source")))
    rows = list(table.wide_rows())
    if not rows:
        cause = "no line holds two words. Separate source and target by a tab, a space or a comma"
        cause = "no entry holds two words" if table.titled or table.name.endswith(".json") else cause
        raise InputError(f"{table.name}: {cause if table.rows else 'the file is empty'}.")
    left, right = _chosen(table.name, rows[0][1], columns) if columns else _default_columns(table, rows)
    if columns and any(isinstance(column, str) for column in columns):
        header = True

    notes, ambiguous = list(table.notes), [] if columns else _ambiguous_lines(table, rows)
    skipped = set(ambiguous)
    rows = [row for row in rows if row[0] not in skipped]
    if rows and (
        table.titled or (names_columns([cells for _, cells in rows], left, right) if header is None else header)
    ):
        number, cells = rows.pop(0)
        notes += [f"Line {number} is a header and was skipped: {', '.join(filter(None, cells))}."] * (not table.titled)
    found = {number: (cell(cells, left), cell(cells, right)) for number, cells in rows}
    found = _in_one_direction(found, rows, (left, right), notes)
    pairs = _pairs([pair for pair in found.values() if all(pair)], notes)

    incomplete = [number for number, cells in table.rows if _filled(cells) == 1 or not all(found.get(number, "-"))]
    if ambiguous:
        notes.append(f"{_lines(ambiguous)} ambiguous and skipped: more than two words, and no tab between them.")
    if incomplete:
        notes.append(f"{_lines(incomplete)} skipped: no pair of words there.")
    unused = sorted({i + 1 for _, cells in rows for i, text in enumerate(cells) if text} - {left + 1, right + 1})
    if unused and table.rows[0][0]:  # Toolbox's titles stand on no line, and its many fields are no surprise
        notes.append(f"Columns {left + 1} and {right + 1} were read; unused: column {some(unused, 5)}.")
        notes[-1] += f' The first pair is "{pairs[0][0]}" and "{pairs[0][1]}".' if pairs else ""
    if not pairs:
        raise InputError(f"{table.name}: no word pairs were found. {' '.join(notes)}".strip())
    return Lexicon(tuple(pairs), unpacked_name(table.name).stem, table.name, tuple(notes))


def _from_draft(table: Table, *, swapped: bool) -> Lexicon:
    rows = [
        row for row in read_draft(table).rows if row.status != "rejected" and (row.first or row.status != "proposed")
    ]
    if not rows:
        raise InputError(f"{table.name}: this draft has no seed, accepted entry or first proposal.")
    note = f"It is a draft dictionary. First proposals, unchecked: {sum(row.status == 'proposed' for row in rows):,}."
    pairs = tuple(row.pair[::-1] if swapped else row.pair for row in rows)
    return Lexicon(pairs, unpacked_name(table.name).stem, table.name, (*table.notes, note))


def _default_columns(table: Table, rows: list[Row]) -> tuple[int, int]:
    """Return the first two columns with words, unless they are known to be no pairs."""
    refuse_unnamed_draft(table)
    cells = [cells for _, cells in rows]
    chosen, titles, doubt = word_columns(cells), {title.lower() for title in cells[0]}, table.doubt
    if titles & _CLDF_REFERENCES and titles & {"id", "parameter_id"}:
        doubt = "this is a CLDF table, whose ids point to other tables. Put each form beside its concept's name"
    if not doubt and (label := label_column(cells, chosen)) is not None:
        doubt = f"column {label + 1} repeats a few values, as the languages or concepts of a comparative list do"
    if doubt:
        raise InputError(f"{table.name}: {doubt}. {_columns_of(cells[0])} Choose the two to pair with `columns`.")
    return chosen


def _chosen(name: str, titles: list[str], columns: Columns) -> tuple[int, int]:
    numbers = {title.lower().lstrip("\\"): number for number, title in reversed(list(enumerate(titles, 1)))}
    left, right = (numbers.get(c.lower().lstrip("\\"), 0) if isinstance(c, str) else c for c in columns)
    if min(left, right) < 1 or left == right:
        raise InputError(f"{name}: `columns` must name two different columns, counted from 1. {_columns_of(titles)}")
    return left - 1, right - 1


def _columns_of(titles: list[str]) -> str:
    return f"Its columns are {some((f'{number} {title}' for number, title in enumerate(titles, 1)), 30)}."


def _in_one_direction(
    found: dict[int, tuple[str, str]], rows: list[Row], words: tuple[int, int], notes: list[str]
) -> dict[int, tuple[str, str]]:
    """Where two columns name each row's languages, keep the commonest two, in the order of their first row."""
    tags = [column for column in language_columns([cells for _, cells in rows]) if column not in words]
    if len(tags) != 2:
        return found
    named = {number: tuple(language(cell(cells, i)) or cell(cells, i) for i in tags) for number, cells in rows}
    named = {number: direction for number, direction in named.items() if all(direction)}
    commonest = Counter(map(frozenset, named.values())).most_common(1)
    first = next((direction for direction in named.values() if set(direction) == commonest[0][0]), ())
    if backward := [number for number, direction in named.items() if direction == first[::-1] != first]:
        notes.append(f"Columns {tags[0] + 1} and {tags[1] + 1} name the languages. {_lines(backward)} turned round.")
    if foreign := {number: "-".join(direction) for number, direction in named.items() if set(direction) != set(first)}:
        others = some(dict.fromkeys(foreign.values()))
        notes.append(f"{_lines(list(foreign))} skipped: the languages there are {others}, not {'-'.join(first)}.")
    turned = {number: (found[number][1], found[number][0]) for number in backward}
    return {number: pair for number, pair in (found | turned).items() if number not in foreign}


def _pairs(cells: list[tuple[str, str]], notes: list[str]) -> list[tuple[str, str]]:
    """Take markup off the cells, and part them at bars. A gloss keeps its wording, and is read where it is matched."""
    if any(_MARKUP.search(text) for pair in cells for text in pair):
        cells = [(_plain(source), _plain(target)) for source, target in cells]
        notes.append("The cells held HTML markup, which was removed.")
    if several := sum(not text.isalpha() and len(listed(text)) > 1 for pair in cells for text in pair):
        notes.append(f"Cells that list several words, each of which counts as a translation: {several:,}.")
    split = ([_SEVERAL.split(unicodedata.normalize("NFC", text)) for text in pair] for pair in cells)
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
    return f"Line {numbers[0]} was" if len(numbers) == 1 else f"{len(numbers):,} lines ({some(numbers, 5)}) were"
