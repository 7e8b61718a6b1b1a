"""The forms that add a space or a lexicon to the workspace."""

from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from isocore.api.library import add_space_file
from isocore.core.display.plurals import counted
from isocore.core.limits import DEFAULT_MAX_WORDS, MAX_WORDS
from isocore.io.lexicons import choose_part, lexicon_from_table, read_parts
from isocore.io.lexicons.columns import cell
from isocore.io.streams import unpacked_name
from isocore.io.tables import Table
from isocore.jobs.queue import shared_limits
from isocore.ui.shell import state, text, work
from isocore.ui.widgets import files, forms
from isocore.workspace.items import check_name

_JOB_FROM_BYTES = 30 * 2**20
_PREVIEW_ROWS = 5
_FIRST_ROW = {"A header": True, "A pair of words": False}


def add_space() -> None:
    formats = (
        "word2vec, fastText or GloVe text; word2vec or fastText .bin; a table as CSV, TSV or Parquet; .npy, .npz or "
        "safetensors. Also in gz, bz2, xz or zip."
    )
    if (path := files.ask("Vector file", "space", meaning=formats)) is None:
        return
    is_array = unpacked_name(path.name).suffix.lower() == ".npy"
    with st.expander("The words are in another file", expanded=is_array):
        meaning = "A line for each row of a matrix that has no words of its own, such as Projector's metadata.tsv."
        labels = files.ask("Labels", "labels", meaning=meaning)
    left, middle, right = st.columns(3)
    name = _ask_name(left, path, "space")
    max_words = middle.number_input("Words to read", 1, MAX_WORDS, DEFAULT_MAX_WORDS, 10_000)
    with right:
        encoding = files.ask_encoding("space")
    with st.container(horizontal=True):
        roles = [role for role in ("source", "target") if st.button(f"Add as {role}", type="primary")]
    if not roles:
        return
    state.workspace().folder("spaces").check_free(name := check_name(name))
    options: dict[str, Any] = {"labels": labels, "max_words": max_words, "encoding": encoding}
    if shared_limits() or (path.is_file() and path.stat().st_size > _JOB_FROM_BYTES):  # a job's memory is limited
        job = work.start(add_space_file, f"Reading {path.name}", path=path, name=name, **options)
        files.taken("space", "labels", once=job.is_done)
        state.request_when_done(job, **{roles[0]: name})
        st.rerun()
    with st.spinner("Reading…"):
        name = add_space_file(path, name, workspace=state.workspace(), **options)
    files.taken("space", "labels")
    state.rerun_with(f"{text.code(name)} is now the {roles[0]}.", **{roles[0]: name, "space": name})


def add_lexicon() -> None:
    formats = (
        "A word and its translation on each line, separated by a tab, space, comma or semicolon; .xlsx; "
        "LIFT; Toolbox; FreeDict's TEI; Wiktionary's JSON Lines; or plain JSON."
    )
    if (path := files.ask("Lexicon file", "lexicon-file", meaning=formats)) is None:
        return
    left, right = st.columns(2)
    name = _ask_name(left, path, "lexicon")
    with right:
        encoding = files.ask_encoding("lexicon")
    changed = path.stat().st_mtime_ns if path.exists() else 0
    kind, tables = _parts(path, encoding, None, changed)
    part = None
    if len(tables) > 1:
        part = st.selectbox(kind.capitalize(), list(tables), 0 if kind == "sheet" else None, key=f"part-{path}")
    if part and kind == "language":  # only one language's pairs are kept
        tables = _parts(path, encoding, part, changed)[1]
    table = choose_part(kind, tables, part)
    width = max((len(cells) for _, cells in table.rows[:100]), default=0)
    choices = [(a, b) for a in range(1, min(width, 12) + 1) for b in range(1, min(width, 12) + 1) if a != b]
    _, titles = next(table.wide_rows(), (0, []))
    left, right = st.columns(2)
    columns = left.selectbox(
        "Source and target columns",
        choices,
        None,
        lambda pair: " and ".join(f"{number} {cell(titles, number - 1)[:20]}".strip() for number in pair),
        placeholder="The first two with words",
    )
    first = right.selectbox(
        "The first row is", _FIRST_ROW, None, placeholder="Told from its words", disabled=table.titled
    )
    lexicon = lexicon_from_table(table, columns=columns, header=_FIRST_ROW[first] if first else None)
    preview = [{"Source": source, "Target": target} for source, target in lexicon.pairs[:_PREVIEW_ROWS]]
    st.dataframe(preview, hide_index=True)
    text.notes([f"Read: {counted(len(lexicon), 'pair')}.", *lexicon.notes])
    if st.button("Add lexicon", type="primary"):
        name = state.workspace().add_lexicon(lexicon, check_name(name))
        files.taken("lexicon-file")
        state.rerun_with(f"{text.code(name)} is now the lexicon.", lexicon=name)


@st.cache_resource(max_entries=2, show_spinner="Reading…")
def _parts(path: Path, encoding: str, language: str | None, changed: int) -> tuple[str, dict[str, Table]]:
    """Return ``read_parts``, cached: it can take a minute, and the form runs again at every click."""
    return read_parts(path, encoding, language)


def _ask_name(place: DeltaGenerator, path: Path, kind: str) -> str:
    with place:
        return forms.ask_name("Name", unpacked_name(path.name).stem, f"{kind}-name")
