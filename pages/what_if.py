"""From a text to what would help, and how much text it would take."""

import streamlit as st

from isocore.ui.pages.what_if import options, outlook, start
from isocore.ui.shell import pair, state, text

st.title("What if?", anchor=False)
result = start.result()
pair.show_only()
options.open_when_applied(result)

if result:
    st.info(
        text.literal(f"{result.headline} {result.advice}"),
        title=f"The verdict, with the best training that was tried: {result.verdict}",
    )
    outlook.forecast(result)
    options.ranked(result, recorded=st.session_state[start.ORIGIN] == start.EXAMPLE)
    outlook.among_languages(result)
    text.notes(map(state.discreet, result.notes))
