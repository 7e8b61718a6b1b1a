"""Persistence diagrams and barcodes, and the bottleneck matching behind GH."""

import streamlit as st

from isocore import plots
from isocore.measures import SCORES
from isocore.ui.pages.shapes import gh_in_words
from isocore.ui.shell import figures, state, text
from isocore.ui.shell.pair import heading
from isocore.ui.widgets.word_list import choose_words

pair = heading("Persistence")
left, middle, right = st.columns(3, gap="large")
with left:
    listed = choose_words(pair)
meaning = "Words in each diagram. The distance changes with them, so both sides get the same number."
words = middle.select_slider(
    "Words for clusters", [100, 500, 1000, 2000, 5000], 5000, key="gh-words", help=meaning, **state.IN_URL
)
meaning = "Loops take far longer to find than clusters, so they are found among fewer words."
loop_words = right.select_slider(
    "Words for loops", [50, 100, 200, 300, 400], 200, key="h1-words", help=meaning, **state.IN_URL
)

if result := pair.measure("gh", settings={"gh_words": words}, **listed):
    text.answer(gh_in_words(result))
    text.notes(result.notes)
    left, right = st.columns([2, 3])
    reading = (
        "Grow a ball around every word: a point marks two clusters touching (H0). "
        "Isomorphic spaces have level lines; GH is the cost of the bold match. "
        "A steeper line can be cheaper, since a bar that is matched to 0 costs half its height."
    )
    figures.plot(left, plots.merge_diagram, result, reading)
    reading = (
        "The same merges as bars, around the worst match (shaded), with the words that meet. "
        "Click a bar to open its word."
    )
    figures.plot(right, plots.merge_barcodes, result, reading)
    text.metrics(
        {"GH": (result.gh, SCORES["gh"].meaning), "Words": (result.scores["gh_words"], "Words in each diagram.")}
    )

st.subheader("Loops (H1)", anchor=False)
if loops := pair.measure("loops", slow=True, settings={"h1_words": loop_words}, **listed):
    score, counted = SCORES["gh_h1"], (loops.scores["gh_h1_words"], "Words among which loops were looked for.")
    text.metrics({score.title: (loops.scores["gh_h1"], score.meaning), "Words": counted})
    left, right = st.columns([3, 2])
    reading = "Each point is a ring of words. Those near the diagonal are noise, and are matched to it."
    figures.plot(left, plots.loop_diagram, loops, reading)
    reading = "The rings that last longest, from closing to filling in."
    figures.plot(right, plots.loop_barcodes, loops, reading)
