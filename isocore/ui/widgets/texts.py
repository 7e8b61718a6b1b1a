"""The library's texts on a page: choosing one, adding one, and seeing how it is split into words."""

from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from isocore.api.texts.stored import TextResult, add_text, preview_text, usual_name
from isocore.core.display.plurals import counted
from isocore.jobs.queue import shared_limits
from isocore.ui.shell import sharing, state, text, work
from isocore.ui.widgets import files, forms
from isocore.workspace.cache import bytes_in
from isocore.workspace.items import check_name
from isocore.workspace.texts import side_names

_NEW = "Add a text…"
_JOB_FROM_BYTES = 3 * 2**20
_CORPUS = "Plain text, USFM, JSON Lines with id and text, a Wikipedia dump or CoNLL-U; compressed or not."
_PAIRS = "Or one file of pairs: TMX, two columns of sentences, Tatoeba's, or lines with |||."
_TRANSLATION = "Aligned with the first line by line, by chapter and verse, or by the documents' ids."


def choose(
    label: str,
    key: str,
    first: str | None = None,
    *,
    parallel: bool = False,
    below: DeltaGenerator | None = None,
    **look: Any,
) -> str | None:
    """Return the name of a corpus or of a parallel text. The form for a new one opens ``below``, or under the list."""
    names = [*_names(parallel), _NEW]
    place = None if first is None else names.index(first)
    name = st.selectbox(label, state.with_missing(key, names), place, key=key, placeholder="Choose or add one", **look)
    if name == _NEW:
        with below or st.container(), text.messages():
            add(key, parallel=parallel)
        return None
    if name and name not in names:
        if not parallel and name in state.workspace().text_items():
            return state.workspace().corpus(name).name  # which says that it has two sides
        raise state.missing("parallel text" if parallel else "corpus", name)
    return name


def add(key: str, *, parallel: bool | None = None) -> None:
    """Add a corpus, a parallel text, or with ``None`` either, and turn the list ``key`` to it."""
    widgets = [f"{key}-file", f"{key}-translation"]
    asked = [files.ask("Text", widgets[0], meaning=f"{_CORPUS} {_PAIRS}", several=True)]
    if parallel is not False:
        label = "Its translation, unless the text is one file of pairs" if parallel else "Its translation (optional)"
        asked.append(files.ask(label, widgets[1], meaning=_TRANSLATION, several=True))
    if asked[0] is None:
        return
    workspace, paths = state.workspace(), list(filter(None, asked))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = forms.ask_name("Name", workspace.folder("texts").free_name(usual_name(paths[0])), f"{key}-name")
        encodings = ask_encodings(key, ["utf-8"] * len(paths))
        pressed = st.button("Add the text", key=f"{key}-add", type="primary")
    work.recent_jobs(add_text)
    if not pressed:
        return
    workspace.folder("texts").check_free(name := check_name(name))
    size = sum(map(bytes_in, filter(Path.exists, paths)))
    sharing.check_room(workspace, 2 * size)
    arguments: dict[str, Any] = {"path": paths[0], "translation": next(iter(paths[1:]), None), "name": name}
    if shared_limits() or size > _JOB_FROM_BYTES:
        job = work.start(add_text, f"Reading {name}", encoding=encodings, **arguments)
        files.taken(*widgets, once=job.is_done)
        state.request_when_done(job, **{key: name})
        st.rerun()
    with st.spinner("Reading…"):
        added = add_text(encoding=encodings, workspace=workspace, **arguments)
    files.taken(*widgets)
    if parallel and not added.pairs:
        state.rerun_with(f"{text.code(name)} was added as a corpus: it is no file of pairs.")
    state.rerun_with(f"{text.code(name)} was added.", **{key: added.sides[-1].name if parallel is False else name})


def ask_encodings(key: str, now: list[str]) -> list[str]:
    labels = ["Encoding", "Encoding of the translation"]
    return [files.ask_encoding(f"{key}-{label}", label, first) for label, first in zip(labels, now, strict=False)]


def show_preview(name: str, tokenizer: str = "words", letters: str = "auto") -> None:
    """Show how a text, or the one side that ``name`` calls, is split into words."""
    items = state.workspace().text_items()
    item = next(item for item in items.values() if name in (item.name, *side_names(item)))
    result = _previewed(item.name, str(item.folder), tokenizer, letters)
    sides = [side for side in result.sides if name in (item.name, side.name)]
    by_default = "" if (tokenizer, letters) == ("words", "auto") else ", as it is split by default"
    for column, side in zip(st.columns(len(sides), gap="large"), sides, strict=True):
        with column:
            st.markdown(f"**{counted(side.tokens, 'token')}** in {text.code(side.name)}{by_default}")
            text.notes(side.notes)
            for passage, words in side.passages:
                st.text(passage)
                st.caption(" · ".join(map(text.code, words)))
    text.notes(map(state.discreet, result.notes))


@st.cache_resource(max_entries=16, show_spinner="Reading…")
def _previewed(name: str, folder: str, tokenizer: str, letters: str) -> TextResult:
    """Return ``preview_text``, cached by the entry's ``folder``, which is never used for another text."""
    return preview_text(name, tokenizer=tokenizer, letters=letters, workspace=state.workspace())


def _names(parallel: bool) -> list[str]:
    workspace = state.workspace()
    if not parallel:
        return workspace.corpus_names()
    return [name for name, item in workspace.text_items().items() if "pairs" in item.details]
