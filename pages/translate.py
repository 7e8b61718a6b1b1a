"""Fit a map, see how well it translates, look words up, and browse its mistakes."""

import streamlit as st

from isocore import plots
from isocore.alignment import METHODS
from isocore.evaluation.bli.scores import SCORE_MEANINGS, SCORE_TITLES
from isocore.ui.pages import translate
from isocore.ui.shell import figures, state, text
from isocore.ui.shell.pair import heading
from isocore.ui.widgets import exports, topics, trust, words

pair = heading("Translate")

if result := translate.chosen_map(pair):
    on_lookalikes = pair.lacks_lexicon and not st.session_state.get("test")
    scores: dict[str, tuple[float | None, str]] = {
        SCORE_TITLES[key]: (score.value, f"{SCORE_MEANINGS[key]} 95% interval: {score.low:.3f} to {score.high:.3f}.")
        for key, score in result.scores.items()
    }
    coverage = "The share of the lexicon's source words that both spaces can be tested on. The scores count only those."
    seeds_used = len(result.protocol.seeds), "Translations that the map was fitted on."
    if (unlike := result.p_at_1_without_copies) not in (None, result.p_at_1):
        scores["P@1 without copies"] = unlike, SCORE_MEANINGS["p_at_1_without_copies"]
    scores |= {"Coverage": (result.coverage, coverage), "Seed pairs": seeds_used}
    text.metrics(scores, chance={"P@1": result.shuffled_p_at_1})
    trust.show(result.alignment.trust)
    text.notes(result.notes)

    left, right = st.columns([3, 2], gap="large")
    with left:
        if result.bins:
            st.subheader("By frequency", anchor=False)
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

    if not result.scores:
        st.info("With no lexicon for this pair there are no scores, but the map can be tried above and taken away.")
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
