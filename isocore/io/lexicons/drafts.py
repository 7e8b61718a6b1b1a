"""The file of a draft dictionary, as it comes back from a spreadsheet."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias, get_args
from unicodedata import normalize

from isocore.core.errors import InputError
from isocore.io.lexicons.columns import cell
from isocore.io.tables import Table

Status: TypeAlias = Literal["seed", "proposed", "accepted", "rejected"]
STATUSES: tuple[Status, ...] = get_args(Status)
COLUMNS = "source", "target", "rank", "probability", "status"
_BY_NAME: dict[str, Status] = {status: status for status in STATUSES}
_TITLE_ROWS = 10


class DraftRow(NamedTuple):
    pair: tuple[str, str]
    status: Status


def is_draft(table: Table) -> bool:
    """A lexicon with a column "status" of its own is none, unless it uses a draft's statuses."""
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


def _under_the_header(table: Table) -> tuple[list[str], list[tuple[int, list[str]]]]:
    for place, (_, cells) in enumerate(table.rows[:_TITLE_ROWS]):
        if {"source", "target", "status"} <= set(header := [own.lower() for own in cells]):
            return header, table.rows[place + 1 :]
    return [], []


def draft_rows(table: Table, *, first_proposals: bool) -> Iterator[DraftRow]:
    """Yield the user's own entries and, if asked, each word's first proposal. The page's answers have no ranks."""
    header, rows = _under_the_header(table)
    left, right, ranks, statuses = ([*header, name].index(name) for name in ("source", "target", "rank", "status"))
    for number, cells in rows:
        typed = cell(cells, statuses)
        if not (status := _BY_NAME.get(typed.lower())):
            found = f'"{typed}" is no status' if typed else "the status is empty"
            raise InputError(f"{table.name}, line {number}: {found}. Write {', '.join(STATUSES[:-1])} or rejected.")
        if status == "proposed" and not (first_proposals and cell(cells, ranks) in ("1", "1.0", "1,0")):
            continue
        source, target = normalize("NFC", cell(cells, left)), normalize("NFC", cell(cells, right))
        if source and target:
            yield DraftRow((source, target), status)
        elif status in ("seed", "accepted"):
            raise InputError(f"{table.name}, line {number}: this {status} entry lacks one of its two words.")
