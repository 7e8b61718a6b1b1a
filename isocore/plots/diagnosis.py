"""The evidence for a verdict, and what would help."""

from collections.abc import Collection

import plotly.graph_objects as go

from isocore.core.arguments import public
from isocore.core.display.numbers import abbreviate
from isocore.core.errors import InputError
from isocore.diagnosis import thresholds
from isocore.diagnosis.result import CheckResult, Diagnosis
from isocore.evaluation.bli.scores import Estimate
from isocore.plots import style

_HEIGHT = 290


@public
def verdict_scale(diagnosis: Diagnosis | CheckResult) -> go.Figure:
    """The held-out P@1 with its interval, beside its baselines, on the scale of the verdicts.

    Args:
        diagnosis: The result of ``isocore.check`` for one target, or one of its ``pairs``.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.check("demo/en", "demo/es", lexicon="demo/en-es", max_words=2000, remedies=False)
        >>> figure = isocore.plots.verdict_scale(result)
    """
    evidence = (diagnosis := _one(diagnosis)).evidence
    if not (evidence and (held_out := evidence.scored)):
        raise InputError(f"{diagnosis.target} has no score to draw.")
    scores = {"The map": held_out.all.score}
    if held_out.decisive is not held_out.all:
        scores["Without copies"] = held_out.decisive.score
    colours = [style.SERIES[0]] * len(scores) + [style.NEUTRAL] * 2
    scores["Chance"] = held_out.all.chance
    if (copying := diagnosis.scores()["copy_p_at_1"]) is not None:
        scores["Copying the word"] = Estimate(copying, copying, copying)
    figure = style.figure(height=220, x="P@1 on held-out words")
    style.add_bars(figure, scores, colours, ".3f")
    for verdict, start in (("weak", thresholds.WEAK_FROM), ("aligns", thresholds.ALIGNS_FROM)):
        line = {"color": style.NEUTRAL, "dash": "dash", "width": 1}
        figure.add_vline(start, line=line, annotation={"text": verdict, "xanchor": "left"}, annotation_position="top")
    return figure.update_xaxes(range=[0, 1])


@public
def remedy_gains(diagnosis: Diagnosis | CheckResult) -> go.Figure:
    """The change in P@1 that each remedy brought, with 95% intervals.

    Args:
        diagnosis: The result of ``isocore.check`` for one target, or one of its ``pairs``.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.check("demo/en", "demo/es-small", lexicon="demo/en-es", max_words=600)
        >>> figure = isocore.plots.remedy_gains(result)
    """
    remedies = sorted(_one(diagnosis).help.remedies, key=lambda remedy: -remedy.gain.value)
    figure = style.figure(height=_HEIGHT, x="Change in P@1")
    colours = [style.SHARED if remedy.helps else style.FAINT for remedy in remedies]
    style.add_bars(figure, {remedy.title: remedy.gain for remedy in remedies}, colours, "+.3f")
    return figure.update_xaxes(tickformat="+", zeroline=True)


@public
def seed_curve(diagnosis: Diagnosis | CheckResult) -> go.Figure:
    """P@1 against the number of seed pairs.

    Args:
        diagnosis: The result of ``isocore.check`` for one target, or one of its ``pairs``.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> result = isocore.check("demo/en", "demo/es-small", lexicon="demo/en-es", max_words=600)
        >>> figure = isocore.plots.seed_curve(result)
    """
    points = _one(diagnosis).help.seed_curve
    counts, scores = [point.seed_pairs for point in points], [point.precision for point in points]
    figure = style.figure(height=_HEIGHT, x="Seed pairs", y="P@1")
    figure.add_scatter(
        x=counts,
        name="P@1",
        line_color=style.SERIES[0],
        **style.whiskers("y", scores),
        **style.hover(f"{score.value:.3f} from {count:,} pairs" for count, score in zip(counts, scores, strict=True)),
    )
    figure.update_xaxes(type="log", tickvals=counts, tickformat=",")
    return figure.update_yaxes(rangemode="tozero")


@public
def matched_control(diagnosis: Diagnosis | CheckResult) -> go.Figure:
    """The pair's P@1 beside the control language's with as many seed pairs, against the size of the corpus.

    Args:
        diagnosis: The result of ``isocore.check`` with ``tokens`` for one target, or one of its ``pairs``.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> options = {"tokens": "2M", "remedies": False}
        >>> result = isocore.check("demo/en", "demo/es", lexicon="demo/en-es", max_words=2000, **options)
        >>> figure = isocore.plots.matched_control(result)
    """
    diagnosis = _one(diagnosis)
    if not (more_text := diagnosis.help.more_text):
        raise InputError("The control needs a score, and the size of the target's corpus: give `tokens`.")
    control, measured = more_text.control, more_text.precision
    sizes, scores = zip(*control.curve or [(control.tokens, control.precision)], strict=True)
    figure = style.figure(height=_HEIGHT + 40, x="Tokens in the corpus", y="P@1 on the fixed test")
    figure.add_scatter(
        x=sizes,
        y=scores,
        name=f"{style.name(control.language)}, {control.seed_pairs:,} seed pairs",
        mode="lines+markers",
        line_color=style.NEUTRAL,
        **style.hover(f"{score:.3f} with {abbreviate(size)} tokens" for size, score in zip(sizes, scores, strict=True)),
    )
    tokens, marker = more_text.tokens, {"color": style.TARGET, "size": 14}
    name = style.name(diagnosis.target)
    figure.add_scatter(x=[tokens], name=name, mode="markers", marker=marker, **style.whiskers("y", [measured]))
    figure.update_xaxes(**style.log_ticks(min(*sizes, tokens), max(*sizes, tokens)))
    return figure.update_yaxes(rangemode="tozero")


def illustrate(diagnosis: Diagnosis, only: Collection[str] = ()) -> dict[str, tuple[go.Figure, str]]:
    """Return by name the figures that this diagnosis has the data for, each with how to read it."""
    evidence, tried = diagnosis.evidence, diagnosis.help
    wanted = {
        "verdict-scale": (
            evidence and evidence.scored,
            verdict_scale,
            "The map is judged on words that it was not shown. Whiskers are 95% intervals.",
        ),
        "remedies": (
            tried.remedies,
            remedy_gains,
            "Each was tried alone, on the same test words. Green: a gain beyond its 95% interval, and beyond chance.",
        ),
        "seed-curve": (tried.seed_curve, seed_curve, "A curve that still climbs at its end asks for more seed pairs."),
        "control": (
            tried.more_text,
            matched_control,
            "Near the grey line, the amount of data explains the score. The control has other text and "
            "other test words, so only a wide gap means something.",
        ),
    }
    chosen = {name: wanted[name] for name in only or wanted}
    return {name: (draw(diagnosis), reading) for name, (data, draw, reading) in chosen.items() if data}


def _one(given: Diagnosis | CheckResult) -> Diagnosis:
    if isinstance(given, CheckResult) and len(given.pairs) > 1:
        raise InputError(f"This check has {len(given.pairs)} targets. Pass one of its `pairs`.")
    return given.pairs[0] if isinstance(given, CheckResult) else given
