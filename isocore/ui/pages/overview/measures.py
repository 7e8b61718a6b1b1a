"""The pair's measures: beside their baselines, and all in one table."""

import streamlit as st

from isocore.api.for_pages.baselines import BASELINES, scores_and_baselines
from isocore.diagnosis.result import Diagnosis
from isocore.evaluation.bli.scores import SCORE_TITLES
from isocore.measures import SCORES
from isocore.plots import baselines
from isocore.ui.shell import figures, text
from isocore.ui.shell.pair import Pair


def beside_baselines(pair: Pair, diagnosis: Diagnosis) -> None:
    if cases := pair.compute(scores_and_baselines, f"Scoring {pair} beside baselines", slow=True, diagnosis=diagnosis):
        titles = {key: f"{SCORE_TITLES[key]}: higher is better" for key in ("p_at_1", "mrr")}
        titles |= {
            key: f"{SCORES[key].title}: {SCORES[key].alike} is more alike"
            for key in ("rsim", "mutual_knn", "evs", "gh")
        }
        figures.show(
            baselines.beside_baselines(cases, titles),
            "baselines",
            " ".join(f"**{name}.** {meaning}" for name, meaning in BASELINES.items())
            + " EVS and GH can put noise nearer than a real language: use them to follow one pair through training.",
        )


def every_measure(pair: Pair) -> None:
    if measured := pair.measure():
        titles = ("Measure", "Score", "By chance", "More alike when", "Meaning")
        cells = (
            (SCORES[key].title, *values, SCORES[key].meaning) for key, *values in map(dict.values, measured.records())
        )
        rows = [dict(zip(titles, row, strict=True)) for row in cells]
        columns = dict.fromkeys(("Score", "By chance"), st.column_config.NumberColumn(format="%.3f"))
        st.dataframe(rows, hide_index=True, height="content", column_config=columns, placeholder="")
        text.notes(measured.notes)
