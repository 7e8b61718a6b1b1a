"""Guided walks through both papers, and a sandbox with known ground truth."""

import streamlit as st

from isocore.lessons import LESSONS
from isocore.ui.pages import lessons
from isocore.ui.shell.pair import current, show_only
from isocore.ui.shell.sections import open_tab

lessons.give_pair_back()
st.title("Lessons", anchor=False)
titles = [*LESSONS, "Sandbox"]
with open_tab(titles, "lesson") as title:
    if title in LESSONS:
        show_only()
        lessons.walk(LESSONS[title], titles[titles.index(title) + 1])
    else:
        show_only("source")
        lessons.play(current().source)
