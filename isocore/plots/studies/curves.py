"""Learning curves from a study's table, and a run's loss."""

from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any

import numpy as np
import plotly.graph_objects as go

from isocore.alignment import METHODS
from isocore.core.arguments import public
from isocore.core.arrays import DataFrame
from isocore.core.display.numbers import abbreviate, show
from isocore.core.display.plurals import counted
from isocore.core.errors import InputError
from isocore.core.series import axis_in
from isocore.core.settings import choose
from isocore.plots import style
from isocore.studies.tables.columns import STUDY_MEASURES
from isocore.studies.tables.result import StudyResult
from isocore.studies.vulic.many_languages import fit_log
from isocore.studies.vulic.published import COMPARABLE_WIKIPEDIAS, comparable_wikipedias
from isocore.training.result import TrainResult

_DASHES = ("solid", "dot", "dash", "dashdot")


@public
def learning_curves(
    study: StudyResult,
    measures: str | Sequence[str] | None = None,
    *,
    lines: str | None = None,
    where: Mapping[str, Any] | None = None,
) -> go.Figure:
    """A panel for each measure along a study's axis: the mean over seeds, in a band from the lowest to the highest.

    Args:
        study: The result of ``isocore.study`` or ``isocore.read_study``, for a study of learning curves.
        measures: Values of the table's ``measure`` column. By default those that suit the study.
        lines: What tells the lines apart: "method" (with each number of seed pairs), "bin" or "normalize".
        where: Fixes the table's other conditions, such as ``{"seed_pairs": 1000}``. By default each is at its first
            value.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.read_study("recorded/es-size")
        >>> figure = isocore.plots.learning_curves(result, ["mrr", "rsim"], lines="bin")
    """
    entry, axis = study.of_kind("curves", "languages").entry, study.axis
    asked = {
        name: choose(STUDY_MEASURES, name, "measure")
        for name in ([measures] if isinstance(measures, str) else measures or entry.measures)
    }
    if not (names := [name for name in asked if study.has(name)]):
        raise InputError(f"This study has no value of {', '.join(asked)}.")
    choose(study.conditions, lines := lines or entry.lines, "condition for `lines` called")
    columns = 1 if entry.stacked or len(names) == 1 else 3 if len(names) == 3 else 2
    layout = {"shared_xaxes": entry.stacked, "horizontal_spacing": 0.12, "gap": 0.18 if entry.stacked else 0.26}
    figure, cells = style.grid(len(names), columns, (90, 190 if entry.stacked else 310), **layout)
    table, by_size = study.select(lines, where), bool(study.settings.get("sizes"))
    listed: set[str] = set()
    for cell, name in zip(cells, names, strict=True):
        title = asked[name].title
        for label, line, rows_of_line in _lines(study, table[table["measure"] == name], lines):
            trace = {"name": label or title, "legendgroup": label, "showlegend": bool(label) and label not in listed}
            _draw_line(figure, rows_of_line, line, by_size, trace, cell)
            listed.add(label)
        figure.update_yaxes(title_text=title, **cell)
        if by_size:
            _mark_wikipedias(figure, table["tokens"].min(), table["tokens"].max(), cell)
    figure.update_xaxes(title_text="Tokens in the corpus" if by_size else axis.title, row=cells[-1]["row"])
    first, last = table[axis.name].min(), table[axis.name].max()
    figure.update_xaxes(
        **style.log_ticks(first, last)
        if axis.counts and first
        else {"tickformat": "d", "dtick": None if last - first > 12 else 1}
    )
    return figure.update_layout(margin_t=70, showlegend=True)


@public
def score_by_corpus_size(
    study: StudyResult, measure: str = "mrr", *, where: Mapping[str, Any] | None = None
) -> go.Figure:
    """Each language's score against the size of its corpus, with the least-squares line.

    Args:
        study: The result of ``isocore.study`` or ``isocore.read_study``, for a study of many languages.
        measure: A value of the table's ``measure`` column.
        where: Fixes the table's other conditions, such as ``{"seed_pairs": 1000}``. By default each is at its first
            value.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> figure = isocore.plots.score_by_corpus_size(isocore.read_study("my-languages"))  # doctest: +SKIP
    """
    table = study.of_kind("curves", "languages").select(None, where)
    rows = table[table["measure"] == measure].dropna(subset="value")
    tokens, scores = rows["tokens"].to_numpy(float), rows["value"].to_numpy()
    figure = style.figure(
        height=440, x="Tokens in the target's corpus", y=choose(STUDY_MEASURES, measure, "measure").title
    )
    figure.add_scatter(
        x=tokens,
        y=scores,
        name="Language",
        mode="markers+text",
        marker={"color": style.SERIES[0], "size": 12},
        text=[style.label(language) for language in rows["language"]],
        textposition="top center",
        cliponaxis=False,
        customdata=rows[["source", "target"]].to_numpy().tolist(),
        **style.hover(
            f"{style.plain(row.language)}: {show(row.value)} on {counted(row.count, 'word')}"
            for row in rows.itertuples()
        ),
    )
    if fit := fit_log(tokens, scores):
        ends = np.array([tokens.min(), tokens.max()])
        name = (
            f"Fit: {fit.slope:+.3f} for ten times the text. Pearson {show(fit.pearson)}, Spearman {show(fit.spearman)}"
        )
        style.add_guide(figure, ends, fit.intercept + fit.slope * np.log10(ends), name)
    return figure.update_xaxes(**style.log_ticks(table["tokens"].min(), table["tokens"].max()))


