"""An alignment, word by word: one word's translations, and its neighbourhoods."""

import streamlit as st

from isocore import plots
from isocore.api.explore import example_word, neighbourhoods
from isocore.core.display.plurals import counted
from isocore.evaluation.bli.result import AlignResult
from isocore.ui.shell import browser, figures, state, text
from isocore.ui.shell.sections import section


@section
def look_up(result: AlignResult) -> None:
    word = st.text_input("Look up a source word", placeholder=example_word(result), key="look-up", **state.IN_URL)
    found = result.translate(word.strip() or example_word(result), 8)
    bar = st.column_config.ProgressColumn(width=110, min_value=0, max_value=1, format="%.2f", color="orange")
    st.dataframe([{"Translation": word, "Cosine": cosine} for word, cosine in found], column_config={"Cosine": bar})


def walk_to(side: str, word: str) -> None:
    """Open a word that was clicked on another tab of the page."""
    browser.scroll_to_top()
    st.query_params.update(word=word, side=side)  # fields that are not drawn yet would not put them there
    state.rerun_with(word=word, side=side, list=figures.ONE_WORD)


def _open(side: str, word: str) -> None:
    state.rerun_with(word=word, side=side)


@section
def graphs(aligned: AlignResult) -> None:
    left, middle, right = st.columns(3, gap="medium")
    word = left.text_input("Word", placeholder=example_word(aligned), key="word", **state.IN_URL)
    side = state.segments(middle, "Its space", ["source", "target"], "side")
    count = right.slider("Neighbours", 3, 20, 10, key="neighbours", **state.IN_URL)
    word, side = (word.strip(" "), side) if word.strip(" ") else (example_word(aligned), "source")
    found = neighbourhoods(aligned, word, side="source" if side == "source" else "target", neighbours=count)
    text.answer(
        f"{len(found.shared)} of the {len(found.source.words)} neighbours of “{found.source.centre}” translate to "
        f"neighbours of “{found.target.centre}”. In isomorphic spaces all would."
    )
    reading = (
        "Translations come from the lexicon or the map. Stronger lines join neighbours that are close themselves, "
        f"making {counted(found.source.groups(), 'group')} on the left and {found.target.groups()} on the right. "
        "Click a neighbour to walk to it."
    )
    figures.show(plots.neighbourhood_graphs(found), "neighbourhoods", reading, on_click=_open)
