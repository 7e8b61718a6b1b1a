"""Which column of a table of vectors holds the words, and which hold the numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from isocore.io.vectors.labels import word_column

NUMBER = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|nan|inf|infinity)", re.ASCII | re.IGNORECASE)
LIST = re.compile(r'"?\[([-+\d.eE,\s]{3,})\]"?')

_NO_COORDINATE = re.compile(r"|id|idx|index|__index_level_\d+__|unnamed: 0|rank|count|freq|frequency", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    word: int | None
    """``None`` for a bare matrix."""
    numbers: list[int]
    notes: tuple[str, ...]

    @classmethod
    def of(cls, titles: Sequence[str], numeric: Sequence[bool], counters: Sequence[int] = ()) -> "Layout":
        """Choose the columns. ``titles`` may be empty, and ``counters`` are columns that number the rows."""
        texts = [column for column, is_number in enumerate(numeric) if not is_number]
        named = word_column(titles)
        others = {*counters, *(column for column, title in enumerate(titles) if _NO_COORDINATE.fullmatch(title))}
        word = named if named is not None else next(iter(texts or sorted(others & {0})), None)
        numbers = [
            column for column, is_number in enumerate(numeric) if is_number and column != word and column not in others
        ]
        unused = sorted(set(range(len(numeric))) - {word, *numbers})
        names = ", ".join(
            f'"{titles[column]}"' if titles and titles[column] else str(column + 1) for column in unused[:5]
        )
        return cls(
            word, numbers, (f"Columns that are neither the word nor its vector were left out: {names}.",) * bool(unused)
        )


def is_numeric(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell) or LIST.fullmatch(cell))


def names_columns(first: Sequence[str], later: Sequence[str]) -> bool:
    """Say whether a first row is a header: titles above numbers, or pandas' 0, 1, 2, … above other numbers."""
    numbers = list(filter(is_numeric, first))
    counts = any(numbers == list(map(str, range(start, start + len(numbers)))) for start in (0, 1))
    below = any("." in cell for cell in later[1:]) and len(numbers) > 1 if numbers else any(map(is_numeric, later))
    return counts and below and len(first) in (len(later), len(later) - 1)


def layout_of(titles: Sequence[str], rows: Sequence[Sequence[str]]) -> Layout:
    """Tell the layout from some rows of text, which are equally long."""
    columns = list(zip(*rows, strict=True))
    # A column with a stray fault is still one of numbers, and the fault is named where it is read.
    numeric = [2 * sum(map(is_numeric, column)) >= len(column) for column in columns]
    if lists := [place for place, cell in enumerate(rows[0]) if LIST.fullmatch(cell)][-1:]:
        return Layout.of(titles, numeric, [place for place, found in enumerate(numeric) if found and [place] != lists])
    numeric[0] = all(NUMBER.fullmatch(cell) and cell[-1] not in "nNfFyY" for cell in columns[0])
    has_ids = all(cell.isdigit() for cell in columns[0]) and len(set(columns[0])) == len(rows)
    fractions = any(not cell.lstrip("+-").isdigit() for column in columns[1:] for cell in column)
    return Layout.of(titles, numeric, [0] if has_ids and fractions else [])
