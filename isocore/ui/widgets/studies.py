"""Choosing, starting and showing a study, on the Learning curves and Adversarial pages."""

from pathlib import Path
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from isocore.api.study import listed_title, page_of, study
from isocore.io.atomic import is_busy
from isocore.jobs.queue import shared_limits
from isocore.plots.studies.curves import ring_points
from isocore.studies.tables.files import SPEC_FILE, as_csv, stored_spec
from isocore.studies.tables.result import StudyResult
from isocore.ui.shell import browser, figures, state, text, work
from isocore.ui.shell.pair import Pair
from isocore.ui.widgets import entries, files, word_map
from isocore.workspace.items import Item
from isocore.workspace.snapshots import named_snapshots

KEYS = {"curves": "study", "game": "game-study"}
"""By page, the widget that chooses among its studies."""

_FIRST = {"curves": "recorded/es-duration", "game": "recorded/algorithms"}
_CONDITION_TITLES = {
    "normalize": "Preprocessed by",
    "method": "Method",
    "seed_pairs": "Seed pairs, at most",
    "bin": "Word ranks",
}


def choose(page: str) -> Item:
    items = {name: item for name, item in state.workspace().study_items().items() if page_of(item) == page}
    with st.container(horizontal=True, vertical_alignment="bottom", width="content"):
        return entries.choose("Study", "study", items, _FIRST[page], KEYS[page], lambda name: listed_title(items[name]))


def offer_resume(item: Item) -> None:
    if is_busy(item.folder):
        st.info("This study is running. Its figure will be shown here.", icon=":material/hourglass_empty:")
        return
    st.info("This study has not finished. The cells that it has computed are kept.")
    if st.button("Resume"):
        start(stored_spec(item.folder), item.name, Path(item.details.get("data", files.uploads_folder())))
        st.rerun()


def start(spec: dict[str, Any], name: str, data: Path) -> None:
    """Start a study as a job. On a shared server it gets one core."""
    work.start(study, f"Study {name}", spec=spec, name=name, data=data, workers=1 if shared_limits() else None)
    browser.scroll_to_top()  # where its progress is


def fix_conditions(place: DeltaGenerator, result: StudyResult, free: str | None, key: str) -> dict[str, Any]:
    with place:
        return {column: fix_condition(result, column, key) for column in result.fixed_by(free)}


def fix_condition(result: StudyResult, column: str, key: str) -> Any:
    if len(values := result.conditions[column]) == 1:
        return values[0]
    return st.selectbox(_CONDITION_TITLES[column], values, key=f"{key}.{column}", width=170, **state.IN_URL)


def show(figure: go.Figure, name: str, reading: str, item: Item) -> None:
    """Draw a figure whose points stand for pairs of spaces. Those that are stored can be opened."""
    stored = {name.removeprefix(f"{item.name}/") for name in named_snapshots(item)}

    def use(source: str, target: str) -> None:
        if not {source, target} <= stored:
            state.rerun_with("That point's spaces are not shipped. Only the ringed points open.")
        names = {"source": f"{item.name}/{source}", "target": f"{item.name}/{target}"}
        state.rerun_with(f"The other pages now show {' and '.join(map(text.space, names.values()))}.", **names)

    if ringed := ring_points(figure, stored):
        figures.show(ringed, name, f"{reading} Click a ringed point to make its spaces the current pair.", on_click=use)
    else:
        figures.show(figure, name, reading, on_click=None)


def provenance(item: Item, result: StudyResult) -> None:
    if command := item.details.get("command"):
        code = f" by the code {text.code(result.provenance['code'][:8])}" if result.provenance else ""
        st.caption(
            f":violet-badge[Recorded]{code}. To compute it again: {text.code(command)}, in a clone of isocore. "
            "`DATA` is a folder with the corpora and lexicons that the spec names; `docs/benchmarks.md` lists them."
        )
    with st.container(horizontal=True):
        figures.download("Whole table", lambda: as_csv(result.table), "table.csv")
        figures.download("Spec", state.discreet((item.folder / SPEC_FILE).read_text("utf-8")).encode, SPEC_FILE)


def play(item: Item, result: StudyResult) -> None:
    if result.entry.table != "curves":
        return
    stored, table = set(named_snapshots(item)), result.table
    points = table[table["seed"] == table["seed"].iloc[0]][[result.axis.name, "source", "target"]].drop_duplicates()
    names = {int(at): (f"{item.name}/{left}", f"{item.name}/{right}") for at, left, right in points.to_numpy()}
    normalize = result.conditions["normalize"][0]
    frames = {at: Pair(*pair, normalize=normalize) for at, pair in names.items() if set(pair) <= stored}
    if len(frames) > 1:
        st.subheader("Watch the target take the source's shape", anchor=False)
        word_map.play(result.axis, frames, item.folder.name)
