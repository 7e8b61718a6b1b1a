"""One word's neighbours in both spaces, the words that differ most or that changed, and the scatter behind RSIM."""

import streamlit as st

from isocore import plots
from isocore.core.display.numbers import show
from isocore.diagnosis.evidence import are_one_language
from isocore.measures import SCORES
from isocore.ui.pages import changes
from isocore.ui.shell import figures, state, text
from isocore.ui.shell.pair import BEST_FIT, heading
from isocore.ui.shell.sections import open_tab
from isocore.ui.widgets import words
from isocore.ui.widgets.word_list import choose_words

HALVES = {"source": "demo/novels-a", "target": "demo/novels-b", "lexicon": BEST_FIT}

pair = heading("Neighbourhoods")


def all_words() -> None:
    left, right = st.columns([1, 2], gap="large")
    with left:
        listed = choose_words(pair)
    if result := pair.measure("rsim", "overlap", "cka", **listed):
        if result.rsim is not None:
            text.answer(
                f"Over {result.scores['rsim_pairs']:,} words, two words' cosine and that of their translations "
                f"correlate by {show(result.rsim)} (RSIM). A rotated copy has 1, and chance 0."
            )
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


with open_tab([figures.ONE_WORD, "All the words", "Words that changed"], "list") as title:
    if title == figures.ONE_WORD:
        if aligned := pair.align():
            words.graphs(aligned)
    elif not pair.has_translations:
        st.info("This needs a lexicon, or words that both spaces spell alike.", icon=":material/translate:")
    elif title == "All the words":
        all_words()
    elif are_one_language(pair.source, pair.target):
        changes.show(pair)
    else:
        st.info(
            "This needs two spaces of one language, such as of two periods or two corpora.", icon=":material/history:"
        )
        st.button("Try two halves of the novels", on_click=state.request, kwargs=HALVES)
