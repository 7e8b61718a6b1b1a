"""Which measure sees which distortion."""

from collections.abc import Mapping

import plotly.graph_objects as go

from isocore.plots import style

_SCALE = [[0, style.translucent(style.NEUTRAL, 0.1)], [1, style.translucent(style.ACCENT, 0.75)]]


def alarm_grid(alarms: Mapping[str, Mapping[str, float | None]]) -> go.Figure:
    """A row for each case and a column for each measure, coloured by how far the measure has moved, from 0 to 1."""
    measures = list(next(iter(alarms.values())))
    figure = style.figure(height=66 + 42 * len(alarms))
    cases, names, shares = zip(*((case, *cell) for case, row in alarms.items() for cell in row.items()), strict=True)
    texts = ["–" if share is None else f"{share:z.0%}" for share in shares]
    look = {"zmin": 0, "zmax": 1, "colorscale": _SCALE, "showscale": False, "xgap": 3, "ygap": 3}
    figure.add_heatmap(x=names, y=cases, z=shares, hoverinfo="skip", **look)
    cells = zip(cases, names, texts, strict=True)
    details = style.hover(f"{case}: {name} moves {text} of the way" for case, name, text in cells)
    details |= style.columns(value=shares)
    figure.add_scatter(x=names, y=cases, name="Moved", mode="text", text=texts, textfont_size=15, **details)
    figure.update_xaxes(
        tickvals=measures, ticktext=[name.replace(" by ", " ").replace(" ", "<br>") for name in measures]
    )
    figure.update_xaxes(side="top", showgrid=False, tickangle=0, range=[-0.5, len(measures) - 0.5])
    figure.update_yaxes(showgrid=False, range=[len(alarms) - 0.5, -0.5])
    return figure.update_layout(showlegend=False, margin_t=52, margin_l=110)


def upright_alarm_grid(alarms: Mapping[str, Mapping[str, float | None]]) -> go.Figure:
    """The same with a row for each measure, which fits a phone."""
    measures = next(iter(alarms.values()))
    figure = alarm_grid({name: {case: row[name] for case, row in alarms.items()} for name in measures})
    figure.update_traces(textfont_size=12, hoverinfo="skip", selector={"type": "scatter"})
    return figure.update_xaxes(ticktext=list(alarms), tickangle=-90).update_layout(margin_t=110, margin_l=95)
