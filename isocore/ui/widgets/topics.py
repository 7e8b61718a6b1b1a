"""Two spaces' topics and their partners, under a finished map or while a search finds one."""

import plotly.graph_objects as go
import streamlit as st

from isocore import plots
from isocore.evaluation.bli.result import AlignResult
from isocore.evaluation.shared_topics import SharedTopics, topics_under
from isocore.plots.components import NARROW_LETTERS, READING
from isocore.ui.shell import browser, figures, work


def picture(topics: SharedTopics) -> go.Figure:
    return plots.shared_topics(topics, **{"letters": NARROW_LETTERS} if browser.is_narrow() else {})


def show(topics: SharedTopics) -> None:
    st.markdown(f"**{topics.matching.found} of {len(topics.source)} topics have a partner.**")
    figures.show(picture(topics), "shared-topics", READING)


def of_map(result: AlignResult) -> None:
    if topics := work.compute(topics_under, "Finding the topics", result=result):
        show(topics)
