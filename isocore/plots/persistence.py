"""Persistence diagrams and barcodes, with the bottleneck matching."""

from functools import partial

import numpy as np
import plotly.graph_objects as go

from isocore.core.arguments import public
from isocore.core.arrays import Matrix
from isocore.core.space import Space
from isocore.measures.gh import Diagrams, Merges
from isocore.measures.loops import Loops
from isocore.measures.result import MeasureResult
from isocore.plots import style
from isocore.plots.data import abridged
from isocore.plots.spectra import sides

_HEIGHT = 430
_MATCHED_SHOWN = 60
_EXTREMES_SHOWN = 12
_LOOP_BARS = 20


@public
def merge_diagram(result: MeasureResult) -> go.Figure:
    """The two H0 diagrams side by side, with an even sample of the matching and its costliest match.

    Every point is born at 0, so each diagram is one column, and the diagonal is the height 0.

    Args:
        result: The result of ``isocore.measure``, with gh among its measures.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.measure("demo/en", "demo/es", lexicon="demo/en-es", only="gh", max_words=500)
        >>> figure = isocore.plots.merge_diagram(result)
    """
    return abridged(partial(_merge_diagram, result), _MATCHED_SHOWN, len(result.detail(Diagrams).source.deaths))


def _merge_diagram(result: MeasureResult, matches: int) -> go.Figure:
    diagrams = result.detail(Diagrams)
    costs, left, right = diagrams.costs(), diagrams.source.deaths, diagrams.target.deaths
    worst, count = int(costs.argmax()), len(costs)
    even = np.linspace(0, count - 1, matches).round().astype(int)
    shown = np.unique(np.r_[even, :_EXTREMES_SHOWN, count - _EXTREMES_SHOWN : count, worst].clip(0, count - 1))

    def segments(bars: list[int]) -> Matrix:
        together = [bar for bar in bars if costs[bar] == abs(left[bar] - right[bar])]
        apart = [bar for bar in bars if costs[bar] != abs(left[bar] - right[bar])]
        across = [((0, left[bar]), (1, right[bar])) for bar in together]
        down = [((x, deaths[bar]), (0.3 + 0.4 * x, 0)) for bar in apart for x, deaths in enumerate((left, right))]
        return np.array([*across, *down])

    figure = style.figure(height=_HEIGHT, x="Birth (0 for every bar)", y="Death: the distance at which clusters merge")
    _draw_matching(figure, segments(shown.tolist()), segments([worst]), costs[worst])
    for x, (role, colour, space, merges) in enumerate(sides(result, diagrams.source, diagrams.target)):
        figure.add_scatter(
            x=[x] * len(shown),
            y=merges.deaths[shown],
            name=style.name(space.name),
            showlegend=False,
            mode="markers",
            marker={"color": colour, "size": 8},
            **_about_merges(role, space, merges, shown.tolist()),
        )
    names = [style.name(result.source.name), style.name(result.target.name)]
    figure.update_xaxes(tickvals=[0, 1], ticktext=names, range=[-0.4, 1.4], ticklabeloverflow="allow")
    return figure.update_yaxes(rangemode="tozero")


@public
def merge_barcodes(result: MeasureResult, *, bars: int = 9) -> go.Figure:
    """The matched H0 bars around the costliest match, each named by the two words that merge.

    Args:
        result: The result of ``isocore.measure``, with gh among its measures.
        bars: How many bars of each side are shown.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.measure("demo/en", "demo/es", lexicon="demo/en-es", only="gh", max_words=500)
        >>> figure = isocore.plots.merge_barcodes(result)
    """
    return abridged(partial(_merge_barcodes, result), bars, len(result.detail(Diagrams).source.deaths))


