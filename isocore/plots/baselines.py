"""Scores beside the baselines that give them meaning."""

from collections.abc import Mapping

import plotly.graph_objects as go

from isocore.core.display.numbers import show
from isocore.plots import style

_COLUMNS = 3


def beside_baselines(scores: Mapping[str, Mapping[str, float | None]], titles: Mapping[str, str]) -> go.Figure:
    """Draw a panel for each score in ``titles``, with a bar for each case in ``scores``. The first stands out."""
    rows = -(-len(titles) // _COLUMNS)
    figure = style.figure(
        height=50 + 190 * rows,
        rows=rows,
        cols=_COLUMNS,
        subplot_titles=[title.replace(": ", "<br>") for title in titles.values()],
        shared_yaxes=True,
        horizontal_spacing=0.04,
        vertical_spacing=0.28 if rows > 1 else 0,
    )
    for number, (key, title) in enumerate(titles.items()):
        values = [case.get(key) for case in scores.values()]
        place = {"row": number // _COLUMNS + 1, "col": number % _COLUMNS + 1}
        bars = go.Bar(
            x=[value or 0 for value in values],
            y=list(scores),
            name=title,
            orientation="h",
            marker_color=[style.SERIES[0]] + [style.FAINT] * (len(values) - 1),
            text=[show(value) for value in values],
            textposition="outside",
            cliponaxis=False,
            **style.hover(f"{case}: {show(value)}" for case, value in zip(scores, values, strict=True)),
        )
        figure.add_trace(bars, **place)
        low, high = min(0, *bars.x), max(*bars.x, 1e-9)
        figure.update_xaxes(range=[low - 0.25 * (high - low) * (low < 0), 1.3 * high], nticks=4, **place)
    figure.update_yaxes(autorange="reversed")
    return figure.update_layout(showlegend=False, margin_t=46)
