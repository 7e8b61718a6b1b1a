"""One word's neighbours in both spaces, the words that differ most, and the scatter behind RSIM."""

import streamlit as st

from isocore import plots
from isocore.measures import SCORES
from isocore.ui.shell import figures, text
from isocore.ui.shell.pair import heading
from isocore.ui.widgets import words
from isocore.ui.widgets.word_list import choose_words

pair = heading("Neighbourhoods")
if aligned := pair.align():
    words.graphs(aligned)

if not pair.has_translations:
    st.stop()

st.subheader("All the words", anchor=False)
left, right = st.columns([1, 2], gap="large")
with left:
    listed = choose_words(pair)
if result := pair.measure("rsim", "overlap", "cka", **listed):
    with right:
        keys = "rsim", "rsim_sorted", "mutual_knn", "cka"
        shown = {SCORES[key].title: (result.scores[key], SCORES[key].meaning) for key in keys}
        text.metrics(shown, chance={SCORES[key].title: result.chance(key) for key in keys})
    left, right = st.columns(2)
    reading = (
        "The words whose place differs most: often a word with several senses, or a doubtful entry. "
        "Click one to open it."
    )
    figures.plot(left, plots.least_shared_words, result, reading, on_click=words.walk_to)
    reading = "Each point is two words, as near as they are in each language. RSIM is this cloud's correlation."
    figures.plot(right, plots.rsim_scatter, result, reading, on_click=words.walk_to)
    text.notes(result.notes)
