"""Starting a dictionary from the sidebar's pair."""

from typing import Any

import streamlit as st

from isocore.core.lexicon import Lexicon
from isocore.drafting.answers import NO_LEXICON
from isocore.drafting.stored import StoredDictionary
from isocore.evaluation.lexicon_audit import oriented
from isocore.ui.shell import state
from isocore.ui.shell.pair import Pair


def free_name(target: str) -> str:
    return state.workspace().folder("dictionaries").free_name(target.removesuffix("/final").replace("/", " ")[:90])


def seeds_of(pair: Pair) -> Lexicon:
    return oriented(pair.dictionary, pair.source, pair.target) if pair.dictionary else NO_LEXICON


def add(pair: Pair, name: str, **more: Any) -> StoredDictionary:
    spaces = pair.source_name, pair.target_name
    return StoredDictionary.add(state.workspace(), name, spaces, seeds_of(pair), normalize=pair.normalize, **more)


def offer(pair: Pair) -> None:
    """Lead to the pair's dictionary, which is started unless there is one."""
    if not st.button("Draft a dictionary", icon=":material/dictionary:"):
        return
    workspace, wanted = state.workspace(), (pair.source_name, pair.target_name, seeds_of(pair).pairs, False)
    stored = (StoredDictionary(workspace, item) for item in workspace.dictionary_items().values() if item.details)
    same = (dictionary for dictionary in stored if dictionary.made_from == wanted)
    chosen = next(same, None) or add(pair, free_name(pair.target_name))
    st.switch_page("pages/dictionary.py", query_params={"dictionary": chosen.item.name})
