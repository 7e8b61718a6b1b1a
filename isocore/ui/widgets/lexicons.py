"""Choosing a word list of the library, or adding one on the spot."""

from typing import Any

import streamlit as st

from isocore.api.inputs import read_lexicon
from isocore.core.display.plurals import counted
from isocore.core.lexicon import Lexicon
from isocore.ui.shell import state, text
from isocore.ui.widgets import files

_NEW = "Add a word list…"
_FORMATS = "Words and their translations in two columns, or a dictionary. The Spaces page can choose other columns."


def choose(label: str, key: str, **look: Any) -> Lexicon | None:
    workspace = state.workspace()
    names = [*workspace.lexicon_names(), _NEW]
    name = st.selectbox(label, state.with_missing(key, names), None, key=key, **look, **state.IN_URL)
    if name == _NEW:
        with text.messages():
            _add(key)
        return None
    if name and name not in names:
        raise state.missing("lexicon", name)
    return workspace.lexicon(name) if name else None


def _add(key: str) -> None:
    if (path := files.ask("Word list file", f"{key}-file", meaning=_FORMATS)) is None:
        return
    lexicon = read_lexicon(path, encoding=files.ask_encoding(key, "Encoding of the word list"))
    workspace = state.workspace()
    first = ", ".join(f"{source} – {target}" for source, target in lexicon.pairs[:3])
    text.notes([f"Read: {counted(len(lexicon), 'pair')}, starting with {first}.", *lexicon.notes])
    if st.button("Add the word list", key=f"{key}-add", type="primary"):
        name = workspace.add_lexicon(lexicon, workspace.folder("lexicons").free_name(lexicon.name))
        files.taken(f"{key}-file")
        state.rerun_with(f"{text.code(name)} was added.", **{key: name})
