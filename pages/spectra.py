"""Laplacian spectra, where EVS comes from, and singular values."""

import streamlit as st

from isocore import plots
from isocore.measures import SCORES
from isocore.ui.pages.shapes import evs_in_words
from isocore.ui.shell import figures, state, text
from isocore.ui.shell.pair import heading
from isocore.ui.widgets.word_list import choose_words

ENDS = {"Largest": "evs", "Smallest": "evs_smallest"}

pair = heading("Spectra")
left, middle, right = st.columns(3, gap="large")
with left:
    listed = choose_words(pair)
meaning = "At most so many. EVS grows with them, so both sides get the same number."
words = middle.select_slider(
    "Words in each graph", [500, 1000, 2000, 5000, 10000], 10000, key="evs-words", help=meaning, **state.IN_URL
)
meaning = "The paper's text counts from the largest, and its released script from the smallest."
end = state.segments(right, "Eigenvalues that count", ENDS, "end", help=meaning)

if result := pair.measure("evs", "singular", settings={"evs_words": words}, **listed):
    text.answer(evs_in_words(result, smallest=end == "Smallest"))
    text.notes(result.notes)
    left, right = st.columns([3, 2])
    reading = (
        "Each word is joined to its nearest neighbour. Isomorphic graphs have the same curve, and a large "
        "eigenvalue is a hub: click it to open that word."
    )
    figures.plot(left, plots.laplacian_spectra, result, reading, smallest=end == "Smallest")
    reading = "EVS adds up the squared gaps between the two curves as far as the cut. Where this rises, they differ."
    figures.plot(right, plots.evs_build_up, result, reading, smallest=end == "Smallest")
    shown = {
        SCORES[key].title: (result.scores[key], SCORES[key].meaning)
        for key in (ENDS[end], "svg", "cond_hm", "econd_hm")
    }
    text.metrics(shown | {"Words": (result.scores["evs_words"], "Words in each nearest-neighbour graph.")})
    st.subheader("Singular values", anchor=False)
    reading = (
        "How far each space spreads along its strongest directions. "
        "No rotation changes that, so a gap here remains after any."
    )
    figures.show(
        figures.kept(plots.singular_values, result), "singular-values", f"{reading} Diamonds mark the effective ranks."
    )
