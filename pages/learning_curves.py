"""Scores against corpus size, training duration, preprocessing and topic: recorded studies, and the user's own."""

import streamlit as st

from isocore.api.study import open_study, study
from isocore.ui.pages import learning_curves
from isocore.ui.shell import state, text, work
from isocore.ui.shell.pair import show_only
from isocore.ui.widgets import entries, studies, study_form

st.title("Learning curves", anchor=False)
show_only()
work.recent_jobs(study)

with text.messages():
    item = studies.choose("curves")
    if (result := open_study(item)) is None:
        studies.offer_resume(item)
    else:
        learning_curves.draw(item, result)
        st.caption(f"{result.entry.summary} {result.entry.paper}.")
        studies.provenance(item, result)
        studies.play(item, result)

with (
    st.expander("Run a study of your own", key="own-study", on_change="rerun", **state.IN_URL) as form,
    text.messages(),
):
    if form.open:
        study_form.new_study()
        study_form.open_folder()
entries.offer_restore("study")
