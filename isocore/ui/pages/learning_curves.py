"""A finished study on the Learning curves page, drawn as its kind of table asks."""

import html
from dataclasses import replace
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from isocore import plots
from isocore.core.display.numbers import show
from isocore.studies.tables.columns import STUDY_MEASURES
from isocore.studies.tables.result import StudyResult
from isocore.studies.tables.text_curves import (
    CURVES_READING,
    TESTAMENTS_READING,
    by_word_forms,
    cost_in_text,
    curves_in,
    forms_correlation,
)
from isocore.studies.tables.topics import TopicTable
from isocore.ui.shell import figures, state, text
from isocore.ui.widgets import studies
from isocore.workspace.items import Item

_LINES = {"Method, seed pairs": "method", "Frequency bin": "bin", "Preprocessing": "normalize"}


def draw(item: Item, result: StudyResult) -> None:
    {"curves": _curves, "languages": _languages, "texts": _texts, "topics": _topics}[result.entry.table](item, result)


def _curves(item: Item, result: StudyResult) -> None:
    answer, controls, key = st.container(), st.container(horizontal=True), item.folder.name
    if not (names := _choose_measures(controls, result, key)):
        return
    first = list(_LINES.values()).index(result.entry.lines)
    lines = _LINES[controls.selectbox("A line for each", _LINES, first, key=f"{key}.lines", width=190, **state.IN_URL)]
    where = studies.fix_conditions(controls, result, lines, key)
    reading = (
        "Lines are means and bands the range over random seeds. A small space lacks the rarer test words: a fixed "
        "test counts them as wrong, and the other scores leave them out."
    )
    figure = figures.kept(_learning_curves, result, tuple(names), lines, **where)
    if figure.layout.shapes:
        reading += " Dotted uprights mark Wikipedias of that size (Vulić et al., Table 1)."
    with answer:
        text.answer(_course(figure, STUDY_MEASURES[names[0]].title, result))
        studies.show(figure, "learning-curves", reading, item)


def _course(figure: go.Figure, measure: str, result: StudyResult) -> str:
    """Say where the first panel's line starts and ends. Of several lines, take the one that ends highest."""
    lines = [trace for trace in figure.data if trace.customdata is not None and trace.xaxis in (None, "x")]
    if not (lines := [line for line in lines if len(line.x)]):
        return f"These conditions have no value of {measure}."
    line = max(lines, key=lambda line: line.y[-1])
    axis = replace(result.axis, phrase="With {} tokens") if result.settings.get("sizes") else result.axis
    first, last = (f"{show(float(line.y[end]))} {_in_a_sentence(axis.at(line.x[end]))}" for end in (0, -1))
    which = f" on the line that ends highest ({html.unescape(line.name)})" if len(lines) > 1 else ""
    return f"{measure} goes from {first} to {last}{which}."


def _in_a_sentence(phrase: str) -> str:
    return phrase[0].lower() + phrase[1:]


def _learning_curves(result: StudyResult, names: tuple[str, ...], lines: str, **where: object) -> go.Figure:
    return plots.learning_curves(result, names, lines=lines, where=where)


def _languages(item: Item, result: StudyResult) -> None:
    controls, key = st.container(horizontal=True), item.folder.name
    names = _choose_measures(controls, result, key)
    where = studies.fix_conditions(controls, result, None, key)
    for name in names:
        reading = "A point for each language. If size explained everything, they would lie on one straight line."
        studies.show(plots.score_by_corpus_size(result, name, where=where), f"languages-{name}", reading, item)


def _texts(item: Item, result: StudyResult) -> None:
    if result.settings["english_bible"]:
        rows = by_word_forms(result.table)
        correlation = show(forms_correlation(rows))
        text.answer(f"Among {len(rows)} Testaments, word forms and score have a rank correlation of {correlation}.")
        figures.show(figures.kept(plots.score_by_word_forms, result), "word-forms", TESTAMENTS_READING)
        return
    (reference, curve), *others = curves_in(result.table).items()
    costs = {name: cost for name, rows in others if (cost := cost_in_text(rows, curve))}
    if needs := " and ".join(f"{name} needs {cost:g} times its text" for name, cost in costs.items()):
        text.answer(f"To score as {reference} does, {needs}.")
    meaning = "Divides each language's tokens by its cost in text."
    shifted = st.toggle("Lay them on one curve", key=f"{item.folder.name}.shifted", help=meaning, **state.IN_URL)
    figures.show(figures.kept(plots.language_curves, result, shifted=shifted), "language-curves", CURVES_READING)


def _topics(item: Item, result: StudyResult) -> None:
    controls, key, scores = st.container(horizontal=True), item.folder.name, TopicTable.scores_in(result.table)
    titles = [table.title for table in TopicTable.all_in(result.table)]
    title = controls.selectbox("Comparison", titles, key=f"{key}.comparison", width=420, **state.IN_URL)
    score = controls.selectbox("Score", scores, key=f"{key}.score", width=220, **_explained(scores))
    table = TopicTable.all_in(result.table, score)[titles.index(title)]
    reading = (
        "Each step to the right takes one difference between the two languages away. Whiskers are 95% intervals "
        "over test words and runs: a gap whose whisker crosses 0 is noise."
    )
    *findings, basis = table.readings()
    text.answer(" ".join(findings))
    figures.show(plots.topic_gaps(result, title, score=score), "topic-gaps", reading)
    st.dataframe(table.rows(), hide_index=True)
    st.caption(text.literal(basis))


def _choose_measures(place: DeltaGenerator, result: StudyResult, key: str) -> list[str]:
    measured = [name for name in STUDY_MEASURES if result.has(name)]
    first = [name for name in result.entry.measures if name in measured]
    return place.multiselect("Measures", measured, first, key=f"{key}.measures", width=640, **_explained(measured))


def _explained(names: list[str]) -> dict[str, Any]:
    meanings = "\n\n".join(f"**{STUDY_MEASURES[name].title}.** {STUDY_MEASURES[name].meaning}" for name in names)
    return {"format_func": lambda name: STUDY_MEASURES[name].title, "help": meanings, **state.IN_URL}
