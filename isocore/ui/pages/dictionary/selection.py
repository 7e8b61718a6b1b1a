"""Which of a draft's words are shown, and in what order."""

from dataclasses import dataclass
from functools import lru_cache

import streamlit as st

from isocore.core.spelling import bare, lower
from isocore.drafting.entries import DraftEntry, Entries
from isocore.ui.shell import state

_ORDERS = "Surest", "Commonest"
_EXTRAS = {"Names": "name", "Function words": "function word", "Other forms": "form"}


@dataclass(frozen=True)
class Selection:
    sought: str
    order: str
    extras: tuple[str, ...]
    """The kinds of words that are shown beside the ordinary headwords."""
    least: float

    @classmethod
    def ask(cls) -> "Selection":
        with st.container(horizontal=True, vertical_alignment="bottom"):
            sought = st.text_input("Search", key="find", placeholder="In either language", width=150, **state.IN_URL)
            order = state.segments(st, "First", _ORDERS, "first")
            extras = st.pills("Also show", list(_EXTRAS), selection_mode="multi", key="also", **state.IN_URL)
            least = st.slider("Probability from", 0, 100, 0, 5, format="%d%%", key="sure", width=130, **state.IN_URL)
        return cls(sought.strip(), order, tuple(_EXTRAS[extra] for extra in extras), least / 100)

    def proposed(self, entries: Entries) -> list[DraftEntry]:
        """Return the first proposal of each word that is shown. A search goes through every kind of word."""
        firsts = [proposals[0] for proposals in entries.open_proposals.values()]
        if self.sought:
            return self._found(entries, firsts)
        if "form" not in self.extras:
            firsts = _one_for_each_headword(entries, firsts)
        shown = (first for first in firsts if entries.headwords.kind(first.source) in ("", *self.extras))
        firsts = [first for first in shown if first.probability >= self.least]
        return sorted(firsts, key=lambda first: -first.probability) if self.order == _ORDERS[0] else firsts

    def given(self, entries: Entries) -> list[DraftEntry]:
        """Return the user's entries, the latest first."""
        latest_first = entries.given[::-1]
        return self._found(entries, latest_first) if self.sought else latest_first

    def _found(self, entries: Entries, searched: list[DraftEntry]) -> list[DraftEntry]:
        """Return the entries that have the text, those that have it as a whole word first."""
        sought, exact, partly = _key(self.sought), [], []
        for entry in searched:
            words = [_key(word) for word in (entry.source, entry.target, entries.headword(entry.source))]
            if sought in words:
                exact.append((words.index(sought), entry))
            elif any(sought in word for word in words):
                partly.append(entry)
        return [entry for _, entry in sorted(exact, key=lambda found: (found[0], -found[1].probability))] + partly


def _one_for_each_headword(entries: Entries, firsts: list[DraftEntry]) -> list[DraftEntry]:
    """Keep the headword's own form, or else its surest. Other forms of an answered headword are left out."""
    done = {entries.headword(entry.source) for entry in entries.confirmed}
    done |= {entries.headword(entry.source) for entry in entries.given if entry.source not in entries.open_proposals}
    chosen: dict[str, DraftEntry] = {}
    for first in firsts:
        best = chosen.setdefault(headword := entries.headword(first.source), first)
        if (first.source == headword, first.probability) > (best.source == headword, best.probability):
            chosen[headword] = first
    return [first for headword, first in chosen.items() if headword not in done or first.source == headword]


@lru_cache(maxsize=200_000)
def _key(word: str) -> str:
    return bare(word) or lower(word)
