"""The words that changed, against the noise at their frequency."""

from functools import partial

import numpy as np
import plotly.graph_objects as go

from isocore.core.arguments import public
from isocore.plots import style
from isocore.plots.data import abridged
from isocore.semantic_change.result import ChangesResult

_FIRST, _OTHERS, _LABELLED = 300, 1_200, 8
_BAND, _BANDS = 50, 12


@public
def changed_words(result: ChangesResult) -> go.Figure:
    """Each word's distance to itself against its frequency, with the noise, and the real changes marked.

    Args:
        result: The result of ``isocore.changes``.

    Returns:
        A Plotly figure of the 300 most changed words and an even sample of the others.

    Example:
        >>> import isocore
        >>> figure = isocore.plots.changed_words(isocore.changes("demo/novels-a", "demo/novels-b", max_words=1000))
    """
    return abridged(partial(_changed_words, result), _OTHERS, len(result.ranked.scores))


def _changed_words(result: ChangesResult, sampled: int) -> go.Figure:
    ranked, words = result.ranked, result.words
    count, ranks = len(words), np.maximum(*ranked.ranks)
    drawn = np.unique(np.r_[: min(_FIRST, count), np.linspace(0, count - 1, sampled).round().astype(int)])
    figure = style.figure(height=420, x="Frequency rank, where the word is rarer", y="Cosine distance to itself")
    real, others = drawn < ranked.real, "Not judged" if result.obstacle else "Within noise"
    for name, places, colour in ((others, drawn[~real], style.FAINT), ("Changed", drawn[real], style.ACCENT)):
        figure.add_scatter(
            x=ranks[places],
            y=ranked.distances[places],
            name=name,
            mode="markers+text",
            marker={"color": colour, "size": 8 if name == "Changed" else 5},
            text=[style.label(words[place]) if place < _LABELLED else "" for place in places],
            textposition="top center",
            cliponaxis=False,
            **style.hover(f"{style.plain(words[place])}: score {ranked.scores[place]:z.1f}" for place in places),
            **style.clickable("source", (words[place] for place in places)),
        )
    bands = np.split(np.argsort(ranks), np.unique(np.geomspace(_BAND, count, _BANDS).astype(int))[:-1])
    along, typical = ([np.median(values[band]) for band in bands] for values in (ranks, ranked.expected))
    style.add_guide(figure, along, typical, "Typical noise", hoverinfo="skip")
    return figure.update_xaxes(**style.log_ticks(ranks.min(), ranks.max())).update_layout(showlegend=True)
