"""The numbers behind a figure, as a table."""

import html
from itertools import zip_longest

import plotly.graph_objects as go

from isocore.io.tables import to_csv


def figure_data(figure: go.Figure) -> bytes:
    """Return every drawn point as CSV, with its series, its panel and its hover text."""
    rows = []
    for trace in figure.data:
        if trace.x is None or trace.hoverinfo == "skip":
            continue
        texts = trace.hovertext or ()
        for x, y, text in zip_longest(trace.x, trace.y, texts):
            if x is not None:
                detail = html.unescape((text or "").replace("<br>", "; "))
                rows.append([html.unescape(trace.name or ""), (trace.xaxis or "x")[1:] or "1", x, y, detail])
    return to_csv(["series", "panel", "x", "y", "detail"], rows)
