"""The forms that add a space or a lexicon to the workspace, and the button that deletes an entry."""

from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from isocore.api.library import add_space_file
from isocore.core.limits import DEFAULT_MAX_WORDS, MAX_WORDS
from isocore.io.lexicons import lexicon_from_table
from isocore.io.streams import unpacked_name
from isocore.io.tables import read_table
from isocore.jobs.queue import shared_limits
from isocore.ui import files, state, text, work
from isocore.workspace.shelf import Item, check_name

_JOB_FROM_BYTES = 30 * 2**20
_PREVIEW_ROWS = 5


def add_space() -> None:
    formats = "word2vec or fastText text, GloVe, word2vec .bin, fastText .bin or .npy; also in gz, bz2, xz or zip."
    if (path := files.ask("Vector file", "space", meaning=formats)) is None:
        return
    labels = None
    if unpacked_name(path.name).suffix.lower() == ".npy":
        labels = files.ask("Labels", "labels", meaning="A text file with one line for each row of the array.")
    left, middle, right = st.columns(3)
    name = _ask_name(left, path, "space")
    max_words = middle.number_input("Words to read", 1, MAX_WORDS, DEFAULT_MAX_WORDS, 10_000)
    with right:
        encoding = files.ask_encoding("space")
    with st.container(horizontal=True):
        roles = [role for role in ("source", "target") if st.button(f"Add as {role}", type="primary")]
    if not roles:
        return
    state.workspace().shelf("spaces").check_free(name := check_name(name))
    options: dict[str, Any] = {"labels": labels, "max_words": max_words, "encoding": encoding}
    if shared_limits() or (path.is_file() and path.stat().st_size > _JOB_FROM_BYTES):  # a job's memory is limited
        work.start(add_space_file, f"Reading {path.name}", path=path, name=name, **options)
        files.taken()
        state.request_when_stored(roles[0], name)
        st.rerun()
    with st.spinner("Reading…"):
        name = add_space_file(path, name, workspace=state.workspace(), **options)
    files.taken()
    state.rerun_with(f"{text.code(name)} is now the {roles[0]}.", **{roles[0]: name, "space": name})


def add_lexicon() -> None:
    formats = "A source word and its translation on each line, separated by a tab, space, comma or semicolon; or .xlsx."
    if (path := files.ask("Lexicon file", "lexicon-file", meaning=formats)) is None:
        return
    left, middle, right = st.columns(3)
    name = _ask_name(left, path, "lexicon")
    with right:
        table = read_table(path, files.ask_encoding("lexicon"))
    width = max((len(cells) for _, cells in table.rows[:100]), default=0)
    choices = [(a, b) for a in range(1, min(width, 12) + 1) for b in range(1, min(width, 12) + 1) if a != b]
    columns = middle.selectbox(
        "Source and target columns",
        choices,
        None,
        lambda pair: f"{pair[0]} and {pair[1]}",
        placeholder="The first two with words",
    )
    lexicon = lexicon_from_table(table, columns=columns)
    preview = [{"Source": source, "Target": target} for source, target in lexicon.pairs[:_PREVIEW_ROWS]]
    st.dataframe(preview, hide_index=True)
    text.notes([f"{len(lexicon):,} pairs were read.", *lexicon.notes])
    if st.button("Add lexicon", type="primary"):
        name = state.workspace().add_lexicon(lexicon, check_name(name))
        files.taken()
        state.rerun_with(f"{text.code(name)} is now the lexicon.", lexicon=name)


def list_entries(kind: str, items: dict[str, Item], sizes: dict[str, str]) -> None:
    columns = sizes | {"From": "origin", "Licence": "licence"}
    rows = [
        {kind: name} | {title: item.details.get(key, "") for title, key in columns.items()}
        for name, item in items.items()
    ]
    st.dataframe(rows, column_config=dict.fromkeys(sizes, st.column_config.NumberColumn(format="localized")))


def delete_button(item: Item, what: str) -> None:
    with st.popover("Delete", icon=":material/delete:"):
        st.markdown(f"Delete {text.code(item.name)} {what}? This cannot be undone.")
        if st.button("Delete for good", key=f"delete-{item.folder.name}", type="primary"):
            item.remove()
            state.rerun_with(f"{text.code(item.name)} was deleted.")


def _ask_name(place: DeltaGenerator, path: Path, kind: str) -> str:
    return place.text_input("Name", unpacked_name(path.name).stem, key=f"{kind}-name-{path}")