def ring_points(figure: go.Figure, spaces: Set[str]) -> go.Figure | None:
    """Return a copy with a ring round each point whose two spaces are among these, or ``None`` if no point's are."""
    ringed, found = go.Figure(figure), False
    for trace in ringed.data:
        if trace.customdata is not None:
            rings = [set(pair) <= spaces for pair in trace.customdata]
            trace.marker.line = {"color": style.TARGET, "width": [2 * ring for ring in rings]}
            trace.marker.update(size=[trace.marker.size + 4 * ring for ring in rings], opacity=1)
            found |= any(rings)
    return ringed if found else None


@public
def held_out_loss(losses: Mapping[int, float] | TrainResult) -> go.Figure:
    """One run's loss on held-out text at each snapshot.

    Args:
        losses: The result of ``isocore.train``, or the losses by token count.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = {100_000: 3.1, 300_000: 2.6, 1_000_000: 2.4}
        >>> figure = isocore.plots.held_out_loss(result)
    """
    if isinstance(losses, TrainResult):
        losses = {row["tokens"]: row["loss"] for row in losses.records() if row["loss"]}
    if not losses:
        raise InputError("There is no loss to draw: the corpus was too small to hold any text out.")
    figure = style.figure(height=320, x="Tokens read in training", y="Held-out loss")
    figure.add_scatter(
        x=list(losses),
        y=list(losses.values()),
        name="Held-out loss",
        mode="lines+markers",
        line_color=style.SERIES[0],
        marker_size=9,
        **style.hover(f"{loss:.3f} after {abbreviate(tokens)} tokens" for tokens, loss in losses.items()),
    )
    return figure.update_xaxes(**style.log_ticks(min(losses), max(losses)))


def _lines(study: StudyResult, rows: DataFrame, by: str) -> Iterator[tuple[str, dict[str, str], DataFrame]]:
    """Yield each line's name, look and rows. A measure that the condition does not touch has one unnamed line."""
    conditions, rows = study.conditions, rows.dropna(subset="value")
    if rows[by].isna().all():
        yield "", {"color": style.NEUTRAL}, rows
    elif by == "method":
        for (method, count), line in rows.groupby(["method", "seed_pairs"], sort=False):
            colour = style.SERIES[conditions["seed_pairs"].index(count) % len(style.SERIES)]
            dash = _DASHES[conditions["method"].index(method) % len(_DASHES)]
            yield f"{METHODS[method].title}, {_seeds_used(study, count)}", {"color": colour, "dash": dash}, line
    else:
        for value, line in rows.groupby(by, sort=False):
            place = conditions[by].index(value)
            look = {"color": style.SERIES[place % len(style.SERIES)], "dash": _DASHES[place % len(_DASHES)]}
            yield f"Words: {value}" if by == "bin" else value, look, line


def _seeds_used(study: StudyResult, asked: int) -> str:
    """Say on how many seed pairs a line's maps were fitted. A lexicon or a small space may have fewer than asked."""
    table = study.table
    used = table["value"][(table["measure"] == "usable_seeds") & (table["seed_pairs"] == asked)]
    fewest, most = (f"{count:,.0f}" for count in (used.min(), used.max()))
    span = most if fewest == most else f"{fewest} to {most}"
    return f"{span} seed pairs" + f" ({asked:,} asked for)" * bool(used.max() < asked)


def _draw_line(
    figure: go.Figure, rows: DataFrame, line: dict[str, str], by_size: bool, trace: dict[str, Any], cell: dict[str, int]
) -> None:
    # Seeds hold out different sentences, so the token counts of their full runs differ in the last digits.
    axis = axis_in(rows)
    values = {"mean": ("value", "mean"), "low": ("value", "min"), "high": ("value", "max"), "seeds": ("value", "size")}
    spaces = {"source": ("source", "first"), "target": ("target", "first")}
    points = rows.groupby("point").agg(position=(axis.name, "mean"), **values, **spaces)
    x = points["position"].to_numpy(float)
    low, high = points["low"].to_numpy(), points["high"].to_numpy()
    style.add_band(figure, x, low, high, line["color"], legendgroup=trace["legendgroup"], showlegend=False, **cell)

    def describe(point: Any) -> str:
        like = comparable_wikipedias(point.position) if by_size else ()
        where = f"With {abbreviate(point.position)} tokens" if by_size else axis.at(point.position)
        spread = f"{show(point.low)} to {show(point.high)} over {counted(point.seeds, 'run')}"
        return f"{where}: {show(point.mean)}<br>{spread}" + f"<br>Like Wikipedia in {', '.join(like)}" * bool(like)

    pairs = points[["source", "target"]].to_numpy().tolist()
    figure.add_scatter(
        x=x,
        y=points["mean"],
        mode="lines+markers",
        line=line,
        marker_size=8,
        customdata=pairs,
        **style.hover(map(describe, points.itertuples())),
        **style.columns(low=low.tolist(), high=high.tolist()),
        **trace,
        **cell,
    )


def _mark_wikipedias(figure: go.Figure, low: int, high: int, cell: dict[str, int]) -> None:
    for size, languages in COMPARABLE_WIKIPEDIAS.items():
        if low <= size <= high:
            figure.add_vline(size, line={"color": style.FAINT, "width": 1, "dash": "dot"}, layer="below", **cell)
            name = {
                "text": languages[0],
                "font": {"size": 11, "color": style.NEUTRAL},
                "hovertext": ", ".join(languages),
            }
            figure.add_annotation(
                x=np.log10(size), y=1, yref="y domain", yanchor="top", showarrow=False, **name, **cell
            )
