"""One space's geometry: its mean direction, its hubs and how evenly it uses its dimensions."""

from functools import partial

import numpy as np
import plotly.graph_objects as go

from isocore.core.arguments import public
from isocore.measures.geometry import HUB_NEIGHBOURS
from isocore.measures.result import InspectResult
from isocore.plots import style
from isocore.plots.data import abridged

_HEIGHT = 340
_HUBS = 12


@public
def mean_direction(result: InspectResult) -> go.Figure:
    """The raw vectors' inner product with their mean, by frequency: the median and the middle 80%.

    Args:
        result: The result of ``isocore.inspect``.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.inspect("demo/en", max_words=500)
        >>> figure = isocore.plots.mean_direction(result)
    """
    bands = result.raw.by_frequency()
    sizes = np.array([len(band) for band in bands])
    ranks = np.cumsum(sizes) - sizes // 2
    low, middle, high = np.array([np.quantile(band, [0.1, 0.5, 0.9]) for band in bands]).T
    order = "Frequency rank" if result.space.frequency_ordered else "Row"
    figure = style.figure(height=_HEIGHT, x=order, y="Inner product with the mean")
    style.add_band(figure, ranks, low, high, style.SERIES[0], name="Middle 80%")
    band = style.columns(low=low.tolist(), high=high.tolist())
    figure.add_scatter(x=ranks, y=middle, name="Median", mode="lines", line_color=style.SERIES[0], **band)
    return figure.update_yaxes(rangemode="tozero", zeroline=True)


@public
def hubs(result: InspectResult) -> go.Figure:
    """The words that are most often another word's neighbour, after preprocessing.

    Args:
        result: The result of ``isocore.inspect``.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.inspect("demo/en", max_words=500)
        >>> figure = isocore.plots.hubs(result)
    """
    return abridged(partial(_hubs, result), _HUBS, len(result.preprocessed.hub_counts))


def _hubs(result: InspectResult, listed: int) -> go.Figure:
    geometry = result.preprocessed
    top = np.argsort(-geometry.hub_counts, kind="stable")[:listed]
    words, places = [result.space.words[row] for row in geometry.hub_rows[top]], list(range(len(top)))
    figure = style.figure(height=_HEIGHT, x=f"Times in a top {HUB_NEIGHBOURS}")
    figure.add_bar(
        x=geometry.hub_counts[top],
        y=places,
        name="Hubs",
        showlegend=False,
        orientation="h",
        marker_color=style.SERIES[0],
        **style.hover(map(style.plain, words)),
        **style.clickable("source", words),
    )
    style.add_guide(figure, [geometry.hub_counts.mean()] * 2, [-0.5, len(top) - 0.5], "Average word")
    figure.update_yaxes(tickvals=places, ticktext=[style.label(word, 18) for word in words], autorange="reversed")
    return figure.update_layout(showlegend=True)


@public
def variance_explained(result: InspectResult) -> go.Figure:
    """How much of the preprocessed vectors' variance the strongest directions hold.

    Args:
        result: The result of ``isocore.inspect``.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.inspect("demo/en", max_words=500)
        >>> figure = isocore.plots.variance_explained(result)
    """
    variances = result.preprocessed.singular_values**2
    count = len(variances)
    figure = style.figure(height=_HEIGHT, x="Strongest directions", y="Share of the variance")
    shares = np.r_[0, np.cumsum(variances) / (variances.sum() or 1)]
    figure.add_scatter(x=np.arange(count + 1), y=shares, name="This space", mode="lines", line_color=style.SERIES[0])
    return style.add_guide(figure, [0, count], [0, 1], "All equal").update_yaxes(tickformat=".0%")
