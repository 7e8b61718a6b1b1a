"""A figure's panels one above the other, for a narrow window."""

import plotly.graph_objects as go

_GAP_PIXELS = 125
_LEGEND_ROW_PIXELS = 28


def stacked(figure: go.Figure) -> go.Figure:
    """Return the figure in one column. Each panel keeps its height, and gets the axis labels that it shared."""
    if len({axis.domain for axis in figure.select_xaxes()}) < 2:
        return figure
    figure = go.Figure(figure)
    layout, margin = figure.layout, figure.layout.margin
    numbers = sorted({(trace.xaxis or "x")[1:] for trace in figure.data}, key=lambda number: int(number or 1))
    panels = [(layout[f"xaxis{number}"], layout[f"yaxis{number}"]) for number in numbers]
    low, high = panels[0][1].domain
    pixels = (layout.height - margin.t - margin.b) * (high - low)
    gap = _GAP_PIXELS if panels[0][0].showticklabels is not False and panels[0][0].visible is not False else 70
    height = len(panels) * (pixels + gap) - gap
    titles = {(note.x, note.y): note for note in layout.annotations if note.xref == note.yref == "paper"}
    x_title = next((x.title.text for x, _ in panels if x.title.text), "")
    for place, (x, y) in enumerate(panels):
        top = 1 - place * (pixels + gap) / height
        if title := titles.get((sum(x.domain) / 2, y.domain[1])):
            title.update(x=0.5, y=top)
        x.update(domain=(0, 1), title_text=x.title.text or x_title)
        y.update(domain=(max(top - pixels / height, 0), top), showticklabels=panels[0][1].showticklabels)
    margin.t += _LEGEND_ROW_PIXELS
    return figure.update_layout(height=height + margin.t + margin.b)
