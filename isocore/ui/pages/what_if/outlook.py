"""The curve with its forecast, and the sliders that read it."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from isocore import plots
from isocore.api.report import what_if_report
from isocore.evaluation.forecast import MOST_SEEDS
from isocore.plots.studies.what_if import among_testaments
from isocore.studies.tables.text_curves import TESTAMENTS_READING
from isocore.ui.shell import figures, state, text
from isocore.ui.shell.sections import section
from isocore.what_if.result import FIXED_TEST, WhatIfResult

_MOST_TEXT = 10


@section
def forecast(result: WhatIfResult) -> None:
    picture, side = st.columns([2, 1], gap="medium")
    with side:
        look: dict[str, Any] = {"step": 0.5, "format": "%g×", "disabled": not result.forecast.grows, **state.IN_URL}
        more_text = st.slider("More text", 1.0, float(_MOST_TEXT), 4.0, key="more-text", **look)
        more_seeds = st.slider("More seed pairs", 1.0, float(MOST_SEEDS), 1.0, key="more-seeds", **look)
        meaning = "In brackets is the 80% interval, for more text and more pairs of the same kind as yours."
        expected = result.ahead.with_more(more_text, more_seeds)
        st.markdown(f"With none of the changes below, **{expected}**", help=meaning)
        look = {"format": "%g", "key": "goal", "placeholder": f"{result.goals[0]:g}", **state.IN_URL}
        goal = st.number_input("P@1 that you need", 0.01, 0.99, None, 0.05, **look)
        st.markdown(result.needed_for(goal or result.goals[0], more_seeds))
        reported = replace(result, goals=(goal,)) if goal else result
        figures.download("Report", partial(what_if_report, reported), "what-if.html")
    with picture:
        kind = "New Testaments" if result.draft else "novels"
        reading = f"Grey: recorded {kind}, with as many seed pairs and as frequent test words. {FIXED_TEST}"
        figures.show(plots.forecast(result, more_text, more_seeds), "forecast", reading)


def among_languages(result: WhatIfResult) -> None:
    st.subheader("The data or the language?", anchor=False)
    for sentence in filter(None, (result.checked, result.cost, result.testament)):
        st.markdown(text.literal(str(sentence)))
    if result.testament:
        figures.show(figures.kept(among_testaments, result), "testaments", TESTAMENTS_READING)
