"""Scores against corpus size, training duration and preprocessing, from recorded studies and the user's own."""

import streamlit as st

from isocore import plots
from isocore.api.study import open_study, study
from isocore.studies import STUDIES
from isocore.studies.columns import STUDY_MEASURES
from isocore.ui import state, studies, study_form, text, work

LINES = {"Method, seed pairs": "method", "Frequency bin": "bin", "Preprocessing": "normalize"}

st.title("Learning curves", anchor=False)
work.recent_jobs(study)
item = studies.choose("curves")

with text.messages():
    if (result := open_study(item)) is None:
        studies.offer_resume(item)
    else:
        entry, key = STUDIES[result.settings["study"]], item.folder.name
        st.caption(f"{entry.summary} {entry.paper}.")
        measured = [name for name in STUDY_MEASURES if result.has(name)]
        controls = st.container(horizontal=True)
        names = controls.multiselect(
            "Measures",
            measured,
            [name for name in entry.measures if name in measured],
            lambda name: STUDY_MEASURES[name].title,
            key=f"{key}.measures",
            help="\n\n".join(f"**{STUDY_MEASURES[name].title}.** {STUDY_MEASURES[name].meaning}" for name in measured),
            **state.IN_URL,
        )
        if "language" in result.table:
            where = studies.fix_conditions(controls, result, None, key)
            for name in names:
                reading = "A point for each language. If size explained everything, they would lie on the line."
                studies.show(plots.score_by_corpus_size(result, name, where=where), f"languages-{name}", reading, item)
        elif names:
            first = list(LINES.values()).index(entry.lines)
            lines = LINES[
                controls.selectbox("A line for each", LINES, first, key=f"{key}.lines", width=190, **state.IN_URL)
            ]
            figure = plots.learning_curves(
                result, names, lines=lines, where=studies.fix_conditions(controls, result, lines, key)
            )
            reading = (
                "Lines are means and bands the range over random seeds. "
                "Every point has the same test, on which a missing word "
                "counts as wrong. Click a point to make its spaces the current pair."
            )
            wikipedias = (
                " Dotted uprights mark Wikipedias of that size (Vulić et al., Table 1)."
                if result.settings["sizes"]
                else ""
            )
            studies.show(figure, "learning-curves", reading + wikipedias, item)
        studies.provenance(item, result)
        studies.play(item, result)

with (
    st.expander("Run a study of your own", key="own-study", on_change="rerun", **state.IN_URL) as form,
    text.messages(),
):
    if form.open:
        study_form.new_study()
        study_form.open_folder()
