"""From a text to what would help, and how much text it would take."""

from functools import partial

import streamlit as st

from isocore.api.report import what_if_report
from isocore.ui.pages.what_if import options, outlook, start
from isocore.ui.shell import figures, pair, state, text

st.title("What if?", anchor=False)
result = start.result(pair.current())
options.open_when_applied(result)

if result:
    draw = st.success if result.best else st.info
    draw(
        text.literal(f"{result.headline} {result.advice} The verdict on the best spaces: {result.verdict}."),
        icon=":material/lightbulb:",
    )
    outlook.forecast(result)
    options.ranked(result, recorded=st.session_state["start"] == start.EXAMPLE)
    outlook.among_languages(result)
    text.notes(map(state.discreet, result.notes))
    figures.download("Report", partial(what_if_report, result), "what-if.html", kind="primary")
