"""What a what-if starts from, and its curve while it is measured."""

from typing import Any, get_args

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from isocore.api.fetch import fetch
from isocore.api.for_pages.what_if import whatif_on_stored
from isocore.api.texts.bibles import text_name
from isocore.api.texts.what_if import recorded_example
from isocore.core.alignment import Trace
from isocore.core.display.titles import space_title
from isocore.core.normalize import DEFAULT_NORMALIZATION, NORMALIZATIONS
from isocore.plots.studies.what_if import growing_curve
from isocore.text.tokens import TokenizerName
from isocore.ui.shell import figures, state, text, work
from isocore.ui.shell.pair import DEFAULTS, open_space
from isocore.ui.widgets import bibles, lexicons, texts
from isocore.what_if.options import ON_REQUEST
from isocore.what_if.result import WhatIfResult
from isocore.workspace.texts import side_names

ORIGIN = "if-from"
EXAMPLE, _CORPUS, _PARALLEL, _LANGUAGE = "An example", "A text and a word list", "A parallel text", "A language's name"


def result() -> WhatIfResult | None:
    """Return the chosen what-if, or show its form and its progress."""
    origins = EXAMPLE, _CORPUS, _PARALLEL, _LANGUAGE
    start = st.container(horizontal=True, vertical_alignment="bottom")
    origin = state.segments(start, "Start from", origins, ORIGIN, wrap=True, label_visibility="collapsed")
    if origin == EXAMPLE:
        st.caption(":violet-badge[Recorded] The demo's New Testament in Spanish and English, with no word list.")
        return recorded_example()
    source_name = _ask_source(start)
    if origin == _LANGUAGE:
        _ask_language()
        return None
    arguments, more = _ask_corpus() if origin == _CORPUS else _ask_parallel(), _ask_more()
    if not arguments:
        st.info(
            f"Choose {origin.lower()}, and the measuring starts. It takes about a minute, and sets your language "
            f"beside {text.space(source_name)}.",
            icon=":material/experiment:",
        )
        return None
    arguments |= more
    if "test" in arguments and "lexicon" in arguments:
        arguments["train"] = arguments.pop("lexicon")
    named = {arguments.get(role) for role in ("text", "source_text", "documents")}
    items = state.workspace().text_items().values()
    folders = [item.folder.name for item in items if named & {item.name, *side_names(item)}]
    source = open_space(source_name)
    arguments |= {"source": source, "max_words": len(source), "workspace": state.workspace()}
    title = f"Measuring {arguments.get('text') or arguments['documents']}"
    return work.compute(whatif_on_stored, title, slow=True, live=_draw_growing, folders=folders, **arguments)


def _ask_source(place: DeltaGenerator) -> str:
    """Ask for the source. It is not the sidebar's, which an applied option changes."""
    names = state.workspace().space_names()
    state.follow_linked_name("if-source", names, space_title)
    offered, first = state.with_missing("if-source", names, map(space_title, names)), names.index(DEFAULTS["source"])
    look: dict[str, Any] = {"width": 240, "help": "The vectors of the language that is translated from."}
    return place.selectbox("Source", offered, first, space_title, key="if-source", **look, **state.IN_URL)


def _ask_corpus() -> dict[str, Any] | None:
    columns, below = st.columns(3), st.container()
    with columns[0]:
        corpus = texts.choose("Text in your language", "if-text", below=below, **state.IN_URL)
    with columns[1]:
        lexicon = lexicons.choose("Word list", "if-list", placeholder="Choose or add one")
    with columns[2]:
        meaning = "On the same subject as yours. It need not be a translation. The source is then trained on it too."
        label = "Text in the source's language (optional)"
        source_text = texts.choose(label, "if-source-text", below=below, help=meaning, **state.IN_URL)
    return {"text": corpus, "lexicon": lexicon, "source_text": source_text} if corpus and lexicon else None


def _ask_parallel() -> dict[str, Any] | None:
    columns, below = st.columns(2), st.container()
    with columns[0]:
        parallel = texts.choose("Parallel text", "if-parallel", parallel=True, below=below, **state.IN_URL)
    with columns[1]:
        lexicon = lexicons.choose(
            "Word list (optional)", "if-parallel-list", placeholder="The text's surest word links"
        )
    return {"documents": parallel} | ({"lexicon": lexicon} if lexicon else {}) if parallel else None


def _ask_language() -> None:
    """Offer to download a language, and then turn the page to it as a parallel text."""
    if not (chosen := bibles.choose()):
        work.recent_jobs(fetch)
        return
    if text_name(chosen) in state.workspace().text_items():
        st.query_params["if-parallel"] = text_name(chosen)  # a list that is not drawn yet would not put it there
        state.rerun_with(bible=None, **{ORIGIN: _PARALLEL, "if-parallel": text_name(chosen), "if-parallel-list": None})
    bibles.offer_download(chosen)
    work.recent_jobs(fetch)


def _ask_more() -> dict[str, Any]:
    with st.expander("Test words, splitting, and slow options"):
        columns = st.columns(4)
        with columns[0]:
            test = lexicons.choose("Test lexicon", "if-test", placeholder="A third of the word list")
        meaning = "*words* lowers the case and drops punctuation. *as-is* splits at spaces only."
        split = columns[1].selectbox(
            "Splitting into words", get_args(TokenizerName), key="if-split", help=meaning, **state.IN_URL
        )
        also = columns[2].multiselect(
            "Also try",
            list(ON_REQUEST),
            format_func=lambda code: f"fastText, {ON_REQUEST[code]} epochs",
            key="if-also",
            placeholder="Nothing slow",
            **state.IN_URL,
        )
        first = NORMALIZATIONS.index(DEFAULT_NORMALIZATION)
        normalize = columns[3].selectbox("Preprocessing", NORMALIZATIONS, first, key="if-normalize", **state.IN_URL)
    return {"tokenizer": split, "also": also, "normalize": normalize} | ({"test": test} if test else {})


def _draw_growing(trace: Trace) -> None:
    figures.draw(growing_curve(trace), "growing-curve")
