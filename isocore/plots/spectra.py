"""Laplacian spectra, where EVS comes from, and singular values."""

from collections.abc import Iterator
from functools import partial
from typing import TypeVar

import numpy as np
import plotly.graph_objects as go

from isocore.core.arguments import public
from isocore.core.arrays import Rows, Values
from isocore.core.space import Space
from isocore.measures.evs import ENERGY, Spectra
from isocore.measures.result import MeasureResult
from isocore.measures.singular import SingularValues, effective_rank
from isocore.plots import style
from isocore.plots.data import abridged

T = TypeVar("T")

_DRAWN = 200


def sides(result: MeasureResult, source: T, target: T) -> Iterator[tuple[str, str, Space, T]]:
    """Yield each side's role, colour and space, with what was measured on it."""
    yield "source", style.SOURCE, result.source, source
    yield "target", style.TARGET, result.target, target


@public
def laplacian_spectra(result: MeasureResult, *, smallest: bool = False) -> go.Figure:
    """Both nearest-neighbour graphs' eigenvalues, with the cut after which EVS stops counting.

    Args:
        result: The result of ``isocore.measure``, with evs among its measures.
        smallest: Count from the smallest eigenvalue, as the paper's script does, and not from the largest.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.measure("demo/en", "demo/es", lexicon="demo/en-es", only="evs", max_words=500)
        >>> figure = isocore.plots.laplacian_spectra(result)
    """
    count = len(result.detail(Spectra).source.eigenvalues)
    return abridged(partial(_spectra, result, smallest), _DRAWN, count)


def _spectra(result: MeasureResult, smallest: bool, drawn: int) -> go.Figure:
    spectra = result.detail(Spectra)
    count, cut = len(spectra.source.eigenvalues), len(spectra.compared(smallest=smallest)[0])
    figure = style.figure(x=_rank_title(smallest), y="Laplacian eigenvalue")
    places = _places(count, drawn, smallest)
    for role, colour, space, spectrum in sides(result, spectra.source, spectra.target):
        index = count - 1 - places if smallest else places
        values, hubs = spectrum.eigenvalues[index], [space.words[row] for row in spectrum.hubs[index]]
        figure.add_scatter(
            x=places + 1,
            y=values,
            name=style.name(space.name),
            mode="lines+markers",
            line_color=colour,
            marker_size=np.where(index < 30, 7, 2),
            marker_line_width=0,
            **style.hover(
                f"{v:.2f}, from the tree around “{style.plain(hub)}”" for v, hub in zip(values, hubs, strict=True)
            ),
            **style.clickable(role, hubs),
        )
    top = max(spectra.source.eigenvalues[0], spectra.target.eigenvalues[0])
    style.add_guide(figure, [cut, cut], [0, top], f"{ENERGY:.0%} cut: {cut:,}")
    return figure if smallest else figure.update_xaxes(**style.log_ticks(1, count))


@public
def evs_build_up(result: MeasureResult, *, smallest: bool = False) -> go.Figure:
    """The running sum of squared differences, which ends at EVS.

    Args:
        result: The result of ``isocore.measure``, with evs among its measures.
        smallest: Count from the smallest eigenvalue, as the paper's script does, and not from the largest.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.measure("demo/en", "demo/es", lexicon="demo/en-es", only="evs", max_words=500)
        >>> figure = isocore.plots.evs_build_up(result)
    """
    left, right = result.detail(Spectra).compared(smallest=smallest)
    return abridged(partial(_build_up, np.cumsum((left - right) ** 2), smallest), _DRAWN, len(left))


def _build_up(running: Values, smallest: bool, drawn: int) -> go.Figure:
    places = _places(len(running), drawn, smallest)
    figure = style.figure(x=_rank_title(smallest), y="EVS so far")
    share = running / (running[-1] or 1)
    figure.add_scatter(
        x=places + 1,
        y=running[places],
        name="Running sum of squared differences",
        showlegend=True,
        mode="lines",
        fill="tozeroy",
        line_color=style.SERIES[0],
        **style.hover(f"The first {place + 1:,} make {share[place]:.0%} of EVS" for place in places),
    )
    return figure if smallest else figure.update_xaxes(**style.log_ticks(1, len(running)))


@public
def singular_values(result: MeasureResult) -> go.Figure:
    """Both centred matrices' singular values, with their effective ranks.

    Args:
        result: The result of ``isocore.measure``, with singular among its measures.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.measure("demo/en", "demo/es", lexicon="demo/en-es", only="singular", max_words=500)
        >>> figure = isocore.plots.singular_values(result)
    """
    singular = result.detail(SingularValues)
    figure = style.figure(x="Direction, from the strongest", y="Singular value")
    for _, colour, space, values in sides(result, singular.source, singular.target):
        rank = effective_rank(values)
        name = f"{style.name(space.name)}: effective rank {rank}"
        shared = {"legendgroup": colour, "line_color": colour}
        figure.add_scatter(x=np.arange(1, len(values) + 1), y=values, name=name, mode="lines", **shared)
        diamond = {"mode": "markers", "marker": {"size": 12, "symbol": "diamond", "color": colour}, "hoverinfo": "skip"}
        figure.add_scatter(x=[rank], y=[values[rank - 1]], showlegend=False, **diamond, **shared)
    return figure.update_yaxes(rangemode="tozero")


def _rank_title(smallest: bool) -> str:
    return f"Rank, from the {'smallest' if smallest else 'largest'}"


def _places(count: int, drawn: int, smallest: bool) -> Rows:
    """Return which of ``count`` places to draw: all near the large eigenvalues, and ever fewer away from them."""
    spread = np.unique(np.geomspace(1, count, drawn).round().astype(int)) - 1
    places = spread if drawn < count else np.arange(count)
    return (count - 1 - places)[::-1] if smallest else places
