"""Many spaces at once: a heat map, and a series against one reference."""

from collections.abc import Iterable
from itertools import product

import numpy as np
import plotly.graph_objects as go

from isocore.comparison.result import CompareResult
from isocore.comparison.rows import PairRow
from isocore.core.arguments import public
from isocore.core.display.numbers import show
from isocore.core.display.titles import space_title
from isocore.core.errors import InputError
from isocore.core.series import AXES
from isocore.measures import MEASURES, SCORES
from isocore.plots import style

_LABELLED_UP_TO = 14


@public
def comparison_matrix(result: CompareResult, score: str = "p_at_1", *, method: str | None = None) -> go.Figure:
    """A heat map of one score for all pairs. Similar spaces sit together, but a series keeps its order.

    Args:
        result: The result of ``isocore.compare``.
        score: "p_at_1", "mrr", or a score of the measures that were taken, such as "rsim" or "cka".
        method: Whose P@1 or MRR is drawn. By default the first's.

    Returns:
        A Plotly figure, with the sources down and the targets across.

    Example:
        >>> import isocore
        >>> result = isocore.compare("demo/en", "demo/novels-a", "demo/novels-b", max_words=1000)
        >>> figure = isocore.plots.comparison_matrix(result, "rsim")
    """
    values, cells = result.matrix(score, method), result.cells(method)
    lower = score in SCORES and SCORES[score].alike == "lower"
    down, across = (list(range(size)) for size in values.shape)
    if result.sources == result.targets and not result.sources.axis:
        down = across = _together(-values if lower else values)
    sources, targets = [result.sources.names[row] for row in down], [result.targets.names[row] for row in across]
    figure = style.figure(height=min(170 + 44 * len(down), 900))
    shades = {"colorscale": style.HEAT, "reversescale": lower, "xgap": 2, "ygap": 2}
    bar = {"title": {"text": result.titles[score]}, "thickness": 12}
    figure.add_heatmap(z=values[np.ix_(down, across)], hoverinfo="skip", colorbar=bar, **shades)
    drawn = [(x, y, cells[a, b]) for y, a in enumerate(sources) for x, b in enumerate(targets) if (a, b) in cells]
    x, y, rows = zip(*drawn, strict=True)
    figure.add_scatter(
        x=x,
        y=y,
        name=result.titles[score],
        showlegend=False,
        mode="markers+text" if max(values.shape) <= _LABELLED_UP_TO else "markers",
        marker_opacity=0,
        text=[_short(row.value(score)) + "†" * _on_lookalikes(row, score) for row in rows],
        customdata=[[row.source, row.target] for row in rows],
        **style.columns(value=(row.value(score) for row in rows)),
        **style.hover(_describe(result, row, score) for row in rows),
    )
    every = product(range(len(targets)), range(len(sources)))
    style.answer_in_whole_cells(figure, set(every) - set(zip(x, y, strict=True)))
    if any(_on_lookalikes(row, score) for row in rows):
        place = {"xref": "paper", "yref": "paper", "x": 0, "y": 1, "yanchor": "bottom"}
        figure.add_annotation(text="† On lookalikes only: there was no lexicon", showarrow=False, **place)
    x_titles, y_titles = (list(short_titles(names).values()) for names in (targets, sources))
    figure.update_xaxes(**style.categories(x_titles), range=[-0.5, len(targets) - 0.5], tickangle=-40)
    figure.update_yaxes(**style.categories(y_titles), range=[len(sources) - 0.5, -0.5])
    return figure.update_layout(margin_t=24)


