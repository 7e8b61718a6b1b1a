"""Fit a map, see how well it translates, look words up, and browse its mistakes."""

import streamlit as st

from isocore import plots
from isocore.alignment import METHODS
from isocore.ui.pages import translate
from isocore.ui.shell import figures, state, text
from isocore.ui.shell.pair import heading
from isocore.ui.widgets import exports, topics, trust, words

pair = heading("Translate")

if result := translate.chosen_map(pair):
    on_lookalikes = pair.lacks_lexicon and not st.session_state.get("test")
    text.answer(translate.headline(result, on_lookalikes=on_lookalikes))
    left, right = st.columns([3, 2], gap="large")
    with left:
        if result.bins:
            reading = "The test words by their rank in the source. Whiskers are 95% intervals."
            figures.show(figures.kept(plots.scores_by_frequency, result), "scores-by-frequency", reading)
        if result.alignment.trace:
            figures.show(
                figures.kept(plots.optimiser_trace, result),
                "optimiser",
                "What the method optimised. It never sees the test words.",
            )
    with right:
        words.look_up(result)
    translate.scores(result)
    trust.show(result.alignment.trust)
    text.notes(result.notes)

    if not result.scores:
        topics.of_map(result)
        exports.offer(result)
        st.stop()

    method = {"method": METHODS[result.alignment.method].title} if not pair.lacks_lexicon else {}
    st.page_link(
        "pages/explore.py", label="See all the words on the map", query_params=method, icon=":material/explore:"
    )
    with (
        st.expander("Shared topics", key="shared-topics-open", on_change="rerun", **state.IN_URL) as shared,
        text.messages(),
    ):
        if shared.open:
            topics.of_map(result)

    translate.mistakes(result, on_lookalikes=on_lookalikes)
