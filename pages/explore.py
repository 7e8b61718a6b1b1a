"""Both vocabularies on one map, which shows where the two spaces have one shape."""

import streamlit as st

from isocore.ui.pages import explore
from isocore.ui.shell.pair import current
from isocore.ui.widgets import word_map

pair = current()
header = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="explore-header")
header.title("Explore", anchor=False, width="content")
explore.name_the_pair(header, pair)

if run := explore.chosen_run(header, pair):
    word_map.play(*run, "explored-run", height=explore.HEIGHT, buttons=header)
    st.stop()

method, by = explore.choose_map(header, pair)
picture, below = st.container(), st.container()
with picture:
    if figure := explore.best_figure_so_far(pair, method, by, below):
        word_map.show(figure, "word-map", height=explore.HEIGHT, in_address=True)
    else:
        explore.show_source_alone(pair)
if figure:
    with header:
        word_map.offer_file(figure)
