"""The base of every result: it prints a summary, shows as a table in a notebook, and gives a data frame."""

import html
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from isocore.core.arrays import DataFrame
from isocore.core.display.finding import Finding

Part: TypeAlias = str | Finding | list[list[str]]
"""A line, an item of a list, or a table under its header."""

_SHOWN_ROWS = 20


class Result(ABC):
    @abstractmethod
    def parts(self) -> Iterator[Part]:
        """Yield the summary, which the terminal prints too."""

    @abstractmethod
    def records(self) -> Any:
        """Return the rows or the columns of ``to_frame``."""

    def to_frame(self) -> DataFrame:
        """Return the result's numbers as a pandas ``DataFrame``, one observation a row."""
        import pandas as pd

        return pd.DataFrame(self.records(), copy=True)

    def __repr__(self) -> str:
        return "\n".join(map(_as_text, self.parts())).strip()

    def _repr_html_(self) -> str:
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(map(_as_html, self.parts()))}</div>'


def noted(notes: Iterable[str]) -> Iterator[str]:
    return (f"Note: {note}" for note in notes)


def bullet(text: str) -> str:
    return textwrap.fill(text, 100, initial_indent="  - ", subsequent_indent="    ", break_on_hyphens=False)


def _as_text(part: Part) -> str:
    if not isinstance(part, list):
        return part if isinstance(part, str) else bullet(part.text)
    widths = [max(map(len, column)) for column in zip(*_opening(part), strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in _opening(part))


def _as_html(part: Part) -> str:
    if not isinstance(part, list):
        return f"<p>{html.escape(part)}</p>" if isinstance(part, str) else f"<ul><li>{html.escape(part.text)}</li></ul>"
    header, *rows = ("".join(f"<td>{html.escape(cell)}</td>" for cell in row) for row in _opening(part))
    return f"<table><tr>{header.replace('td>', 'th>')}</tr>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def _opening(table: list[list[str]]) -> list[list[str]]:
    return table[: _SHOWN_ROWS + 1] + [["…"] * len(table[0])] * (len(table) > _SHOWN_ROWS + 1)
