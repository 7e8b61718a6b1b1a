"""A figure's panels one above the other, for a narrow window."""

import plotly.graph_objects as go

_GAP_PIXELS = 120


def stacked(figure: go.Figure) -> go.Figure:
    """Return the figure in one column. Each panel keeps its height, and gets the axis labels that it shared."""
    across = sorted(figure.select_xaxes(), key=lambda axis: int(axis.plotly_name[5:] or 1))
    if len({axis.domain for axis in across}) < 2:
        return figure
    figure = go.Figure(figure)
    layout, margin = figure.layout, figure.layout.margin
    used = {trace.xaxis or "x" for trace in figure.data}
    panels = [(layout[axis.plotly_name], layout[axis.plotly_name.replace("x", "y", 1)]) for axis in across]
    for x, y in panels:
        if x.plotly_name.replace("axis", "") not in used:
            x.visible = y.visible = False
    panels = [(x, y) for x, y in panels if x.plotly_name.replace("axis", "") in used]
    low, high = panels[0][1].domain
    pixels, gap = (layout.height - margin.t - margin.b) * (high - low), min(margin.b + 45, _GAP_PIXELS)
    gap = max(gap, _GAP_PIXELS * any(x.title.text or x.ticktext for x, _ in panels if x.showticklabels is not False))
    whole = len(panels) * (pixels + gap) - gap
    titles = {(own.x, own.y): own for own in layout.annotations if own.xref == own.yref == "paper"}
    x_title = next((x.title.text for x, _ in panels if x.title.text), "")
    for place, (x, y) in enumerate(panels):
        top = 1 - place * (pixels + gap) / whole
        if title := titles.get((sum(x.domain) / 2, y.domain[1])):
            title.update(x=0.5, y=top)
        x.update(domain=(0, 1), title_text=x.title.text or x_title)
        y.update(domain=(max(top - pixels / whole, 0), top), showticklabels=panels[0][1].showticklabels)
    return figure.update_layout(height=whole + margin.t + margin.b)
