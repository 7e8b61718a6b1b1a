"""The file of a draft dictionary, as it comes back from a spreadsheet."""

import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias, get_args

from isocore.core.errors import InputError
from isocore.io.lexicons.columns import cell
from isocore.io.tables import Table

Status: TypeAlias = Literal["seed", "proposed", "accepted", "rejected"]
STATUSES: tuple[Status, ...] = get_args(Status)
COLUMNS = "source", "target", "rank", "probability", "status"


class DraftRow(NamedTuple):
    pair: tuple[str, str]
    status: Status
    first: bool


def is_draft(table: Table) -> bool:
    return bool(table.rows) and {"source", "target", "rank", "status"} <= {own.lower() for own in table.rows[0][1]}


def draft_rows(table: Table) -> Iterator[DraftRow]:
    (_, header), *rows = table.rows
    places = [[own.lower() for own in header].index(name) for name in ("source", "target", "rank", "status")]
    for number, cells in rows:
        source, target, rank, typed = (unicodedata.normalize("NFC", cell(cells, place)) for place in places)
        if not (status := next((own for own in STATUSES if own == typed.lower()), None)):
            found = f'"{typed}" is no status' if typed else "the status is empty"
            raise InputError(f"{table.name}, line {number}: {found}. Write {', '.join(STATUSES[:-1])} or rejected.")
        if source and target:
            yield DraftRow((source, target), status, rank in ("1", "1.0", "1,0"))
        elif status in ("seed", "accepted"):
            raise InputError(f"{table.name}, line {number}: this {status} entry lacks one of its two words.")
