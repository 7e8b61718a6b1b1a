"""The chosen pair at a glance: its words before and after alignment, and its scores beside baselines."""

import streamlit as st

from isocore import plots
from isocore.api.baselines import BASELINES, THIS_PAIR, scores_and_baselines
from isocore.api.explore import project
from isocore.evaluation.scores import SCORE_MEANINGS, SCORE_TITLES
from isocore.measures import SCORES
from isocore.ui import exports, figures, text
from isocore.ui.pair import heading

pair = heading("Can these two spaces be aligned?")

if aligned := pair.align():
    shown = {
        SCORE_TITLES[key]: (aligned.scores[key].value, SCORE_MEANINGS[key]) for key in ("p_at_1", "p_at_10", "mrr")
    }
    counts = {
        "Test words": (aligned.queries, "Source words of the lexicon that the map was not shown."),
        "Seed pairs": (len(aligned.protocol.seeds), "Translations that the rotation was fitted on."),
    }
    text.metrics(shown | counts)
    figures.show(
        plots.before_and_after(project(aligned)),
        "before-and-after",
        "Held-out words joined to their translations, before and after the best rotation. The shorter the lines "
        "become, the more alike the two shapes are. Click a word to open its neighbourhoods.",
    )
    text.notes(aligned.notes)

st.subheader("The scores beside their baselines", anchor=False)
if cases := pair.compute(scores_and_baselines, f"Scoring {pair} beside baselines"):
    measures = {key: SCORES[key] for key in ("rsim", "mutual_knn", "evs", "gh")}
    text.metrics({score.title: (cases[THIS_PAIR].get(key), score.meaning) for key, score in measures.items()})
    titles = {key: f"{SCORE_TITLES[key]}: higher is better" for key in ("p_at_1", "mrr")}
    titles |= {key: f"{score.title}: {score.alike} is more alike" for key, score in measures.items()}
    figures.show(
        plots.beside_baselines(cases, titles),
        "baselines",
        " ".join(f"**{name}.** {meaning}" for name, meaning in BASELINES.items())
        + " EVS and GH can put noise nearer than a real language: use them to follow one pair through training.",
    )

with st.expander("Every measure", on_change="rerun", key="all-measures") as every:
    if every.open and (measured := pair.measure()):
        rows = [
            {
                "Measure": score.title,
                "Score": measured.scores[key],
                "More alike when": score.alike,
                "Meaning": score.meaning,
            }
            for key, score in SCORES.items()
            if measured.scores[key] is not None
        ]
        st.dataframe(
            rows,
            hide_index=True,
            height="content",
            column_config={"Score": st.column_config.NumberColumn(format="%.3f")},
        )
        text.notes(measured.notes)

if aligned:
    st.subheader("Take it away", anchor=False)
    exports.offer(aligned)
