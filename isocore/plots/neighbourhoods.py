"""Neighbourhood graphs, the words whose neighbourhoods differ most, and the scatter behind RSIM."""

import math
from functools import partial

import numpy as np
import plotly.graph_objects as go

from isocore.core.arguments import public
from isocore.core.arrays import Matrix
from isocore.core.display.plurals import counted
from isocore.measures.neighbourhood import Neighbourhood, Neighbourhoods
from isocore.measures.overlap import Overlap
from isocore.measures.result import MeasureResult
from isocore.measures.rsim import Relations
from isocore.plots import style
from isocore.plots.data import abridged

_LISTED = 15


@public
def neighbourhood_graphs(pair: Neighbourhoods) -> go.Figure:
    """A word's neighbours in each space. A neighbour that both have stands at the same place in both.

    Args:
        pair: The result of ``isocore.neighbourhoods``.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.align("demo/en", "demo/es", lexicon="demo/en-es", max_words=1000)
        >>> figure = isocore.plots.neighbourhood_graphs(isocore.neighbourhoods(result, "water"))
    """
    titles = [style.name(pair.source_name), style.name(pair.target_name)]
    places = _ring(pair)
    figure = style.figure(
        height=max(400, 100 + 34 * len(pair.source.words)), cols=2, subplot_titles=titles, horizontal_spacing=0.02
    )
    halves = pair.source, pair.target
    for side, (role, colour) in enumerate(style.SIDES.items()):
        half, other, points = halves[side], halves[1 - side], places[side]
        partners = {
            match[side]: f"“{style.plain(other.words[int(match[1 - side])])}” by {match[2]}" for match in pair.shared
        }
        cell = {"row": 1, "col": side + 1}
        _draw_edges(figure, half, points, cell)
        for name, shared in ((f"Only in the {role}", False), ("In both", True)):
            chosen = [place for place in range(len(half.words)) if (place in partners) == shared]
            texts = (
                f"{style.plain(half.words[place])}: cosine {half.cosines[place]:.2f}"
                + (f"<br>matches {partners[place]}" if shared else "")
                for place in chosen
            )
            figure.add_scatter(
                x=points[chosen, 0],
                y=points[chosen, 1],
                name=name,
                showlegend=not (shared and side == 0),
                mode="markers+text",
                marker={
                    "color": style.SHARED if shared else colour,
                    "size": 15,
                    "symbol": "diamond" if shared else "circle",
                },
                text=[style.label(half.words[place], 18) for place in chosen],
                textposition=["middle left" if points[place, 0] < 0 else "middle right" for place in chosen],
                textfont_size=15,
                cliponaxis=False,
                **style.hover(texts),
                **style.clickable(role, (half.words[place] for place in chosen)),
                **cell,
            )
        tag = {"bgcolor": colour, "font": {"color": "white", "size": 17}, "borderpad": 5, "showarrow": False}
        figure.add_annotation(x=0, y=0, text=f"<b>{style.label(half.centre, 16)}</b>", **tag, **cell)
    return figure.update_xaxes(visible=False, range=[-2, 2]).update_yaxes(visible=False, range=[-1.08, 1.08])


@public
def least_shared_words(result: MeasureResult) -> go.Figure:
    """The pairs whose similarities to the other words agree least between the two spaces.

    Args:
        result: The result of ``isocore.measure``, with rsim and overlap among its measures.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.measure("demo/en", "demo/es", lexicon="demo/en-es", only="rsim,overlap", max_words=500)
        >>> figure = isocore.plots.least_shared_words(result)
    """
    return abridged(partial(_least_shared, result), _LISTED, result.detail(Relations).pairs)


