"""The adversarial game: its traces, and the way from its map to the right one."""

from collections.abc import Mapping, Sequence
from typing import Any

import plotly.graph_objects as go

from isocore.alignment.unsupervised.discriminator import FOOLED_LOSS, least_loss
from isocore.core.alignment import Trace
from isocore.core.arguments import public
from isocore.core.errors import InputError
from isocore.evaluation.bli.result import AlignResult
from isocore.plots import style

_TITLES = {
    "discriminator_loss": "Discriminator's loss",
    "p_at_1": "Sampled P@1",
    "criterion": "Criterion",
    "map_loss": "Map's loss",
    "discriminator_accuracy": "Discriminator's accuracy",
    "orthogonality": "Distance from a rotation",
}
_GROUP_COLOURS = (style.SHARED, style.NEUTRAL, style.ACCENT)


@public
def discriminator_losses(groups: Mapping[str, Mapping[str, Trace]], *, smoothing: float = 0.1) -> go.Figure:
    """Many runs' discriminator losses, a colour for each group of named runs (Hartmann et al., Figure 2).

    Args:
        groups: By group and then by name, each run's ``alignment.trace``.
        smoothing: The discriminator's label smoothing, which sets the lowest loss that is marked.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> short = {"epochs": 1, "rounds": 100, "refinements": 0}
        >>> result = isocore.align("demo/en", "demo/es", method="adversarial", settings=short, max_words=150)
        >>> figure = isocore.plots.discriminator_losses({"Demo": {"Seed 0": result.alignment.trace}})
    """
    figure = style.figure(height=420, x="Steps of the map", y=_TITLES["discriminator_loss"])
    for number, (group, runs) in enumerate(groups.items()):
        colour = _GROUP_COLOURS[number % len(_GROUP_COLOURS)]
        for place, (name, trace) in enumerate(runs.items()):
            figure.add_scatter(
                x=trace["step"],
                y=trace["discriminator_loss"],
                name=style.plain(group),
                legendgroup=group,
                showlegend=place == 0,
                mode="lines",
                line={"color": style.translucent(colour, 0.75), "width": 2.5 if number == 2 else 1.3},
                **style.hover(f"{style.plain(name)}: {loss:.3f}" for loss in trace["discriminator_loss"]),
            )
    _mark_limits(figure, smoothing)
    return figure.update_layout(showlegend=True)


@public
def game_trace(
    trace: Trace | AlignResult, *, until: int | None = None, smoothing: float = 0.1, refined: float | None = None
) -> go.Figure:
    """One run of the GAN: the discriminator's loss, what the map achieves, and the rest of the trace.

    Args:
        trace: The result of ``isocore.align`` with ``method="adversarial"``, or its ``alignment.trace``.
        until: The last step that is drawn. By default all are.
        smoothing: The discriminator's label smoothing, which sets the lowest loss that is marked.
        refined: The P@1 of the finished map, which Procrustes refined after the GAN, to be marked at the end.

    Returns:
        A Plotly figure.

    Example:
        >>> import isocore
        >>> short = {"epochs": 1, "rounds": 100, "refinements": 0}
        >>> result = isocore.align("demo/en", "demo/es", method="adversarial", settings=short, max_words=150)
        >>> figure = isocore.plots.game_trace(result)
    """
    if "discriminator_loss" not in (trace := trace.alignment.trace if isinstance(trace, AlignResult) else trace):
        raise InputError("This is no trace of a GAN. Align with `method='adversarial'`.")
    last = max(until or 0, trace["step"][-1])
    shown = sum(step <= (until or last) for step in trace["step"])
    panels = [["discriminator_loss"], ["p_at_1", "criterion", "discriminator_accuracy"], ["map_loss", "orthogonality"]]
    figure = _panels({name: values[:shown] for name, values in trace.items()}, panels, "Steps of the map", "lines")
    _mark_limits(figure, smoothing, col=1)
    if refined is None or "p_at_1" not in trace:
        return figure.update_xaxes(range=[0, last])
    figure.add_scatter(
        x=[last, 1.08 * last],
        y=[trace["p_at_1"][-1], refined],
        name=f"P@1 after refinement: {refined:.3f}",
        mode="lines+markers",
        line={"color": style.SERIES[list(_TITLES).index("p_at_1")], "dash": "dot"},
        marker={"symbol": "star", "size": [0, 14], "opacity": 1},
        hoverinfo="skip",
        cliponaxis=False,
        row=1,
        col=2,
    )
    return figure.update_xaxes(range=[0, 1.12 * last])


def loss_path(path: Trace, *, smoothing: float = 0.1) -> go.Figure:
    """A newly trained discriminator's loss, the criterion and P@1, from the GAN's map to the supervised one."""
    figure = _panels(path, [["discriminator_loss"], ["p_at_1", "criterion"]], "", "lines+markers")
    _mark_limits(figure, smoothing, col=1)
    return figure.update_xaxes(tickvals=[0, 50, 100], ticktext=["The GAN's map", "Half way", "Supervised"])


def _panels(trace: Trace, panels: Sequence[Sequence[str]], x: str, mode: str) -> go.Figure:
    figure = style.figure(height=360, x=x, cols=len(panels), horizontal_spacing=0.06)
    for column, names in enumerate(panels, 1):
        for name in (name for name in names if name in trace):
            colour = style.SERIES[list(_TITLES).index(name)]
            texts = (f"{_TITLES[name]} {value:.3f}" for value in trace[name])
            drawn = {"name": _TITLES[name], "mode": mode, "line_color": colour, **style.hover(texts)}
            figure.add_scatter(x=trace["step"], y=trace[name], row=1, col=column, **drawn)
    figure.update_yaxes(rangemode="tozero").update_yaxes(title_text=_TITLES["discriminator_loss"], col=1)
    return figure.update_yaxes(range=[-0.02, 1.02], col=2).update_layout(margin_t=50)


def _mark_limits(figure: go.Figure, smoothing: float, **cell: Any) -> None:
    floor = least_loss(smoothing)
    for loss, meaning, place in ((FOOLED_LOSS, "fooled", "top right"), (floor, "never wrong", "bottom right")):
        figure.add_hline(
            loss,
            line={"color": style.NEUTRAL, "dash": "dash", "width": 1.5},
            annotation={"text": f"{loss:.3f}: {meaning}", "font_size": 13},
            annotation_position=place,
            exclude_empty_subplots=False,
            **cell,
        )
    figure.update_yaxes(range=[floor - 0.05, FOOLED_LOSS + 0.05], **cell)