@public
def comparison_curve(result: CompareResult, score: str = "p_at_1", *, method: str | None = None) -> go.Figure:
    """One score along a series of layers, checkpoints or periods, with a line for each space that it met.

    Args:
        result: The result of ``isocore.compare``, with a series on one side and ``against`` for the other.
        score: "p_at_1", "mrr", or a score of the measures that were taken, such as "rsim" or "cka".
        method: Whose P@1 or MRR is drawn. By default the first's.

    Returns:
        A Plotly figure. P@1 and MRR have their 95% intervals.

    Example:
        >>> import isocore, numpy, pathlib, tempfile
        >>> rows = numpy.random.default_rng(0).standard_normal((3, 50, 8)).cumsum(axis=0)
        >>> numpy.savez(file := pathlib.Path(tempfile.mkdtemp()) / "layers.npz", *rows)
        >>> result = isocore.compare(file, against=isocore.Space.from_array(rows[-1]))
        >>> figure = isocore.plots.comparison_curve(result, "cka")
    """
    result.matrix(score, method)
    along_sources = result.sources.axis is not None
    series, others = (result.sources, result.targets) if along_sources else (result.targets, result.sources)
    if series.axis is None or series == others:
        raise InputError("A curve needs one series on one side, and `against` for the other.")
    axis, cells = AXES[series.axis], result.cells(method)
    figure = style.figure(x=axis.title, y=result.titles[score])
    for number, other in enumerate(others.names):
        rows = [cells[(name, other) if along_sources else (other, name)] for name in series.names]
        values = {"y": [row.value(score) for row in rows]}
        if score not in SCORES:
            values = style.whiskers("y", [getattr(row.forward, score) for row in rows])
        figure.add_scatter(
            x=series.positions,
            name=style.name(other),
            mode="lines+markers",
            line_color=style.SERIES[number % len(style.SERIES)],
            customdata=[[row.source, row.target] for row in rows],
            **values,
            **style.hover(_describe(result, row, score) for row in rows),
        )
    if axis.counts and series.positions[0] > 0:
        figure.update_xaxes(**style.log_ticks(series.positions[0], series.positions[-1]))
    elif not axis.counts and len(series.positions) <= 2 * _LABELLED_UP_TO:
        figure.update_xaxes(tickvals=series.positions, tickformat="d")
    return figure.update_layout(showlegend=True)


def short_titles(names: Iterable[str]) -> dict[str, str]:
    """Return the spaces' titles by their names, without the folder or the run that all of them are in."""
    titles = {name: space_title(name) for name in names}
    if len({title.rpartition("/")[0] for title in titles.values()}) > 1:
        return titles
    return {name: title.rpartition("/")[2] for name, title in titles.items()}


def _together(similarities: np.ndarray) -> list[int]:
    """Return the leaves of an average-linkage tree, ordered so that neighbours are as similar as can be."""
    from scipy.cluster.hierarchy import leaves_list, linkage

    above = similarities[np.triu_indices(len(similarities), 1)]
    if np.isnan(above).all():
        return list(range(len(similarities)))
    distances = np.nanmax(above) - np.nan_to_num(above, nan=np.nanmin(above))
    return leaves_list(linkage(distances, "average", optimal_ordering=True)).tolist()


def _short(value: float | None) -> str:
    return "–" if value is None else f"{value:z.2f}" if abs(value) < 10 else f"{value:,.0f}"


def _on_lookalikes(row: PairRow, score: str) -> bool:
    return row.lookalikes and row.value(score) is not None and _needs_translations(score)


def _needs_translations(score: str) -> bool:
    return score not in SCORES or any(measure.needs_pairs for measure in MEASURES.values() if score in measure.scores)


def _describe(result: CompareResult, row: PairRow, score: str) -> str:
    chance = row.chance(score)
    value = f"{result.titles[score]} {show(row.value(score))}" + ("" if chance is None else f", chance {show(chance)}")
    doubt = "<br>Not trusted" * (row.forward.trusted is False and score not in SCORES)
    test = style.plain(row.lexicon_title if score in SCORES else row.tested_on)
    tested = f"<br>Tested on {test}" * _needs_translations(score)
    return f"{style.plain(row.source)} → {style.plain(row.target)}<br>{value}{tested}{doubt}"
