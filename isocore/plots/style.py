"""What all figures share. Text and background colours are left to the page's theme."""

import html
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike
from plotly.subplots import make_subplots

from isocore.core.arrays import Matrix, Values
from isocore.core.display.numbers import abbreviate
from isocore.core.display.titles import space_title
from isocore.evaluation.bli.scores import Estimate

# Blue and orange stay apart under every common colour blindness, and read on white and on black.
SOURCE = "#2B83D0"
TARGET = "#E08214"
SHARED = "#1B9E77"
ACCENT = "#C2459B"
NEUTRAL = "#8A8F98"
FAINT = "rgba(138, 143, 152, 0.35)"
SIDES = {"source": SOURCE, "target": TARGET}
SERIES = ("#7A62D3", SHARED, ACCENT, "#A6861D", NEUTRAL, "#3BB4C4")
"""For lines that are neither the source nor the target."""

_LONGEST_LABEL = 24
_LONGEST_NAME = 30


def plain(text: str) -> str:
    """Escape a user's text, in which Plotly would otherwise render tags, formulas and templates."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%{", "%&#123;")


def label(text: str, longest: int = _LONGEST_LABEL) -> str:
    """Escape and shorten text that is drawn in the figure. Hover text carries the whole."""
    return plain(text if len(text) <= longest else text[: longest - 1] + "…")


def name(text: str) -> str:
    """Escape and shorten a space's name. Snapshots of one run differ at the end, so the start goes."""
    title = space_title(text)
    return plain(title if len(title) <= _LONGEST_NAME else "…" + title[1 - _LONGEST_NAME :])


def translucent(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red}, {green}, {blue}, {opacity})"


HEAT = [[0, translucent(NEUTRAL, 0.12)], [1, translucent(SHARED, 0.75)]]


def hover(texts: Iterable[str]) -> dict[str, Any]:
    return {"hovertext": list(texts), "hoverinfo": "text"}


def columns(**values: Iterable[Any]) -> dict[str, Any]:
    """Attach to a trace the numbers that it shows in other ways than by x and y, for ``figure_data``."""
    return {"meta": {name: list(column) for name, column in values.items()}}


def whiskers(axis: str, scores: Sequence[Estimate | None], colour: str = NEUTRAL) -> dict[str, Any]:
    """Return a trace's values on one axis, with their intervals."""
    value, low, high = ([score and getattr(score, key) for score in scores] for key in ("value", "low", "high"))
    above, below = ([score and abs(getattr(score, end) - score.value) for score in scores] for end in ("high", "low"))
    bars = {"array": above, "arrayminus": below, "color": colour, "thickness": 1.5}
    return {axis: value, f"error_{axis}": bars, **columns(low=low, high=high)}


def clickable(role: str, words: Iterable[str]) -> dict[str, Any]:
    """Say which word of which space each point stands for, so that a page can open it."""
    return {"customdata": [[role, word] for word in words]}


def figure(*, height: int = 380, x: str = "", y: str = "", **grid: Any) -> go.Figure:
    """Return an empty figure with titled axes. ``grid`` makes subplots."""
    # These margins hold the usual labels. One that has to grow makes the browser draw the whole figure again.
    margin = {"l": 76 if y else 10, "r": 10, "t": 60 if "subplot_titles" in grid else 42, "b": 66 if x else 10}
    layout = {
        "height": height,
        "margin": margin,
        "legend": {"orientation": "h", "x": 0, "y": 1, "yref": "container", "yanchor": "top", "font_size": 13},
        "modebar_orientation": "v",  # across the top it would cover the legend
        "hovermode": "closest",
        "font_size": 13,
    }
    made = go.Figure(layout=layout)
    if grid:
        make_subplots(figure=made, **grid).update_annotations(font_size=14)
    made.update_xaxes(title_text=x, automargin=True, zeroline=False)
    return made.update_yaxes(title_text=y, automargin=True, zeroline=False)


def grid(panels: int, columns: int, height: tuple[int, int], **layout: Any) -> tuple[go.Figure, list[dict[str, int]]]:
    """Return a figure of panels in rows, and each panel's place. ``height`` is that of the margins and of a row."""
    rows = -(-panels // columns)
    spacing = {"vertical_spacing": layout.pop("gap") / rows} if "gap" in layout else {}
    made = figure(height=height[0] + height[1] * rows, rows=rows, cols=columns, **spacing, **layout)
    return made, [{"row": place // columns + 1, "col": place % columns + 1} for place in range(panels)]


def add_guide(figure: go.Figure, x: ArrayLike, y: ArrayLike, name: str, **trace: Any) -> go.Figure:
    """Add a dashed line against which the data is read."""
    return figure.add_scatter(x=x, y=y, name=name, mode="lines", line={"color": NEUTRAL, "dash": "dash"}, **trace)


def log_ticks(low: float, high: float) -> dict[str, Any]:
    """Return a logarithmic axis labelled 100k, 300k, 1M, and not with Plotly's bare minor digits."""
    steps: Iterable[int] = (1,) if high > 1e3 * low else (1, 3) if high > 10 * low else (1, 2, 3, 5)
    steps = steps if high > 3 * low else range(1, 10)
    values = [step * 10**power for power in range(13) for step in steps]
    return {"type": "log", "tickvals": values, "ticktext": [abbreviate(value) for value in values]}


def segments(ends: Matrix, **trace: Any) -> go.Scatter:
    """Return one trace of separate lines. ``ends[i]`` holds the two points of line ``i``."""
    ends = ends.reshape(-1, 2, 2)
    x, y = np.concatenate([ends, np.full((len(ends), 1, 2), np.nan)], axis=1).reshape(-1, 2).T
    return go.Scatter(x=x, y=y, mode="lines", hoverinfo="skip", **trace)


def add_band(figure: go.Figure, x: Values, low: Values, high: Values, colour: str, **trace: Any) -> None:
    look = {"mode": "lines", "line_width": 0, "fill": "toself", "fillcolor": translucent(colour, 0.2)}
    figure.add_scatter(x=np.r_[x, x[::-1]], y=np.r_[high, low[::-1]], hoverinfo="skip", **look, **trace)


def add_bars(figure: go.Figure, scores: dict[str, Estimate], colours: list[str], form: str) -> None:
    figure.add_bar(
        y=list(scores),
        name="P@1",
        orientation="h",
        marker_color=colours,
        **whiskers("x", list(scores.values())),
        **hover(f"{s.value:{form}} ({s.low:{form}} to {s.high:{form}})" for s in scores.values()),
    )
    figure.update_yaxes(autorange="reversed")


def answer_in_whole_cells(figure: go.Figure, empty: Iterable[tuple[int, int]], **panel: int) -> None:
    """Let a heat map, which cannot be clicked, answer by its cells' own points: the nearest one, at any distance.

    The ``empty`` cells get silent points, or a neighbour's would answer for them.
    """
    if places := list(empty):
        x, y = zip(*places, strict=True)
        figure.add_scatter(x=x, y=y, showlegend=False, mode="markers", marker_opacity=0, hoverinfo="none", **panel)
    figure.update_layout(hoverdistance=-1)


def categories(names: Sequence[str]) -> dict[str, Any]:
    """Return an axis with a name at 0, 1, 2 and so on. As positions, two names that look alike stay apart."""
    return {"tickvals": list(range(len(names))), "ticktext": [name(text) for text in names], "showgrid": False}
