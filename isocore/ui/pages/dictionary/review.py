"""Reviewing a draft one word at a time. The browser holds the next words, so an answer waits for nothing.

It sends every change that has not been confirmed yet, each with its number, so none is lost or stored twice.
"""

import threading
from functools import partial
from typing import Any

import streamlit as st

from isocore.api.for_pages.dictionaries import DEMO
from isocore.core.spelling import fold
from isocore.drafting.entries import DraftEntry, Entries
from isocore.drafting.evidence import EVIDENCE
from isocore.drafting.examples import Marked, lines_by_word, marked
from isocore.drafting.stored import StoredDictionary
from isocore.io.assets import read_assets
from isocore.ui.pages.dictionary import drafting
from isocore.ui.pages.dictionary.selection import Selection
from isocore.ui.shell import work

_CARDS = 60
_TELLING = 0.5
_OTHER_FORMS = 6
_STORING = threading.Lock()


def note_what_is_stored() -> None:
    """Call it before the answers are read, so that no change is confirmed which the cards do not show yet."""
    st.session_state["stored before the answers were read"] = dict(st.session_state.setdefault("stored changes", {}))


def show(stored: StoredDictionary, entries: Entries, selection: Selection) -> None:
    identity = drafting.identity(stored)
    st.session_state.setdefault("reviewed", {}).update(dict.fromkeys([identity, stored.item.folder.name], stored))
    sent, view = st.session_state.get("review") or {}, f"{identity} {selection}"
    skipped = set((sent.get("skipped") or {}).get(view, ()))
    waiting = [first.source for first in selection.proposed(entries)]
    lines, words = _corpus_lines(stored), [word for word in waiting if word not in skipped][:_CARDS]
    data = {
        "dictionary": identity if stored.item.name == DEMO else stored.item.folder.name,
        "view": view,
        "cards": [_card(entries, word, lines) for word in words],
        "waiting": len(waiting),
        "answered": len({source for source, _ in entries.answers.verdicts}),
        "stored": st.session_state["stored before the answers were read"],
    }
    script, style = read_assets("elements.js", "review.js"), read_assets("review.css")
    component = st.components.v2.component("isocore_review", js=script, css=style)
    component(key="review", data=data, on_log_change=_store, on_skipped_change=lambda: None)


def _store() -> None:
    done, reviewed = (st.session_state.setdefault(key, {}) for key in ("stored changes", "reviewed"))
    log = st.session_state["review"]["log"]
    with _STORING:  # two runs of the page can overlap
        for step in (step for step in log["steps"] if step["number"] > done.get(log["sender"], 0)):
            if step["dictionary"] not in reviewed:  # the server has restarted, and is sent it again
                return
            valid = (change for change in step["changes"] if change[2] in (None, "accepted", "rejected"))
            changes = [(str(source), str(target), verdict) for source, target, verdict in valid]
            drafting.own_copy(reviewed[step["dictionary"]]).answer(changes)
            done[log["sender"]] = step["number"]


def _card(entries: Entries, word: str, lines: dict[str, str]) -> dict[str, Any]:
    headword = entries.headword(word)
    forms = [form for form in entries.headwords.forms.get(headword, ()) if form != word][:_OTHER_FORMS]
    about = [entries.headwords.kind(word), f"a form of {headword}" * (headword != word)]
    describe = partial(_candidate, entries, lines)
    return {
        "word": word,
        "about": list(filter(None, about)),
        "forms": forms,
        "candidates": list(map(describe, entries.open_proposals[word])),
    }


def _candidate(entries: Entries, lines: dict[str, str], entry: DraftEntry) -> dict[str, Any]:
    example: tuple[Marked, ...] = entries.examples.find(entry.source, entry.target) or ()
    if not example and (word := next((word for word in (entry.target, entry.source) if fold(word) in lines), None)):
        example = (marked(word, lines[fold(word)]),)
    return {
        "target": entry.target,
        "probability": entry.probability,
        "reasons": _reasons(entries.kinds, entry.support),
        "example": example,
    }


def _reasons(kinds: tuple[str, ...], support: tuple[float, ...]) -> str:
    ranked = sorted(zip(support, (EVIDENCE[kind].title.lower() for kind in kinds), strict=True), reverse=True)
    sides = {
        "Evidence for it": [title for value, title in ranked if value >= _TELLING],
        "Against it": [title for value, title in reversed(ranked) if value <= -_TELLING],
    }
    return " ".join(f"{side}: {', '.join(titles)}." for side, titles in sides.items() if titles)


def _corpus_lines(stored: StoredDictionary) -> dict[str, str]:
    if not stored.corpus:
        return {}
    return (
        work.compute(lines_by_word, "Finding examples", corpus=stored.corpus, encoding=stored.settings["encoding"])
        or {}
    )