def _least_shared(result: MeasureResult, listed: int) -> go.Figure:
    relations, overlap = result.detail(Relations), result.detail(Overlap)
    chosen = np.argsort(relations.agreement, kind="stable")[:listed]
    sources = [result.source.words[row] for row in overlap.source_rows[chosen]]
    targets = [result.target.words[row] for row in overlap.target_rows[chosen]]
    figure = style.figure(height=460, x="RSIM of the word alone")
    texts = (
        f"{style.plain(f'{source} → {target}')}<br>{share:.0%} of its {counted(overlap.neighbours, 'neighbour')} shared"
        for source, target, share in zip(sources, targets, overlap.shared[chosen], strict=True)
    )
    figure.add_scatter(
        x=relations.agreement[chosen],
        y=list(range(len(chosen))),
        name="Word",
        showlegend=False,
        mode="markers",
        marker={"color": style.SERIES[0], "size": 12},
        **style.hover(texts),
        **style.clickable("source", sources),
    )
    typical = float(np.median(relations.agreement))
    style.add_guide(figure, [typical] * 2, [-0.5, len(chosen) - 0.5], f"Median word: {typical:.2f}")
    names = [
        f"{style.label(source, 16)} → {style.label(target, 16)}"
        for source, target in zip(sources, targets, strict=True)
    ]
    return figure.update_yaxes(tickvals=list(range(len(chosen))), ticktext=names, autorange="reversed").update_layout(
        showlegend=True
    )


@public
def rsim_scatter(result: MeasureResult) -> go.Figure:
    """For a sample of word pairs, their cosine in the source against their translations' in the target.

    Args:
        result: The result of ``isocore.measure``, with rsim among its measures.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.measure("demo/en", "demo/es", lexicon="demo/en-es", only="rsim", max_words=500)
        >>> figure = isocore.plots.rsim_scatter(result)
    """
    relations = result.detail(Relations)
    cosines, source, target = relations.sample_cosines, result.source.words, result.target.words
    figure = style.figure(
        height=460, x=f"Cosine in {style.name(result.source.name)}", y=f"Cosine in {style.name(result.target.name)}"
    )
    rows = relations.sample_rows.tolist()
    figure.add_scatter(
        x=cosines[:, 0],
        y=cosines[:, 1],
        name=f"{len(rows):,} of the {math.comb(relations.pairs, 2):,} pairs of words",
        showlegend=True,
        mode="markers",
        marker={"color": style.SERIES[0], "size": 5, "opacity": 0.4},
        **style.hover(style.plain(f"{source[a]}, {source[b]} → {target[c]}, {target[d]}") for a, b, c, d in rows),
        **style.clickable("source", (source[row[0]] for row in rows)),
    )
    span = [cosines.min(), cosines.max()]
    return style.add_guide(figure, span, span, "Isomorphic spaces", hoverinfo="skip")


def _ring(pair: Neighbourhoods) -> tuple[Matrix, Matrix]:
    """Place both sides' neighbours on one ring, linked words together and at heights that keep labels apart."""
    import networkx as nx

    twins = {right: left for left, right, _ in pair.shared}
    source_nodes = list(range(len(pair.source.words)))
    target_nodes = [twins.get(place, len(source_nodes) + place) for place in range(len(pair.target.words))]
    graph = nx.Graph(pair.source.edges)
    graph.add_nodes_from(source_nodes + target_nodes)
    graph.add_edges_from((target_nodes[a], target_nodes[b]) for a, b in pair.target.edges)
    linked = list(nx.utils.reverse_cuthill_mckee_ordering(graph))
    # Each side's words go all round the ring, in that order, with the other side's between them.
    turns: dict[int, float] = {}
    for nodes in (target_nodes, source_nodes):
        turns |= {node: place / len(nodes) for place, node in enumerate(sorted(nodes, key=linked.index))}
    order = sorted(turns, key=turns.__getitem__)
    right = (len(order) + 1) // 2
    heights = np.r_[np.linspace(0.94, -0.94, right), np.linspace(-0.94, 0.94, len(order) - right)]
    points = np.column_stack([np.sqrt(1 - heights**2) * np.where(np.arange(len(order)) < right, 1, -1), heights])
    return points[[order.index(node) for node in source_nodes]], points[[order.index(node) for node in target_nodes]]


def _draw_edges(figure: go.Figure, neighbourhood: Neighbourhood, points: Matrix, cell: dict[str, int]) -> None:
    spokes = np.stack([np.zeros_like(points), points], axis=1)
    links = points[np.array(neighbourhood.edges, dtype=int)]
    for ends, opacity in ((spokes, 0.18), (links, 0.7)):
        line = {"color": style.translucent(style.NEUTRAL, opacity), "width": 1.2}
        figure.add_trace(style.segments(ends, line=line, showlegend=False), **cell)
