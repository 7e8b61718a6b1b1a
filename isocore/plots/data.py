"""The numbers behind a figure, as a tidy table."""

import html
from collections.abc import Callable
from functools import partial
from typing import Any

import plotly.graph_objects as go

from isocore.core.arguments import public
from isocore.io.tables import to_csv

_COLUMNS = ("series", "panel", "x", "y", "detail", "x_title", "y_title", "value", "low", "high", "birth", "death")


@public
def figure_data(figure: go.Figure) -> bytes:
    """Return the numbers of a figure as tidy CSV, a row for each point.

    Where a figure draws only some of a result's points, as of a spectrum or a barcode, this has them all.

    Args:
        figure: One of the figures of ``isocore.plots``.

    Returns:
        UTF-8 bytes with the columns series, panel, x, y, detail (the hover text), x_title and y_title; value, for the
        cells of a heat map; low and high, for an interval or a band; and birth and death, for a bar of a barcode.

    Example:
        >>> import isocore
        >>> import io, pandas
        >>> result = isocore.align("demo/en", "demo/es", lexicon="demo/en-es", max_words=1000)
        >>> data = isocore.plots.figure_data(isocore.plots.scores_by_frequency(result))
        >>> intervals = pandas.read_csv(io.BytesIO(data))[["series", "x", "y", "low", "high"]]
    """
    figure = figure._whole() if hasattr(figure, "_whole") else figure
    rows: list[dict[str, Any]] = []
    for trace in (drawn for drawn in figure.data if drawn.x is not None and drawn.hoverinfo not in ("skip", "none")):
        panel = (trace.xaxis or "x")[1:]
        x, y = (figure.layout[f"{name}axis{panel}"] for name in "xy")
        titles = {f"{name}_title": _title(figure, name, reference) for name, reference in (("x", x), ("y", y))}
        details = [text.replace("<br>", "; ") for text in trace.hovertext or [""] * len(trace.x)]
        columns = {"x": _named(trace.x, x), "y": _named(trace.y, y), "detail": details, **(trace.meta or {})}
        points = (dict(zip(columns, point, strict=True)) for point in zip(*columns.values(), strict=True))
        rows += ({"series": trace.name, "panel": panel or "1", **titles, **point} for point in points)
    cells = ([_plain(row.get(key)) for key in _COLUMNS] for row in rows)
    return to_csv(_COLUMNS, cells)


def abridged(draw: Callable[[int], go.Figure], shown: int, count: int) -> go.Figure:
    """Return ``draw(shown)``, a figure of some of ``count`` points, for which ``figure_data`` gives ``draw(count)``."""
    figure = draw(min(shown, count))
    figure._whole = partial(draw, count)  # not part of the figure's JSON, so no browser is sent it
    return figure


def _title(figure: go.Figure, name: str, axis: Any) -> str:
    """Return an axis's title, or the one that it shares with other panels."""
    return axis.title.text or next(
        (sibling.title.text for sibling in getattr(figure, f"select_{name}axes")() if sibling.title.text), ""
    )


def _named(values: Any, axis: Any) -> Any:
    """On an axis of categories, give each point its category's name in place of its position."""
    if not axis.ticktext or list(axis.tickvals) != list(range(len(axis.tickvals))):
        return values
    return [axis.ticktext[min(max(round(value), 0), len(axis.ticktext) - 1)] for value in values]


def _plain(cell: Any) -> Any:
    return html.unescape(cell.replace("<br>", " ")) if isinstance(cell, str) else cell
