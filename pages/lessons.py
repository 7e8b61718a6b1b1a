"""Guided walks through both papers, and a sandbox with known ground truth."""

import streamlit as st

from isocore.lessons import LESSONS
from isocore.ui.pages import lessons
from isocore.ui.shell import state, text
from isocore.ui.shell.pair import current

st.title("Lessons", anchor=False)
titles = [*LESSONS, "Sandbox"]
*walks, sandbox = st.tabs(titles, key="lesson", on_change="rerun", **state.IN_URL)

for tab, lesson, following in zip(walks, LESSONS.values(), titles[1:], strict=True):
    if tab.open:
        with tab, text.messages():
            lessons.walk(lesson, following)

if sandbox.open:
    with sandbox, text.messages():
        lessons.play(current().source)
