"""A text's curve and forecast among the recorded languages, its options, and the studies of those languages."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
import plotly.graph_objects as go

from isocore.core.alignment import Trace
from isocore.core.arguments import public
from isocore.core.arrays import DataFrame, Values
from isocore.core.display.numbers import abbreviate, show
from isocore.core.errors import InputError
from isocore.diagnosis.remedies.control import TESTAMENTS, recorded_table
from isocore.evaluation.bli.scores import Estimate
from isocore.plots import style
from isocore.studies.tables.result import StudyResult
from isocore.studies.tables.text_curves import by_word_forms, cost_in_text, curves_in, forms_correlation
from isocore.what_if.result import WhatIfResult

_SCORE = "P@1 on the fixed test"
_FORECAST_TIMES, _FORECAST_POINTS = 10, 21
_LABEL_WIDTH, _LABEL_HEIGHT = 0.12, 0.025  # as shares of the axes
_DASHES = "solid", "dash", "dot"


@public
def forecast(result: WhatIfResult, text: float = 1, seeds: float = 1) -> go.Figure:
    """A text's learning curve and its forecast with the 80% interval, among the recorded languages.

    Args:
        result: The result of ``isocore.whatif``.
        text: Mark the score with so many times the text.
        seeds: Draw the forecast for so many times the seed pairs.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> from isocore.api.texts.what_if import recorded_example
        >>> figure = isocore.plots.forecast(recorded_example(), text=4)
    """
    figure = style.figure(height=380, x="Tokens of text", y=_SCORE)
    doublings = np.linspace(0, np.log2(max(_FORECAST_TIMES, text, result.sizes[-1] / result.tokens)), _FORECAST_POINTS)
    sizes, (scores, low, high) = result.tokens * 2**doublings, result.forecast.band(doublings, np.log2(seeds))
    style.add_band(figure, sizes, low, high, style.TARGET, showlegend=False)
    _add_curve(figure, [point.tokens for point in result.curve], [point.score.precision for point in result.curve])
    figure.add_scatter(
        x=sizes,
        y=scores,
        name="Forecast" + f", {seeds:g} times the seed pairs" * (seeds > 1),
        mode="lines",
        line={"color": style.TARGET, "dash": "dash"},
        **style.hover(result.ahead.with_more(2**doubled, seeds) for doubled in doublings.tolist()),
        **style.columns(low=low.tolist(), high=high.tolist()),
    )
    for control, dash in zip(result.recorded, _DASHES, strict=True):
        tokens, precision = zip(*control.curve, strict=True)
        said = (f"{control.language}: {show(score)} with {abbreviate(size)} tokens" for size, score in control.curve)
        line = {"color": style.NEUTRAL, "dash": dash, "width": 1.5}
        figure.add_scatter(x=tokens, y=precision, name=control.language, mode="lines", line=line, **style.hover(said))
    chance = {"marker": {"color": style.NEUTRAL, "symbol": "x", "size": 8}, "mode": "markers", "name": "Chance"}
    figure.add_scatter(x=[result.tokens], y=[result.chance.precision.value], **chance)
    if text > 1 or seeds > 1:
        marker = {"color": style.ACCENT, "size": 14, "symbol": "diamond"}
        chosen = style.whiskers("y", [result.forecast.at(text, seeds)], style.ACCENT)
        figure.add_scatter(x=[text * result.tokens], name="Your choice", mode="markers", marker=marker, **chosen)
    ends = 0.8 * result.curve[0].tokens, 1.2 * sizes[-1]
    shown = [score for control in result.recorded for size, score in control.curve if size <= 2 * ends[1]]
    figure.update_xaxes(**style.log_ticks(*ends), range=np.log10(ends))
    return figure.update_yaxes(range=[0, 1.08 * max(*high, *shown, result.score.precision.high)])


def growing_curve(trace: Trace) -> go.Figure:
    """The points of a learning curve that is still being measured."""
    figure = style.figure(height=300, x="Tokens of text", y=_SCORE)
    _add_curve(figure, trace["tokens"], list(map(Estimate, trace["value"], trace["low"], trace["high"])))
    figure.update_xaxes(**style.log_ticks(trace["tokens"][0], 16 * trace["tokens"][0]))
    return figure.update_yaxes(rangemode="tozero")


@public
def option_gains(result: WhatIfResult) -> go.Figure:
    """What each option gains on the fixed test, with 95% intervals. The advised ones are green.

    Args:
        result: The result of ``isocore.whatif``.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> from isocore.api.texts.what_if import recorded_example
        >>> figure = isocore.plots.option_gains(recorded_example())
    """
    figure = style.figure(height=110 + 32 * len(result.options), x=f"Change in {_SCORE}")
    colours = [style.SHARED if option.advised else style.FAINT for option in result.options]
    style.add_bars(figure, {option.code: option.gain for option in result.options}, colours, "+.3f")
    return figure.update_xaxes(zeroline=True)


@public
def language_curves(study: StudyResult, *, shifted: bool = False, seed_pairs: int | None = None) -> go.Figure:
    """Each language's learning curve in a ``text-curves`` study, by its first method.

    Args:
        study: The result of ``isocore.study`` or ``isocore.read_study``.
        shifted: Divide each language's tokens by its cost in text against the first, which lays the curves on one.
        seed_pairs: One of the study's numbers of seed pairs. By default the largest.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> figure = isocore.plots.language_curves(isocore.read_study("recorded/novels"), shifted=True)
    """
    curves = curves_in(study.of_kind("texts").table, seed_pairs)
    first = next(iter(curves))
    figure = style.figure(
        height=420, x=f"Tokens, counted as {style.label(first)} ones" if shifted else "Tokens", y=_SCORE
    )
    for (language, rows), colour in zip(curves.items(), cycle(style.SERIES)):
        cost = cost_in_text(rows, curves[first]) if shifted else 1
        if cost is None:
            continue
        figure.add_scatter(
            x=rows["tokens"].to_numpy(float) / cost,
            y=rows["value"],
            name=style.label(language) + f", tokens ÷ {cost:.1f}" * (cost != 1),
            mode="lines+markers",
            line_color=colour,
            **style.hover(
                f"{style.plain(language)}: {show(row.value)} with {abbreviate(row.tokens)} tokens"
                for row in rows.itertuples()
            ),
            **style.columns(low=rows["low"].tolist(), high=rows["high"].tolist()),
        )
    figure.update_xaxes(**style.log_ticks(study.table["tokens"].min(), study.table["tokens"].max()))
    return figure.update_yaxes(rangemode="tozero")


@public
def score_by_word_forms(study: StudyResult) -> go.Figure:
    """Each New Testament's score in a ``text-curves`` study against its number of word forms.

    Args:
        study: The result of ``isocore.study`` or ``isocore.read_study``.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> figure = isocore.plots.score_by_word_forms(isocore.read_study("recorded/testaments"))
    """
    return _by_word_forms(study.of_kind("texts").table)


def among_testaments(result: WhatIfResult) -> go.Figure:
    if not (testament := result.testament):
        raise InputError(f"{result.name} has no New Testament with English beside it.")
    marker = {"color": style.TARGET, "size": 16, "symbol": "diamond"}
    return _by_word_forms(recorded_table(TESTAMENTS)).add_scatter(
        x=[testament.word_forms],
        y=[testament.p_at_1_same_text],
        name=style.name(result.name),
        mode="markers",
        marker=marker,
    )


def _by_word_forms(table: DataFrame) -> go.Figure:
    rows = by_word_forms(table)
    figure = style.figure(height=440, x="Word forms in the text", y="P@1 from the same text")
    figure.add_scatter(
        x=rows["word_forms"],
        name=f"Languages: Spearman {show(forms_correlation(rows))}",
        showlegend=True,
        mode="markers+text",
        marker={"color": style.SERIES[0], "size": 10},
        text=[style.label(language) for language in rows["language"]],
        textposition=_free_sides(np.log(rows["word_forms"].to_numpy()), rows["value"].to_numpy()),
        cliponaxis=False,
        **style.whiskers("y", list(map(Estimate, rows["value"], rows["low"], rows["high"])), style.FAINT),
        **style.hover(
            f"{style.plain(row.language)}: {show(row.value)} from {row.seed_pairs:,} seed pairs"
            for row in rows.itertuples()
        ),
    )
    ends = 0.75 * rows["word_forms"].min(), 1.25 * rows["word_forms"].max()
    figure.update_xaxes(**style.log_ticks(*ends), range=np.log10(ends))
    return figure.update_yaxes(rangemode="tozero")


def _free_sides(x: Values, y: Values) -> list[str]:
    """Put a point's label to its right, unless another point is just there."""
    across, up = (x - x[:, None]) / (np.ptp(x) or 1), np.abs(y - y[:, None]) / (y.max() or 1)
    crowded = ((across > 0) & (across < _LABEL_WIDTH) & (up < _LABEL_HEIGHT)).any(axis=1)
    return np.where(crowded, "middle left", "middle right").tolist()


def _add_curve(figure: go.Figure, tokens: Sequence[float], scores: Sequence[Estimate]) -> None:
    said = (f"{show(score.value)} with {abbreviate(size)} tokens" for size, score in zip(tokens, scores, strict=True))
    look = {"mode": "lines+markers", "line": {"color": style.TARGET, "width": 3}, "marker_size": 9}
    figure.add_scatter(
        x=tokens, name="Your text", **look, **style.whiskers("y", scores, style.FAINT), **style.hover(said)
    )
