"""Two spaces' independent components, side by side with their partners."""

import plotly.graph_objects as go

from isocore.core.arguments import public
from isocore.evaluation.bli.result import AlignResult
from isocore.evaluation.shared_topics import PARTNERS_FROM, SharedTopics, topics_under
from isocore.plots import style

_ROW_PIXELS = 21
NARROW_LETTERS = 22
READING = (
    "Each row is a topic of the source, one of its independent components, beside the target's topic that the map "
    f"takes it to. They are partners if they correlate by {PARTNERS_FROM} or more: there the two shapes agree. "
    "A wrong map pairs topics too, so read the words."
)


@public
def shared_topics(result: AlignResult | SharedTopics, *, letters: int = 42) -> go.Figure:
    """Where two spaces are isomorphic: each one's independent components, read as topics, and their partners.

    Args:
        result: The result of ``isocore.align``, by any method.
        letters: About how many letters of each topic's top words are written out. Hovering shows more.

    Returns:
        A Plotly figure, with a row for each source topic and the target topic that the map takes it to. The number is
        the correlation of the two topics' loadings over the words that the map pairs.

    Example:
        >>> import isocore
        >>> result = isocore.align("demo/en", "demo/es", lexicon="demo/en-es", max_words=1000)
        >>> figure = isocore.plots.shared_topics(result)
    """
    topics = result if isinstance(result, SharedTopics) else topics_under(result)
    strengths, partners = topics.matching.strengths, topics.matching.partners
    order = sorted(range(len(strengths)), key=lambda topic: -strengths[topic])
    sides = [topics.source[topic] for topic in order], [topics.target[partners[topic]] for topic in order]
    values, rows, found = [strengths[topic] for topic in order], list(range(1, len(order) + 1)), topics.matching.found
    figure = style.figure(height=60 + _ROW_PIXELS * len(rows))
    for side, (role, colour) in enumerate(style.SIDES.items()):
        figure.add_scatter(
            x=[0] * len(rows),
            y=rows,
            name=role,
            mode="markers+text",
            marker={"size": 36, "opacity": 0},  # keeps the words clear of the number
            text=[_first(words, letters) for words in sides[side]],
            textposition=("middle left", "middle right")[side],
            textfont={"size": 13, "color": [colour if row <= found else style.NEUTRAL for row in rows]},
            hoverinfo="skip",
        )
        name = {"text": f"<b>{style.name(topics.names[side])}</b>", "font_color": colour, "showarrow": False}
        figure.add_annotation(x=0, y=-0.2, xanchor=("right", "left")[side], xshift=(-24, 24)[side], **name)
    figure.add_scatter(
        x=[0] * len(rows),
        y=rows,
        name="Correlation",
        mode="text",
        text=[f"<b>{value:z.2f}</b>" if value >= PARTNERS_FROM else f"{value:z.2f}" for value in values],
        textfont={"size": 13, "color": [style.SHARED if row <= found else style.NEUTRAL for row in rows]},
        **style.columns(value=values),
        **style.hover(
            f"{style.plain(', '.join(a))}<br>{style.plain(', '.join(b))}" for a, b in zip(*sides, strict=True)
        ),
    )
    if 0 < found < len(rows):
        figure.add_hline(found + 0.5, line={"color": style.NEUTRAL, "dash": "dash", "width": 1})
    figure.update_xaxes(visible=False, range=[-1, 1], fixedrange=True)
    figure.update_yaxes(visible=False, range=[len(rows) + 0.7, -0.9], fixedrange=True)
    return figure.update_layout(showlegend=False, margin={"t": 10, "l": 0, "r": 0})


def _first(words: list[str], letters: int) -> str:
    """Return as many words as fit. Those of East Asian scripts are about twice as wide."""
    texts = (", ".join(words[:count]) for count in range(len(words), 0, -1))
    fitting = (text for text in texts if len(text) + sum(letter > "\u2e80" for letter in text) <= letters)
    return style.label(next(fitting, words[0]), letters)
