"""What surrounds every page: the sidebar, and messages in place of tracebacks."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from isocore.ui.shell import browser, pair, state, text, work

# Streamlit's grey for captions and plot text is too faint for a projector. There, what lacks room must also wrap.
_STYLE = """<style>
.stMainBlockContainer {padding: 3.4rem 2rem 4rem; max-width: 1500px}
.stMainBlockContainer h1 {padding-block: 0.3rem 0.7rem}
[data-testid=stSidebarHeader] {height: 2.2rem; margin-bottom: 0}
[data-testid=stTopNav] + div {min-width: 0}
[tabindex="-1"]:focus {outline: none}
.st-key-chosen-pair {scroll-margin-top: 4rem}
.st-key-leads {gap: 0.5rem}
.st-key-leads a {border: 1px solid #8884}
.st-key-browser, :has(> .st-key-awaited), .stElementContainer:has(> .stHtml > style:only-child) {display: none}
[data-testid=stCaptionContainer] {opacity: 0.8}
[data-testid=stCaptionContainer] code {font-size: 0.95em; color: inherit}
[class*=st-key-question-] label code {font: 600 1rem sans-serif; color: inherit; background: none; padding: 0}
[data-testid=stMetricLabel] * {white-space: normal !important}
[data-testid=stHorizontalBlock]:has(> [data-testid=stColumn]) {row-gap: 1rem}
[data-testid=stColumn]:has(.stPlotlyChart) {min-width: min(275px, 100%)}
.st-key-step [data-testid=stColumn]:first-child {min-width: min(600px, 100%)}
.stMainBlockContainer:has(.st-key-explore-header) {padding: 3.8rem 1.2rem 0; max-width: none}
.stPlotlyChart text:not(.annotation-text, .hoverlayer *) {fill-opacity: 1 !important}
@media (max-width: NARROW) {
  .stMainBlockContainer {padding-inline: 1rem}
  [data-testid=stColumn]:has(.stPlotlyChart) {min-width: 100%}
  .st-key-explore-header > :has([data-testid=stCaptionContainer]) {min-width: 100%; order: 1}
  .modebar {display: none !important}
}
</style>""".replace("NARROW", f"{browser.NARROW_PIXELS}px")


@contextmanager
def frame() -> Iterator[None]:
    st.html(_STYLE)
    browser.connect()
    state.apply_requests()
    with st.sidebar:
        pair.choose()
        with st.container(key="awaited"):
            if state.awaited():
                work.rerun_when_due()
    with text.messages():
        yield
    with st.sidebar:
        work.other_running_jobs()
