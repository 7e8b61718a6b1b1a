"""Many spaces at once: a heat map, a series' curve, and the table for a paper."""

from functools import partial

import streamlit as st

from isocore import plots
from isocore.alignment import METHODS
from isocore.measures import MEASURES
from isocore.plots.comparison import short_titles
from isocore.ui.pages import compare
from isocore.ui.shell import figures, state, text
from isocore.ui.shell.pair import BEST_FIT, show_only
from isocore.ui.widgets import forms

st.title("Compare", anchor=False)
show_only("normalize")
left, right = st.columns([3, 2])
with left:
    meaning = "All against all. A run stands for its whole series. Add models and files on the Spaces page."
    spaces = compare.choose("Spaces", "spaces", compare.first_spaces(), help=meaning)
with right:
    meaning = "Then each of the spaces meets only these: one reference gives a series' curve, another series a matrix."
    against = compare.choose("Against", "against", [], help=meaning, placeholder="Each other")
answer = st.container()
with st.expander("Methods and measures"):
    titles = {name: method.title for name, method in METHODS.items()}
    methods = st.multiselect("Methods", titles, ["procrustes"], titles.__getitem__, key="methods", **state.IN_URL)
    optional = {name: next(iter(each.scores.values())).title for name, each in MEASURES.items() if each.scores}
    del optional["rsim"]
    first = ["overlap", "cka"]
    only = st.multiselect(
        "Measures, besides RSIM", optional, first, optional.__getitem__, key="measures", **state.IN_URL
    )
    retrieval = forms.choose_retrieval(st)
if not compare.count_pairs(spaces, against):
    st.info("Choose two spaces or more, or a series.", icon=":material/grid_on:")
    st.stop()

result = compare.compute(spaces, against, method=methods or ["procrustes"], only=only, retrieval=retrieval)
if result is None:
    st.stop()


def open_pair(source: str, target: str) -> None:
    state.request(source=source, target=target, lexicon=BEST_FIT)
    st.switch_page("pages/overview.py")


above = answer.container(horizontal=True, vertical_alignment="bottom")
with above:
    scores = {title: key for key, title in result.titles.items()}
    score = scores[st.selectbox("Score", scores, key="score", width=160, **state.IN_URL)]
    method = result.settings["methods"][0]
    if len(methods) > 1 and score in ("p_at_1", "mrr"):
        method = st.selectbox("Method", methods, format_func=titles.__getitem__, key="of", width=260, **state.IN_URL)
edges = result.sources, result.targets
curve = edges[0] != edges[1] and (edges[0].axis is None) != (edges[1].axis is None)
figure = figures.kept(plots.comparison_curve if curve else plots.comparison_matrix, result, score, method=method)
with above:
    text.answer(compare.extremes(result, score, method))
with answer:
    figures.show(figure, "comparison", compare.reading(result, score, curve=curve), on_click=open_pair)
for problem in result.problems():
    st.warning(text.literal(state.discreet(problem)), icon=":material/warning:")

st.subheader("The table", anchor=False)
header, *rows = result.shown_rows()
short = short_titles(name for row in rows for name in row[:2])  # or they would crowd out the numbers
st.dataframe([dict(zip(header, [*map(short.get, row[:2]), *row[2:]], strict=True)) for row in rows], hide_index=True)
st.caption(text.literal(result.caption()))
with st.container(horizontal=True):
    figures.download("LaTeX", partial(str.encode, result.to_latex()), "comparison.tex")
    figures.download("CSV", result.to_csv, "comparison.csv")
if result.notes:
    with st.expander(f"Notes ({len(result.notes)})"):
        text.notes(result.notes)