def _merge_barcodes(result: MeasureResult, bars: int) -> go.Figure:
    diagrams = result.detail(Diagrams)
    worst, count = int(diagrams.costs().argmax()), len(diagrams.source.deaths)
    first = max(0, min(worst - bars // 2, count - bars))
    shown = list(range(first, min(first + bars, count)))
    figure = style.figure(height=_HEIGHT, x="Distance", y="Bar, from the longest")
    for role, colour, space, merges in sides(result, diagrams.source, diagrams.target):
        figure.add_bar(
            x=merges.deaths[shown],
            y=[bar + 1 for bar in shown],
            name=style.name(space.name),
            orientation="h",
            marker_color=colour,
            text=[" – ".join(style.label(space.words[row], 14) for row in merges.joined[bar]) for bar in shown],
            textposition="outside",
            textfont_size=12,
            constraintext="none",
            cliponaxis=False,
            **_about_merges(role, space, merges, shown),
        )
    figure.add_hrect(worst + 0.5, worst + 1.5, fillcolor=style.ACCENT, opacity=0.15, line_width=0, layer="below")
    longest = max(diagrams.source.deaths[first], diagrams.target.deaths[first], 1e-9)
    figure.update_xaxes(range=[0, 1.9 * longest])
    return figure.update_yaxes(autorange="reversed", dtick=1, tickformat=",", showgrid=False)


@public
def loop_diagram(result: MeasureResult) -> go.Figure:
    """The two H1 diagrams with their bottleneck matching.

    Args:
        result: The result of ``isocore.measure`` with ``only="loops"``.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.measure("demo/en", "demo/es", only="loops", max_words=50)
        >>> figure = isocore.plots.loop_diagram(result)
    """
    loops = result.detail(Loops)
    figure = style.figure(height=_HEIGHT, x="Birth: the distance at which a loop closes", y="Death: where it fills in")
    points = np.vstack([loops.source, loops.target])
    if len(points):
        span = [points.min(), points.max()]
        diagonal = {"color": style.NEUTRAL, "dash": "dot", "width": 1}
        figure.add_scatter(x=span, y=span, mode="lines", line=diagonal, showlegend=False, hoverinfo="skip")
        ends = np.array([_ends(loops, int(left), int(right)) for left, right, _ in loops.matching])
        worst = loops.matching[:, 2].argmax()
        _draw_matching(figure, ends, ends[[worst]], loops.matching[worst, 2])
    for (_, colour, space, diagram), symbol in zip(
        sides(result, loops.source, loops.target), ("circle", "diamond"), strict=True
    ):
        marker = {"color": colour, "size": 6, "symbol": symbol, "opacity": 0.85}
        look = {"name": style.name(space.name), "mode": "markers", "marker": marker}
        figure.add_scatter(x=diagram[:, 0], y=diagram[:, 1], **look, **_bars(diagram))
    return figure


@public
def loop_barcodes(result: MeasureResult) -> go.Figure:
    """Each side's longest-lived loops.

    Args:
        result: The result of ``isocore.measure`` with ``only="loops"``.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.measure("demo/en", "demo/es", only="loops", max_words=50)
        >>> figure = isocore.plots.loop_barcodes(result)
    """
    loops = result.detail(Loops)
    return abridged(partial(_loop_barcodes, result), _LOOP_BARS, max(len(loops.source), len(loops.target)))


def _loop_barcodes(result: MeasureResult, bars: int) -> go.Figure:
    loops = result.detail(Loops)
    figure = style.figure(height=_HEIGHT, x="Distance", y="Loop, from the longest-lived")
    for _, colour, space, diagram in sides(result, loops.source, loops.target):
        longest = diagram[np.argsort(diagram[:, 0] - diagram[:, 1])[:bars]]
        figure.add_bar(
            base=longest[:, 0],
            x=longest[:, 1] - longest[:, 0],
            y=np.arange(1, len(longest) + 1),
            name=style.name(space.name),
            orientation="h",
            marker_color=colour,
            **style.hover(f"Born at {birth:.3f}, dies at {death:.3f}" for birth, death in longest),
            **_bars(longest),
        )
    return figure.update_yaxes(autorange="reversed", tickvals=[1, 5, 10, 15, 20], showgrid=False)


def _bars(diagram: Matrix) -> dict[str, object]:
    return style.columns(birth=diagram[:, 0].tolist(), death=diagram[:, 1].tolist())


def _ends(loops: Loops, left: int, right: int) -> Matrix:
    """Return the two ends of a match. A loop without a partner goes to its nearest point on the diagonal."""
    found = [diagram[index] for diagram, index in ((loops.source, left), (loops.target, right)) if index >= 0]
    return np.array([found[0], found[1] if len(found) > 1 else np.full(2, found[0].mean())])


def _draw_matching(figure: go.Figure, matches: Matrix, costliest: Matrix, cost: float) -> None:
    for name, ends, line in (
        ("Matching", matches, {"color": style.FAINT, "width": 1}),
        (f"Bottleneck: {cost:.3f}", costliest, {"color": style.ACCENT, "width": 4}),
    ):
        figure.add_trace(style.segments(ends, name=name, line=line))


def _about_merges(role: str, space: Space, merges: Merges, bars: list[int]) -> dict[str, object]:
    words = [[space.words[row] for row in merges.joined[bar]] for bar in bars]
    texts = (
        f"Bar {bar + 1:,}: “{style.plain(one)}” reaches “{style.plain(other)}” at {merges.deaths[bar]:.3f}"
        for bar, (one, other) in zip(bars, words, strict=True)
    )
    lives = style.columns(birth=[0] * len(bars), death=merges.deaths[bars].tolist())
    return style.hover(texts) | style.clickable(role, (one for one, _ in words)) | lives
