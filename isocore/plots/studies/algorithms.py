"""Figures of the algorithm studies: Table 1 of Hartmann et al., and its controls."""

from itertools import product

import plotly.graph_objects as go

from isocore.alignment import METHODS
from isocore.core.arguments import public
from isocore.core.arrays import DataFrame
from isocore.core.settings import choose
from isocore.evaluation.bli.scores import SCORE_TITLES
from isocore.plots import style
from isocore.studies.tables.algorithms import PAIR, AlgorithmTable
from isocore.studies.tables.result import StudyResult

_SCORES = {key: SCORE_TITLES[key] for key in ("p_at_1", "p_at_10")}
_SYMBOLS = ("circle", "square", "diamond", "triangle-up")


@public
def algorithm_matrices(study: StudyResult, measure: str = "p_at_1", *, split: str | None = None) -> go.Figure:
    """Each variant against each, a matrix for each method and preprocessing. A cell is the mean over seeds.

    Args:
        study: The result of ``isocore.study`` or ``isocore.read_study``, for an algorithm study or one of its controls.
        measure: "p_at_1" or "p_at_10".
        split: "disjoint halves" or "same half". By default the study's first.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.read_study("recorded/algorithms")
        >>> figure = isocore.plots.algorithm_matrices(result)
    """
    table = AlgorithmTable.of(study, split)
    choose(_SCORES, measure, "measure")
    panels = _panels(table.runs())
    layout = {"subplot_titles": list(panels), "shared_yaxes": True, "horizontal_spacing": 0.02}
    figure, cells_of_panels = style.grid(len(panels), min(len(panels), 3), (60, 360), **layout)
    across, down = (list(dict.fromkeys(side)) for side in zip(*table.pairs, strict=True))
    for where, (title, runs) in zip(cells_of_panels, panels.items(), strict=True):
        cells = runs.groupby(PAIR, sort=False)
        pairs, means = zip(*((pair, cell[measure].mean()) for pair, cell in cells), strict=True)
        places = {"x": [across.index(pair[0]) for pair in pairs], "y": [down.index(pair[1]) for pair in pairs]}
        colours = {"zmin": 0, "zmax": 1, "colorscale": style.HEAT, "showscale": False, "xgap": 3, "ygap": 3}
        figure.add_heatmap(**places, z=means, hoverinfo="skip", **colours, **where)
        figure.add_scatter(
            **places,
            name=title,
            showlegend=False,
            mode="markers+text",
            marker_opacity=0,
            text=[f"{mean:.2f}" for mean in means],
            textfont_size=13,
            customdata=[list(pair) for pair in pairs],
            **style.columns(value=means),
            **style.hover(_describe(cell, measure) for _, cell in cells),
            **where,
        )
        every = product(range(len(across)), range(len(down)))
        style.answer_in_whole_cells(figure, set(every) - set(zip(*places.values(), strict=True)), **where)
    figure.update_xaxes(**style.categories(across), range=[-0.5, len(across) - 0.5], tickangle=-55)
    return figure.update_yaxes(**style.categories(down), range=[len(down) - 0.5, -0.5]).update_layout(margin_t=30)


@public
def scores_by_variant(study: StudyResult, measure: str = "p_at_1", *, split: str | None = None) -> go.Figure:
    """Every run's score for each pair of variants, or against tokens if the variants differ in size.

    Args:
        study: The result of ``isocore.study`` or ``isocore.read_study``, for an algorithm study or one of its controls.
        measure: "p_at_1" or "p_at_10".
        split: "disjoint halves" or "same half". By default the study's first.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.read_study("recorded/fasttext-samples")
        >>> figure = isocore.plots.scores_by_variant(result)
    """
    table = AlgorithmTable.of(study, split)
    choose(_SCORES, measure, "measure")
    by_size = any(variant["size"] for variant in study.settings["variants"])
    figure = style.figure(height=400, x="Tokens on each side" if by_size else "", y=SCORE_TITLES[measure])
    panels = _panels(table.runs())
    for number, (title, runs) in enumerate(panels.items()):
        colour, pairs = style.SERIES[number % len(style.SERIES)], runs[PAIR].to_numpy().tolist()
        offset = 0.15 * (number - (len(panels) - 1) / 2)
        x = runs["tokens"].tolist() if by_size else [table.pairs.index(tuple(pair)) + offset for pair in pairs]
        if by_size:
            means = runs.groupby("tokens")[measure].mean()
            line = {"line_color": colour, "legendgroup": title, "showlegend": False, "hoverinfo": "skip"}
            figure.add_scatter(x=means.index.tolist(), y=means.tolist(), mode="lines", **line)
        figure.add_scatter(
            x=x,
            y=runs[measure],
            name=title,
            legendgroup=title,
            mode="markers",
            marker={"color": colour, "size": 12, "opacity": 0.7, "symbol": _SYMBOLS[number % len(_SYMBOLS)]},
            customdata=pairs,
            **style.hover(_describe(runs.iloc[[place]], measure) for place in range(len(runs))),
        )
    tokens = table.table["tokens"]
    figure.update_xaxes(
        **style.log_ticks(tokens.min(), tokens.max()) if by_size else style.categories([b for _, b in table.pairs])
    )
    return figure.update_yaxes(range=[-0.04, 1.04]).update_layout(showlegend=True)


@public
def mean_direction_by_variant(study: StudyResult) -> go.Figure:
    """Each variant's inner product with its mean vector by frequency, as trained (Hartmann et al., 2.3).

    Args:
        study: The result of ``isocore.study`` or ``isocore.read_study``, for an algorithm study or one of its controls.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.read_study("recorded/algorithms")
        >>> figure = isocore.plots.mean_direction_by_variant(result)
    """
    rows = AlgorithmTable.of(study).geometry().dropna(subset="step")
    variants = dict(list(rows.groupby("target_variant", sort=False)))
    titles = [style.label(name) for name in variants]
    figure = style.figure(height=280, x="Frequency rank", cols=len(variants), subplot_titles=titles)
    for column, (name, bands) in enumerate(variants.items(), 1):
        line = {"name": style.plain(name), "showlegend": False, "mode": "lines", "line_color": style.SERIES[0]}
        figure.add_scatter(x=bands["step"].tolist(), y=bands["value"], row=1, col=column, **line)
    figure.update_yaxes(rangemode="tozero", zeroline=True).update_yaxes(title_text="Inner product with the mean", col=1)
    return figure.update_layout(margin_t=30)


def _panels(runs: DataFrame) -> dict[str, DataFrame]:
    several = runs["normalize"].nunique() > 1
    return {
        METHODS[method].title + f", {normalize}" * several: group
        for (method, normalize), group in runs.groupby(["method", "normalize"], sort=False)
    }


def _describe(runs: DataFrame, measure: str) -> str:
    first = runs.iloc[0]
    scores = ", ".join(f"{score:.3f}" for score in runs[measure])
    judged = "trusted" in runs and runs["trusted"].notna().all()
    trust = f"<br>Trusted: {runs['trusted'].sum():.0f} of {len(runs)}" if judged else ""
    return f"{style.plain(' → '.join(first[PAIR]))}<br>{SCORE_TITLES[measure]} {scores}{trust}"
