"""Scores beside the baselines that give them meaning."""

from collections.abc import Mapping

import plotly.graph_objects as go

from isocore.core.display.numbers import show
from isocore.plots import style

_COLUMNS = 3


def beside_baselines(scores: Mapping[str, Mapping[str, float | None]], titles: Mapping[str, str]) -> go.Figure:
    """Draw a panel for each score in ``titles``, with a bar for each case in ``scores``. The first stands out."""
    names = [title.replace(": ", "<br>") for title in titles.values()]
    layout = {"subplot_titles": names, "shared_yaxes": True, "horizontal_spacing": 0.04, "gap": 0.56}
    figure, places = style.grid(len(titles), _COLUMNS, (50, 190), **layout)
    for place, (key, title) in zip(places, titles.items(), strict=True):
        values = [case.get(key) for case in scores.values()]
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
