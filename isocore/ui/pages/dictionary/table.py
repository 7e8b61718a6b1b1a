"""A draft's entries as a table in which many are answered at once, and the fields in which words are typed."""

import re
from typing import Any

import streamlit as st

from isocore.core.display.plurals import counted
from isocore.drafting.answers import Pair, Verdict
from isocore.drafting.entries import Entries
from isocore.drafting.result import DictionaryResult
from isocore.drafting.stored import StoredDictionary
from isocore.ui.pages.dictionary import drafting
from isocore.ui.pages.dictionary.selection import Selection
from isocore.ui.shell import state, text

_SHOWN = "Proposals", "Yours"
_ACTIONS: dict[str, Verdict | None] = {"Accept": "accepted", "Reject": "rejected", "Undo": None}
_ROWS_IN_VIEW = 11


def show(stored: StoredDictionary, entries: Entries, selection: Selection) -> None:
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    shown = state.segments(
        controls, "Show", _SHOWN, "show", label_visibility="collapsed", disabled=bool(selection.sought)
    )
    listed = selection.given(entries) if selection.sought or shown != _SHOWN[0] else []
    listed += selection.proposed(entries) if selection.sought or shown == _SHOWN[0] else []
    pairs, ticked = [(entry.source, entry.target) for entry in listed], []
    if listed:
        columns = {
            "Headword": [entries.headword(entry.source) for entry in listed],
            "Word": [entry.source for entry in listed],
            "Translation": [entry.target for entry in listed],
            "Probability": [entry.probability if entry.status == "proposed" else None for entry in listed],
            "Status": [entry.status for entry in listed],
        }
        bar = st.column_config.ProgressColumn(min_value=0, max_value=1, format="%.2f")
        look: dict[str, Any] = {"hide_index": True, "column_config": {"Probability": bar}, "placeholder": ""}
        look["height"] = 420 if len(listed) > _ROWS_IN_VIEW else "content"
        key = f"entries-{hash(tuple(listed))}"  # a tick belongs to these very rows
        ticked = [pairs[row] for row in st.dataframe(columns, key=key, on_select="rerun", **look).selection.rows]
        st.caption(f"{counted(len(listed), 'row')}. Tick some, or all by the box in the header.")
    else:
        st.info("No entry is like that.")
    for label, verdict in _ACTIONS.items():
        counted_label = label + f" {len(ticked):,}" * bool(ticked)
        controls.button(counted_label, label, on_click=_answer, args=(stored, ticked, verdict), disabled=not ticked)
    _add_word(stored)


def questions(stored: StoredDictionary, draft: DictionaryResult, entries: Entries) -> None:
    st.caption(
        "Common headwords of which the draft is unsure, so that an answer helps most. Separate several by commas."
    )
    columns, accepted = st.columns(4), entries.answers.pairs("accepted")
    for place, word in enumerate(draft.questions):
        given = ", ".join(target for source, target in accepted if source == word)
        guesses = ", ".join(entry.target for entry in entries.candidates(word)[:2])
        key = f"question-{drafting.identity(stored)}-{word}-{given}"
        look: dict[str, Any] = {"placeholder": f"{guesses}?", "on_change": _retyped, "args": (stored, word, key, given)}
        columns[place * len(columns) // len(draft.questions)].text_input(text.code(word), given, key=key, **look)


def _add_word(stored: StoredDictionary) -> None:
    with st.form("new word", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("Any word", key="new word: source")
        st.text_input("Its translations", key="new word: targets", placeholder="Separated by commas")
        st.form_submit_button("Add the word", on_click=_added, args=(stored,))


def _added(stored: StoredDictionary) -> None:
    word, targets = st.session_state["new word: source"].strip(), _items(st.session_state["new word: targets"])
    if word and targets:
        _answer(stored, [(word, target) for target in targets], "accepted")
        st.session_state.update({"new word: source": "", "new word: targets": ""})
    st.session_state["announcement"] = (
        f"{text.code(word)} was added." if word and targets else "Type a word and its translation."
    )


def _retyped(stored: StoredDictionary, word: str, key: str, before: str) -> None:
    verdicts: dict[str, Verdict | None] = dict.fromkeys(_items(before))
    verdicts |= dict.fromkeys(_items(st.session_state[key]), "accepted")
    drafting.own_copy(stored).answer((word, target, verdict) for target, verdict in verdicts.items())


def _answer(stored: StoredDictionary, pairs: list[Pair], verdict: Verdict | None) -> None:
    drafting.own_copy(stored).answer((*pair, verdict) for pair in pairs)


def _items(typed: str) -> list[str]:
    """Split at the commas that are not in brackets."""
    return [item.strip() for item in re.split(r",(?![^(]*\))", typed) if item.strip()]
