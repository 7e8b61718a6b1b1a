"""The file of a draft dictionary, as it comes back from a spreadsheet."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, get_args
from unicodedata import normalize

from isocore.core.errors import InputError
from isocore.io.lexicons.columns import cell
from isocore.io.tables import Row, Table

Status: TypeAlias = Literal["seed", "proposed", "accepted", "rejected"]
STATUSES: tuple[Status, ...] = get_args(Status)
COLUMNS = "source", "target", "rank", "probability", "status"
EVIDENCE_COLUMNS = "map", "forms", "spelling", "frequency", "parallel"
HEADWORD = "headword"
AS_DRAFTED = "drafted_target", "drafted_headword"
"""These repeat two cells as they were written, so that a correction can be recognised."""
SUGGESTED = ""
"""Stands for a column among the ``OwnCells``, to mark a pair that a person has added as proposed."""
_BY_NAME: dict[str, Status] = {status: status for status in STATUSES}
_TITLE_ROWS = 10


class DraftRow(NamedTuple):
    pair: tuple[str, str]
    status: Status
    first: bool
    """Whether its rank is 1."""


@dataclass(frozen=True)
class OwnCells:
    """What a person has written beside the pairs: their own columns, and the headwords that they changed."""

    columns: tuple[str, ...] = ()
    cells: tuple[tuple[str, str, str, str], ...] = ()
    """Each one's source, target, column and text."""

    def __add__(self, other: "OwnCells") -> "OwnCells":
        """Merge two sets of cells. Where both have a cell, the other's is kept."""
        later = {written[:3] for written in other.cells}
        kept = tuple(written for written in self.cells if written[:3] not in later)
        return OwnCells(tuple(dict.fromkeys(self.columns + other.columns)), kept + other.cells)

    def swapped(self) -> "OwnCells":
        kept = ((target, source, column, text) for source, target, column, text in self.cells if column != HEADWORD)
        return OwnCells(self.columns, tuple(kept))

    def by_pair(self) -> dict[tuple[str, str], dict[str, str]]:
        """Return each pair's texts by column. Those of a pair that stands in several rows are joined."""
        found: dict[tuple[str, str], dict[str, str]] = {}
        for source, target, column, text in dict.fromkeys(self.cells):
            texts = found.setdefault((source, target), {})
            texts[column] = f"{texts[column]}; {text}" if column in texts else text
        return found


class DraftFile(NamedTuple):
    rows: list[DraftRow]
    own_cells: OwnCells
    typed_over: list[tuple[str, str]]
    """The user's own entries that they have changed, as they were before."""
    wholly_read: bool
    """Whether these hold all that a person may have written in it."""
    notes: list[str]


def is_draft(table: Table) -> bool:
    """Say whether a table has a draft's header, and uses a draft's statuses."""
    header, rows = _under_the_header(table)
    known = (cell(cells, header.index("status")).lower() in STATUSES for _, cells in rows)
    return bool(rows) and (any if "rank" in header else all)(known)


def refuse_unnamed_draft(table: Table) -> None:
    """Read as a plain lexicon, a draft whose header was changed would give its rejected pairs as entries."""
    _, middle = table.rows[len(table.rows) // 2]
    for column in (place for place in range(2, len(middle)) if middle[place].lower() in STATUSES):
        found = [_BY_NAME.get(cell(cells, column).lower()) for _, cells in table.rows]
        if 2 * found.count(None) < len(found) and {"proposed", "rejected"} & set(found):
            raise InputError(
                f"{table.name}: column {column + 1} marks pairs as proposed or rejected, but no header names the "
                'columns "source", "target" and "status". Name them so, or give `columns` to take every row as a pair.'
            )


def _under_the_header(table: Table) -> tuple[list[str], list[Row]]:
    for place, (_, cells) in enumerate(table.rows[:_TITLE_ROWS]):
        if {"source", "target", "status"} <= set(header := ["_".join(title.lower().split()) for title in cells]):
            return header, table.rows[place + 1 :]
    return [], []


def read_draft(table: Table) -> DraftFile:
    """Read every row. A proposal that was typed over, and a row that was added with no status, count as accepted."""
    header, lines = _under_the_header(table)
    names = *COLUMNS, *EVIDENCE_COLUMNS, HEADWORD, *AS_DRAFTED
    places = {name: header.index(name) for name in names if name in header}
    own_columns = _own_columns(table.rows[-len(lines) - 1][1], lines, set(places.values()))
    rows, own_cells, typed_over, corrections = [], list[tuple[str, str, str, str]](), [], 0
    traceable = set(AS_DRAFTED) <= places.keys()
    wholly_read = len(lines) + 1 == len(table.rows) and not any(note.startswith("Comments") for note in table.notes)
    for number, cells in lines:
        source, target, rank, typed, headword, drafted, drafted_headword = (
            normalize("NFC", cell(cells, places[name])) if name in places else ""
            for name in ("source", "target", "rank", "status", HEADWORD, *AS_DRAFTED)
        )
        added, changed = traceable and not drafted, drafted not in ("", source, target)
        if not (status := _BY_NAME.get(typed.lower() or "accepted" * added)):
            found = f'"{typed}" is no status' if typed else "the status is empty"
            raise InputError(f"{table.name}, line {number}: {found}. Write {', '.join(STATUSES[:-1])} or rejected.")
        texts = {title: cell(cells, place) for place, title in own_columns.items() if cell(cells, place)}
        if not (source and target):
            if status in ("seed", "accepted"):
                raise InputError(f"{table.name}, line {number}: this {status} entry lacks one of its two words.")
            wholly_read &= not texts
            continue
        if changed and status == "proposed":
            status, corrections = "accepted", corrections + 1
        elif changed:
            typed_over.append((source, drafted))
        wholly_read &= traceable or status != "proposed"
        texts |= {SUGGESTED: ""} if added and status == "proposed" else {}
        texts |= {HEADWORD: headword} if headword not in ("", drafted_headword) else {}
        rows.append(DraftRow((source, target), status, rank in ("1", "1.0", "1,0")))
        own_cells += ((source, target, *text) for text in texts.items())
    notes = [f"Proposals whose translation you changed were taken as accepted: {corrections:,}."] * bool(corrections)
    return DraftFile(rows, OwnCells(tuple(own_columns.values()), tuple(own_cells)), typed_over, wholly_read, notes)


def _own_columns(titles: list[str], lines: list[Row], taken: set[int]) -> dict[int, str]:
    """Return the other columns' titles by their places. One without a title of its own gets its number."""
    lowered = [title.lower() for title in titles]
    found = {}
    for place in sorted(set(range(max(len(titles), *(len(cells) for _, cells in lines)))) - taken):
        title = cell(titles, place)
        if title or any(cell(cells, place) for _, cells in lines):
            found[place] = title if title and lowered.count(title.lower()) == 1 else f"{title or 'column'} {place + 1}"
    return found
