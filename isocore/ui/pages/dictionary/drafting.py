"""Getting a stored dictionary's draft, and the copy that takes answers to the demo's."""

import threading
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import streamlit as st

from isocore.api.dictionary import dictionary
from isocore.api.for_pages.dictionaries import DEMO, recorded_draft
from isocore.api.train import train
from isocore.drafting.answers import Answers
from isocore.drafting.entries import Entries
from isocore.drafting.result import DictionaryResult
from isocore.drafting.stored import StoredDictionary
from isocore.io.lexicons.drafts import OwnCells
from isocore.jobs import jobs_in
from isocore.ui.shell import state, text, work
from isocore.ui.widgets import drafts
from isocore.workspace import Workspace
from isocore.workspace.run_stores import FINAL

_COPYING = threading.Lock()


def last_used(workspace: Workspace) -> str:
    """Return the name of the user's latest dictionary, or the demo's. It is the same throughout a visit to the page."""
    items = workspace.folder("dictionaries").items()
    if st.session_state.get("first dictionary") not in (*items, DEMO) or "dictionary" not in st.session_state:
        latest = max(items.values(), key=lambda item: StoredDictionary(workspace, item).last_used, default=None)
        st.session_state["first dictionary"] = latest.name if latest else DEMO
    return st.session_state["first dictionary"]


def draft(stored: StoredDictionary, whole: bool) -> tuple[DictionaryResult | None, bool]:
    """Return the draft and whether it is up to date. During a refit, the work goes on in the draft before it."""
    if _awaits_training(stored):
        return None, False
    fitted = (
        recorded_draft()
        if _is_as_recorded(stored)
        else work.compute(dictionary, f"Drafting {stored.item.name}", slow=True, whole=whole, **stored.arguments())
    )
    if fitted:
        st.session_state["last draft"] = {stored.item.folder: fitted}
    return st.session_state.get("last draft", {}).get(stored.item.folder), fitted is not None


@lru_cache(maxsize=4)
def answered(entries: Entries, answers: Answers, own_cells: OwnCells) -> Entries:
    """Return a draft's entries with the answers as they are now, and nothing fitted again."""
    return replace(entries, answers=answers, own_cells=own_cells)


def has_drafted(stored: StoredDictionary) -> bool:
    drafted = st.session_state.setdefault("drafted", set())
    drafted.update(st.session_state.get("last draft", ()))
    return stored.item.folder in drafted


def starting(stored: StoredDictionary) -> None:
    st.session_state["started"] = stored


def failed_start(name: str) -> StoredDictionary | None:
    """Return the dictionary of this name that was just started, if it has had no draft. A correction replaces it."""
    started: StoredDictionary | None = st.session_state.get("started")
    stored = state.workspace().folder("dictionaries").items().get(name)
    return started if started and started.item == stored and not has_drafted(started) else None


def own_copy(stored: StoredDictionary) -> StoredDictionary:
    """Return the dictionary that takes changes to this one. For the demo's, that is a copy."""
    if stored.item.name != DEMO:
        return stored
    # A newer run of the page stops this one wherever it touches the session, so the copy is noted without doing that.
    copies, workspace = _copies(), stored.workspace
    spaces, name = (stored.space_name("source"), stored.space_name("target")), drafts.free_name("my copy of the demo")
    with _COPYING:
        if not (copy := next((item for item in workspace.dictionary_items().values() if item.folder in copies), None)):
            copy = StoredDictionary.add(workspace, name, spaces, stored.seeds, **stored.settings).item
            copies.add(copy.folder)
    st.session_state["last draft"] = {copy.folder: recorded_draft()}
    state.request(dictionary=copy.name)
    return StoredDictionary(workspace, copy)


def identity(stored: StoredDictionary) -> str:
    """Return what stays the same when a dictionary is renamed, or the demo's is copied."""
    return DEMO if stored.item.name == DEMO or stored.item.folder in _copies() else stored.item.folder.name


def _copies() -> set[Path]:
    return st.session_state.setdefault("copies of the demo", set())


def train_target(stored: StoredDictionary) -> None:
    run = stored.item.details["target"]["name"].removesuffix(f"/{FINAL}")
    options = {"settings": {"tokenizer": stored.settings["tokenizer"]}, "encoding": stored.settings["encoding"]}
    work.start(train, f"Training {run}", corpus=stored.target_texts, name=run, preset="small", **options)


def _is_as_recorded(stored: StoredDictionary) -> bool:
    demo = StoredDictionary(stored.workspace, stored.workspace.dictionary_items()[DEMO])
    return stored.settings == demo.settings and not stored.answers(fitted=True) and stored.made_from == demo.made_from


def _awaits_training(stored: StoredDictionary) -> bool:
    """Show the training of its target, or offer to start that again."""
    target = stored.item.checked().details["target"]
    if not target or target["folder"] or not stored.target_texts:
        return False
    title = f"Training {target['name'].removesuffix(f'/{FINAL}')}"
    running = any(status.active and status.title == title for _, status in jobs_in(stored.workspace))
    if stored.space_name("target") and not running:
        return False
    work.recent_jobs(train)
    if not running:
        st.info(f"The space {text.code(target['name'])} is not in the workspace. It can be trained from your text.")
        if st.button("Train it", type="primary"):
            train_target(stored)
            st.rerun()
    return True
