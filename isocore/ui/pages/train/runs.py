"""The runs in the workspace: their loss, their snapshots, and a way to use each."""

from itertools import count

import streamlit as st

from isocore import plots
from isocore.core.display.titles import space_title
from isocore.core.display.wording import setting_title
from isocore.core.series import axis_in
from isocore.training.models import FASTTEXT_FILE
from isocore.ui.shell import figures, state, text
from isocore.ui.shell.pair import SPELLED_ALIKE, Pair, current
from isocore.ui.widgets import entries, exports, word_map
from isocore.workspace.items import Item
from isocore.workspace.run_stores import is_unfinished
from isocore.workspace.snapshots import named_snapshots, position

_EXAMPLE = "recorded/es-duration"


def free_name(stem: str) -> str:
    taken = state.workspace().folder("runs").items()
    return next(name for number in count(1) if (name := f"{stem}-{number}") not in taken)


def browse() -> None:
    runs = state.workspace().folder("runs").items()
    if not state.with_missing("run", runs):
        _recorded_example()
        return
    st.subheader("Your runs", anchor=False)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        run = entries.choose("Run", "run", runs, "", "run").checked()
        if (model := run.folder / FASTTEXT_FILE).exists():
            figures.download("fastText model", model.read_bytes, FASTTEXT_FILE)
    settings, snapshots = run.details["settings"], [item.checked() for item in named_snapshots(run).values()]
    described = " ".join(f"{setting_title(key)}: {value}." for key, value in settings.items())
    if settings.get("engine") != "imported":
        st.expander("How it was trained").caption(text.literal(described))
    text.notes(run.details.get("notes", ()))
    if is_unfinished(run):
        st.info("This run has not finished. The snapshots that it has taken so far are kept.")
    if snapshots:
        text.notes(note for note in snapshots[-1].details["notes"] if note not in run.details.get("notes", ()))
        _show(snapshots)
        onward = {"spaces": run.name, "against": snapshots[-1].name}
        label = "Its curve against a reference, or its matrix against another series"
        st.page_link("pages/compare.py", label=label, query_params=onward, icon=":material/grid_on:")
    if len(snapshots) > 1:
        st.subheader("Watch it take its last shape", anchor=False)
        st.caption("Each space of the run against the last. To play it against another, make it the target on Explore.")
        last, normalize = snapshots[-1].name, current().normalize
        frames = {position(item): Pair(last, item.name, SPELLED_ALIKE, normalize) for item in snapshots}
        word_map.play(axis_in(snapshots[0].details), frames, "run")


def _recorded_example() -> None:
    if (study := state.workspace().study_items().get(_EXAMPLE)) is None:
        return
    st.subheader("A recorded run", anchor=False)
    st.caption(
        "fastText on Spanish novels, from the study on the Learning curves page. Your own runs will appear here."
    )
    _show([item for item in named_snapshots(study).values() if item.details["label"].startswith("target")])


def _show(snapshots: list[Item]) -> None:
    right = st.container()
    if losses := {item.details["tokens"]: item.details["loss"] for item in snapshots if item.details.get("loss")}:
        left, right = right.columns([3, 2], gap="large")
        with left:
            reading = (
                "The loss on sentences that were kept out of training. When it stops falling, more epochs teach little."
            )
            figures.show(plots.held_out_loss(losses), "held-out-loss", reading)
    with right:
        labels = {item.name: _label(item) for item in snapshots}
        latest, key = state.suggest(f"snapshot-of-{snapshots[0].name}", snapshots[-1].name)
        name = st.selectbox("Snapshot", labels, list(labels).index(latest), labels.__getitem__, key=key)
        with st.container(horizontal=True):
            for role in ("source", "target"):
                st.button(f"Use as {role}", on_click=state.request, kwargs={role: name})
            exports.offer_space(state.workspace().space(name))


def _label(snapshot: Item) -> str:
    """Return a recorded snapshot's title, and for the user's own its position and its name."""
    title = space_title(snapshot.name)
    return title if title != snapshot.name else f"{axis_in(snapshot.details).at(position(snapshot))}: {title}"
