"""The verdict on the chosen pair, its evidence, what would help, and what to take away."""

import streamlit as st

from isocore.core.display.titles import space_title
from isocore.evaluation.bli.scores import SCORE_MEANINGS
from isocore.measures import SCORES
from isocore.ui.pages.overview import measures, verdict
from isocore.ui.shell import text
from isocore.ui.shell.pair import heading
from isocore.ui.shell.sections import open_tab
from isocore.ui.widgets import exports

pair = heading("Can these two spaces be aligned?")
if pair.lacks_lexicon:
    verdict.offer_word_links(pair)
summary, picture = st.container(), st.container()

# A rotation takes a fraction of the verdict's time, so its picture is drawn first.
if pair.has_translations and not pair.lacks_lexicon:
    verdict.before_and_after(picture, pair.align(), "their translations, before and after the best rotation")

with summary:
    if result := pair.check(remedies=False):
        diagnosis = result.pairs[0]
        verdict.banner(diagnosis)
        if pair.lacks_lexicon:
            verdict.before_and_after(picture, diagnosis.aligned, "those spelled alike, before and after the map")
        left, right = st.columns(2, gap="large")
        with left:
            verdict.reasons(diagnosis)
            verdict.offer_to_drop_affixes(pair, diagnosis)
        with right:
            scores = diagnosis.scores()
            shown = {
                "P@1": (scores["p_at_1"], SCORE_MEANINGS["p_at_1"]),
                "RSIM": (scores["rsim"], SCORES["rsim"].meaning),
            }
            text.metrics(shown)
            verdict.picture(diagnosis, "verdict-scale")

with st.container(horizontal=True, key="leads"):
    st.page_link("pages/explore.py", label="See all the words on the map", icon=":material/explore:")
    st.page_link("pages/spaces.py", label="Check your own pair", icon=":material/folder_open:")
    st.page_link("pages/what_if.py", label="Start from a text", icon=":material/experiment:")

with open_tab(["What would help", "Measures and baselines"], "details") as title:
    if title == "Measures and baselines":
        if result:
            measures.beside_baselines(pair, result.pairs[0])
        measures.every_measure(pair)
        if result:
            verdict.audit(result.pairs[0])
    elif result:
        result = verdict.remedies(pair, result.pairs[0]) or result

if result:
    st.subheader("Take it away", anchor=False)
    with st.container(horizontal=True):
        verdict.offer_report(result)
        if aligned := result.pairs[0].aligned:
            exports.offer(aligned)
    text.notes(result.pairs[0].notes)
    compared = {"spaces": space_title(pair.source_name), "against": space_title(pair.target_name)}
    st.page_link(
        "pages/compare.py", label="Compare with more targets", query_params=compared, icon=":material/grid_on:"
    )
