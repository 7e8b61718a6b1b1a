"""Starting a dictionary from the sidebar's pair."""

from pathlib import Path
from typing import Any, NoReturn

import streamlit as st

from isocore.core.lexicon import Lexicon
from isocore.drafting.answers import NO_LEXICON
from isocore.drafting.stored import StoredDictionary
from isocore.evaluation.lexicon_audit import oriented
from isocore.io.files import File
from isocore.ui.shell import sharing, state
from isocore.ui.shell.pair import Pair
from isocore.workspace.cache import bytes_in


def free_name(target: str) -> str:
    return state.workspace().folder("dictionaries").free_name(target.removesuffix("/final").replace("/", " ")[:90])


def seeds_of(pair: Pair) -> Lexicon:
    return oriented(pair.dictionary, pair.source, pair.target) if pair.dictionary else NO_LEXICON


def add(pair: Pair, name: str, **more: Any) -> StoredDictionary:
    spaces = pair.source_name, pair.target_name
    return StoredDictionary.add(state.workspace(), name, spaces, seeds_of(pair), normalize=pair.normalize, **more)


def offer(pair: Pair) -> None:
    """Lead to the pair's dictionary."""
    if st.button("Draft a dictionary", icon=":material/dictionary:"):
        open_draft(pair.target_name, (pair.source_name, pair.target_name), seeds_of(pair), normalize=pair.normalize)


def open_draft(
    called: str,
    spaces: tuple[str, str | None],
    seeds: Lexicon,
    parallel: tuple[Path, Path] | None = None,
    **settings: Any,
) -> NoReturn:
    """Turn to the dictionary that is made of these, which is started unless there is one."""
    workspace = state.workspace()

    def is_same(stored: StoredDictionary) -> bool:
        made_alike = stored.made_from == (*spaces, seeds.pairs, parallel is not None)
        return made_alike and [*map(File.at, stored.parallel or ())] == [*map(File.at, parallel or ())]

    stored = (StoredDictionary(workspace, item) for item in workspace.dictionary_items().values() if item.details)
    if not (chosen := next(filter(is_same, stored), None)):
        sharing.check_room(workspace, sum(map(bytes_in, parallel or ())))
        chosen = StoredDictionary.add(workspace, free_name(called), spaces, seeds, parallel=parallel, **settings)
    st.switch_page("pages/dictionary.py", query_params={"dictionary": chosen.item.name})
