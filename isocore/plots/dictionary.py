"""A draft dictionary: how many entries can be had at what precision, and what each kind of evidence adds."""

from functools import partial

import numpy as np
import plotly.graph_objects as go

from isocore.core.arguments import public
from isocore.core.errors import InputError
from isocore.drafting.evidence import EVIDENCE
from isocore.drafting.result import DictionaryResult
from isocore.evaluation.bli.scores import THIN_BIN, mean_share
from isocore.plots import style
from isocore.plots.data import abridged

_POINTS, _CHECKED_POINTS = 120, 9


@public
def draft_precision(draft: DictionaryResult) -> go.Figure:
    """The share of right entries among the surest, as the probabilities promise it and as known words bear it out.

    Args:
        draft: The result of ``isocore.dictionary``.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> draft = isocore.dictionary("demo/en", "demo/es-small", train="demo/en-es", max_words=500)
        >>> figure = isocore.plots.draft_precision(draft)
    """
    if not (words := len(draft.entries.surest)):
        raise InputError("Every word has a translation already, so there are no proposals to draw.")
    return abridged(partial(_precision, draft), _POINTS, words)


def _precision(draft: DictionaryResult, points: int) -> go.Figure:
    entries, words = draft.entries, len(draft.entries.surest)
    counts, checked = (
        np.unique(np.geomspace(min(10, words), words, count).round().astype(int)) for count in (points, _CHECKED_POINTS)
    )
    counts = counts if points < words else np.arange(1, words + 1)
    figure = style.figure(x="Entries, the surest first", y="Precision")
    expected = entries.expected_precision[counts - 1]
    texts = (f"{share:.0%} of {count:,} entries" for share, count in zip(expected, counts, strict=True))
    figure.add_scatter(
        x=counts, y=expected, name="Expected", mode="lines", line_color=style.SERIES[0], **style.hover(texts)
    )
    if scored := draft.evaluation:
        hits = {count: scored.hits_from(entries.surest[count - 1].probability) for count in checked.tolist()}
        shares = {count: mean_share(known.astype(float)) for count, known in hits.items() if len(known) >= THIN_BIN}
        figure.add_scatter(
            x=list(shares),
            name=f"Among {scored.words} as sure",
            mode="markers",
            marker={"color": style.SHARED, "size": 9},
            **style.whiskers("y", list(shares.values())),
            **style.hover(f"{share.value:.0%} of {len(hits[count]):,} words" for count, share in shares.items()),
        )
    figure.update_xaxes(**style.log_ticks(counts[0], words))
    return figure.update_yaxes(range=[0, 1.02], tickformat=".0%")


@public
def draft_evidence(draft: DictionaryResult) -> go.Figure:
    """The draft's P@1, and that of a fit without each kind of evidence, beside the map alone and chance.

    Args:
        draft: The result of ``isocore.dictionary``, with seeds or a test.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> draft = isocore.dictionary("demo/en", "demo/es-small", train="demo/en-es", max_words=500)
        >>> figure = isocore.plots.draft_evidence(draft)
    """
    if not (scored := draft.evaluation) or not draft.chance:
        raise InputError("With no seeds and no `test`, there are no words to score the evidence on.")
    fewer = {f"Without {EVIDENCE[kind].title.lower()}": value for kind, value in scored.without.items()}
    plain = {"VecMap with CSLS": draft.scores["baseline_p_at_1"]} if scored.baseline else {}
    plain["Chance"] = draft.chance
    colours = [style.SERIES[0], *[style.translucent(style.SERIES[0], 0.45)] * len(fewer), *[style.NEUTRAL] * len(plain)]
    figure = style.figure(x=f"P@1 on {scored.words}")
    style.add_bars(figure, {"All the evidence": draft.scores["p_at_1"], **fewer, **plain}, colours, ".1%")
    return figure.update_xaxes(tickformat=".0%")
