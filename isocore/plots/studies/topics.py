"""Table 2 of Vulić et al. as a chart."""

from typing import Any

import plotly.graph_objects as go

from isocore.core.arguments import public
from isocore.core.settings import choose
from isocore.evaluation.bli.scores import Estimate
from isocore.plots import style
from isocore.studies.tables.columns import STUDY_MEASURES
from isocore.studies.tables.result import StudyResult
from isocore.studies.tables.topics import TopicTable
from isocore.studies.vulic.published import CONDITIONS

_OFFSET = 0.1


@public
def topic_gaps(study: StudyResult, comparison: str | None = None, *, score: str | None = None) -> go.Figure:
    """Two languages' MRR under each control, and the gap between them, with 95% intervals.

    Args:
        study: The result of ``isocore.study`` or ``isocore.read_study``, for a topic study.
        comparison: The title of one of its comparisons. By default the first.
        score: "mrr_per_pair", which is the paper's and the default, "mrr" or "mrr_fixed_test".

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.read_study("recorded/topics")
        >>> figure = isocore.plots.topic_gaps(result)
    """
    tables = {table.title: table for table in TopicTable.all_in(study.of_kind("topics").table, score)}
    table = choose(tables, comparison or next(iter(tables), ""), "comparison")
    figure = style.figure(height=400, cols=2, horizontal_spacing=0.12)
    for side, name in enumerate(table.languages):
        points = _points(table.estimates("mrr", name), style.plain(name), style.SERIES[side], (2 * side - 1) * _OFFSET)
        figure.add_scatter(**points, marker_symbol=("circle", "square")[side], row=1, col=1)
    gap = _points(table.estimates("gap"), "Gap", style.ACCENT, 0)
    figure.add_scatter(**gap, marker_symbol="diamond", row=1, col=2)
    figure.add_hline(0, line={"color": style.NEUTRAL, "dash": "dash"}, exclude_empty_subplots=False, row=1, col=2)
    names = ["Full", "Equal<br>size", "Same<br>topics", "Lemmas"]
    figure.update_xaxes(tickvals=list(range(len(names))), ticktext=names, tickangle=0, range=[-0.5, len(names) - 0.5])
    figure.update_yaxes(title_text=STUDY_MEASURES[table.score].title, rangemode="tozero", col=1)
    return figure.update_yaxes(title_text=" minus ".join(map(style.label, table.languages)), col=2)


def _points(estimates: dict[str, Estimate], name: str, colour: str, offset: float) -> dict[str, Any]:
    return {
        "x": [CONDITIONS.index(condition) + offset for condition in estimates],
        "name": name,
        "mode": "markers",
        "marker_color": colour,
        "marker_size": 12,
        **style.whiskers("y", list(estimates.values()), colour),
        **style.hover(f"{key}: {gap.value:.3f} ({gap.low:.3f} to {gap.high:.3f})" for key, gap in estimates.items()),
    }
