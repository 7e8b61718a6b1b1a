"""The library's spaces and lexicons: adding them, each space's geometry and health, and the lists."""

import streamlit as st

from isocore import plots
from isocore.api.fetch import fetch
from isocore.api.inspect import inspect
from isocore.api.library import add_space_file
from isocore.core.display.plurals import counted
from isocore.core.display.titles import space_title
from isocore.measures.geometry import DESCRIPTIONS
from isocore.ui.pages.spaces import downloads, uploads
from isocore.ui.shell import figures, state, text, work
from isocore.ui.shell.pair import Pair, is_large
from isocore.ui.widgets import entries
from isocore.workspace import Workspace


def show(pair: Pair) -> None:
    left, right = st.columns(2, border=True)
    with left, text.messages():
        uploads.add_space()
    with right, text.messages():
        uploads.add_lexicon()
    with st.container(border=True), text.messages():
        downloads.download_pair()
    if state.paths_allowed():
        with st.container(border=True), text.messages():
            downloads.download_model()
    work.recent_jobs(add_space_file, fetch)

    _geometry(state.workspace(), pair)
    _lists(state.workspace(), pair)


def _geometry(workspace: Workspace, pair: Pair) -> None:
    st.subheader("Geometry and health", anchor=False)

    def open_word(_: str, word: str) -> None:
        side = "target" if name == pair.target_name else "source"
        state.request(**{side: name})
        figures.open_word(side, word)

    with text.messages():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            items = workspace.space_items()
            name = entries.choose("Space", "space", items, pair.source_name, "space", space_title).name
            for role in ("source", "target"):
                st.button(f"Use as {role}", on_click=state.request, kwargs={role: name})
        space = workspace.space(name)
        size = f"{counted(len(space), 'word')} × {counted(space.dimension, 'dimension')}"
        st.caption(f"{size}. Origin: {text.literal(space.origin)}")
        text.notes(space.notes)
        title, slow = f"Inspecting {name}", is_large(space)
        if result := work.compute(
            inspect, title, slow=slow, space=space, normalize=pair.normalize, max_words=len(space)
        ):
            raw, preprocessed = result.raw.scores(), result.preprocessed.scores()
            as_read = ("mean_inner_product", "mean_cosine", "zero_rows", "repeated_rows")
            text.metrics(
                {
                    title: (raw[key], f"{meaning} As read.")
                    if key in as_read
                    else (preprocessed[key], f"{meaning} After preprocessing.")
                    for key, (title, meaning) in DESCRIPTIONS.items()
                }
            )
            left, middle, right = st.columns(3)
            reading = "Far from 0, the words share a direction; a slope ties it to frequency."
            figures.plot(left, plots.mean_direction, result, reading)
            reading = "A curve that leaps to the top means that the space has collapsed."
            figures.plot(middle, plots.variance_explained, result, reading)
            reading = "Hubs turn up as wrong translations; CSLS marks them down."
            figures.plot(right, plots.hubs, result, reading, on_click=open_word)


def _lists(workspace: Workspace, pair: Pair) -> None:
    st.subheader("In the workspace", anchor=False)
    entries.table("Space", workspace.space_items(), {"Words": "words", "Dimensions": "dimension"})
    entries.table("Lexicon", workspace.lexicon_items(), {"Pairs": "pairs"})
    if lexicons := workspace.folder("lexicons").items():
        with text.messages(), st.container(horizontal=True, vertical_alignment="bottom"):
            entries.choose("Your lexicons", "lexicon", lexicons, pair.lexicon_name, "own-lexicon")
