"""One word's neighbours in both spaces, the words that differ most, and the scatter behind RSIM."""

import streamlit as st

from isocore import plots
from isocore.api.explore import example_word, neighbourhoods
from isocore.measures import SCORES
from isocore.ui import figures, state, text
from isocore.ui.pair import heading
from isocore.ui.word_list import choose_words


def walk_to(side: str, word: str) -> None:
    state.rerun_with(word=word, side=side)


pair = heading("Neighbourhoods")
if aligned := pair.align():
    left, middle, right = st.columns(3, gap="medium")
    word = left.text_input("Word", placeholder=example_word(aligned), key="word", **state.IN_URL)
    side = middle.segmented_control(
        "Of the", ["source", "target"], default="source", required=True, key="side", **state.IN_URL
    )
    count = right.slider("Neighbours", 3, 20, 10, key="neighbours", **state.IN_URL)
    with text.messages():
        word, side = (word.strip(" "), side) if word.strip(" ") else (example_word(aligned), "source")
        graphs = neighbourhoods(aligned, word, side="source" if side == "source" else "target", neighbours=count)
        figures.show(
            plots.neighbourhood_graphs(graphs),
            "neighbourhoods",
            f"{len(graphs.shared)} of {len(graphs.source.words)} neighbours translate each other, by the lexicon or "
            "by the map; in isomorphic spaces all would. "
            "Stronger lines join neighbours that are close themselves, making "
            f"{graphs.source.groups()} groups on the left and {graphs.target.groups()} on the right. "
            "Click a neighbour to walk to it.",
            on_click=walk_to,
        )

if not pair.has_translations:
    st.stop()

st.subheader("All the words", anchor=False)
left, right = st.columns([1, 2], gap="large")
with left:
    listed = choose_words(pair)
if result := pair.measure("rsim", "overlap", "cka", **listed):
    with right:
        keys = "rsim", "rsim_sorted", "mutual_knn", "cka"
        text.metrics({SCORES[key].title: (result.scores[key], SCORES[key].meaning) for key in keys})
    left, right = st.columns(2)
    with left:
        reading = (
            "The words whose place differs most: often a word with several senses, or a doubtful entry. "
            "Click one to open it."
        )
        figures.show(plots.least_shared_words(result), "least-shared-words", reading, on_click=walk_to)
    with right:
        reading = "Each point is two words, as near as they are in each language. RSIM is this cloud's correlation."
        figures.show(plots.rsim_scatter(result), "rsim-scatter", reading, on_click=walk_to)
    text.notes(result.notes)
