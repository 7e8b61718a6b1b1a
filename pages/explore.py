"""Both vocabularies on one map, which shows where the two spaces have one shape."""

import streamlit as st

from isocore.ui.pages import explore
from isocore.ui.shell.pair import current
from isocore.ui.widgets import word_map

pair = current()
header = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="explore-header")
header.title("Explore", anchor=False, width="content")
names = header.container()  # filled last, as choosing the lexicon takes longer than drawing the demo's map

if run := explore.chosen_run(header, pair):
    word_map.play(*run, "explored-run", height=explore.HEIGHT, buttons=header)
else:
    explore.show_map(header, pair)
names.caption(explore.describe(pair))
