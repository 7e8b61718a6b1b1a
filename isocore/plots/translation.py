"""Figures of an alignment: its scores, its optimiser, and the words before and after."""

from collections.abc import Iterator, Sequence

import numpy as np
import plotly.graph_objects as go

from isocore.core.arguments import public
from isocore.core.arrays import Matrix
from isocore.core.display.examples import is_coarse
from isocore.core.display.plurals import counted
from isocore.core.errors import InputError
from isocore.evaluation.bli.result import AlignResult
from isocore.evaluation.bli.scores import SCORE_TITLES
from isocore.measures.projection import Projection
from isocore.plots import style
from isocore.plots.gan import discriminator_losses

_LABELS = 10
# A label's room, as shares of a panel's width and height. The narrowest panel has 280 pixels.
_CHARACTER_WIDTH = 0.029
_LINE_HEIGHT = 0.085


@public
def scores_by_frequency(result: AlignResult) -> go.Figure:
    """P@1, P@10 and MRR in each band of source-word frequency, with 95% intervals.

    Args:
        result: The result of ``isocore.align``.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.align("demo/en", "demo/es", lexicon="demo/en-es", max_words=1000)
        >>> figure = isocore.plots.scores_by_frequency(result)
    """
    figure = style.figure(x="Frequency rank of the source word", y="Score on held-out words")
    names = [
        f"{band.label}<br>{counted(band.queries, 'word')}{'' if band.scores else ': too few'}" for band in result.bins
    ]
    for key, colour in zip(("p_at_1", "mrr", "p_at_10"), style.SERIES, strict=False):
        scores = [band.scores[key] if band.scores else None for band in result.bins]
        texts = (f"{SCORE_TITLES[key]} {s.value:.3f} ({s.low:.3f} to {s.high:.3f})" if s else "" for s in scores)
        drawn = style.whiskers("y", scores) | style.hover(texts)
        figure.add_bar(x=names, name=SCORE_TITLES[key], marker_color=colour, **drawn)
    return figure.update_yaxes(range=[0, 1]).update_xaxes(tickangle=0)


@public
def optimiser_trace(result: AlignResult) -> go.Figure:
    """The quantity that an iterative method optimises, step by step.

    Args:
        result: The result of ``isocore.align`` by an iterative method.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.align("demo/en", "demo/es", lexicon="demo/en-es", max_words=500, method="rcsls")
        >>> figure = isocore.plots.optimiser_trace(result)
    """
    if not (trace := result.alignment.trace):
        raise InputError(f"{result.alignment.method} is fitted in one step, so it has no trace. Try another `method`.")
    if "discriminator_loss" in trace:
        return discriminator_losses({"This run": {"Loss": trace}}, smoothing=result.settings["smoothing"])
    name = list(trace)[1]
    figure = style.figure(x="Step", y=name.capitalize())
    texts = ("<br>".join(f"{key}: {column[i]:.6g}" for key, column in trace.items()) for i in range(len(trace["step"])))
    return figure.add_scatter(
        x=trace["step"], y=trace[name], name=name, line_color=style.SERIES[0], **style.hover(texts)
    )


@public
def before_and_after(
    projection: Projection, *, titles: Sequence[str] = ("Before alignment", "After alignment")
) -> go.Figure:
    """Words and their translations in two dimensions, joined by lines, before and after alignment.

    Args:
        projection: The result of ``isocore.project``.
        titles: Of the two panels.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.align("demo/en", "demo/es", lexicon="demo/en-es", max_words=1000)
        >>> figure = isocore.plots.before_and_after(isocore.project(result))
    """
    x, y = (f"{projection.technique} {number}" for number in (1, 2))
    figure = style.figure(height=470, x=x, y=y, cols=2, subplot_titles=list(titles), horizontal_spacing=0.06)
    for column, points in enumerate((projection.before, projection.after), 1):
        span = np.maximum(np.ptp(points, axis=0), 1e-9) * 1.2
        low = points.min(axis=0) - span / 12
        labelled = _label_without_overlap((points - low) / span, projection.source_words + projection.target_words)
        others = [pair for pair in range(len(projection.source_words)) if pair not in labelled]
        for pairs, bold in ((others, False), (labelled, True)):
            traces = _pairs(projection, points, pairs, bold=bold, legend=bold and column == 1)
            figure.add_traces(list(traces), rows=1, cols=column)
        figure.update_xaxes(range=[low[0], low[0] + span[0]], col=column)
        figure.update_yaxes(range=[low[1], low[1] + span[1]], col=column)
    bare = {"showticklabels": False, "showgrid": False, "title_standoff": 4}
    return figure.update_xaxes(**bare).update_yaxes(**bare).update_layout(margin_l=26, margin_b=26)


def _pairs(
    projection: Projection, points: Matrix, pairs: list[int], *, bold: bool, legend: bool
) -> Iterator[go.Scatter]:
    """Yield the lines of some pairs, then their two sides' points. Bold pairs have their words written out."""
    ends = np.stack(np.split(points, 2), axis=1)[pairs]
    words = [(projection.source_words[pair], projection.target_words[pair]) for pair in pairs]
    line = {"color": style.translucent(style.NEUTRAL, 0.8 if bold else 0.12), "width": 1}
    yield style.segments(ends, line=line, showlegend=False)
    for side, (role, colour) in enumerate(style.SIDES.items()):
        yield go.Scatter(
            x=ends[:, side, 0],
            y=ends[:, side, 1],
            name=style.name(projection.names[side]),
            legendgroup=role,
            showlegend=legend,
            mode="markers+text" if bold else "markers",
            marker={"color": colour, "size": 9 if bold else 5, "opacity": 1 if bold else 0.35},
            text=[style.label(pair[side]) for pair in words],
            textposition=("top center", "bottom center")[side],
            textfont_size=14,
            cliponaxis=False,
            **style.hover(style.plain(" → ".join(pair)) for pair in words),
            **style.clickable(role, (pair[side] for pair in words)),
        )


def _label_without_overlap(points: Matrix, words: tuple[str, ...]) -> list[int]:
    """Choose pairs whose two labels are clear of all others. Outlying pairs go first: there is room there."""
    count = len(words) // 2
    widths = np.array([min(len(word.encode("utf-8")), 2 * len(word), 30) + 1 for word in words]) * _CHARACTER_WIDTH
    centres = points + np.repeat([[0, 0.51], [0, -0.51]], count, axis=0) * _LINE_HEIGHT
    remoteness = np.linalg.norm(points[:count] + points[count:] - 2 * points.mean(axis=0), axis=1)
    chosen: list[int] = []
    for pair in np.argsort(-remoteness).tolist():
        if is_coarse(words[pair]) or is_coarse(words[pair + count]):
            continue
        trial = [*chosen, pair, pair + count]
        gaps = np.abs(centres[trial, None] - centres[trial])
        touching = (gaps[..., 0] < (widths[trial, None] + widths[trial]) / 2) & (gaps[..., 1] < _LINE_HEIGHT)
        inside = np.all(np.abs(centres[trial, 0] - 0.5) + widths[trial] / 2 < 0.52)
        if touching.sum() == len(trial) and inside and len(chosen) < 2 * _LABELS:
            chosen = trial
    return chosen[::2]
