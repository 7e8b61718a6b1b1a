"""Searching a draft, and answering its entries."""

from functools import lru_cache
from typing import Any

import streamlit as st

from isocore.api.dictionary import DEMO
from isocore.core.arrays import DataFrame
from isocore.core.display.plurals import counted
from isocore.core.spelling import bare, lower
from isocore.drafting.entries import Entries
from isocore.drafting.evidence import EVIDENCE
from isocore.drafting.examples import find_examples
from isocore.drafting.result import DictionaryResult
from isocore.io.lexicons.drafts import Status
from isocore.ui.shell import state, text, work
from isocore.ui.widgets import drafts
from isocore.workspace.dictionaries import Answers, StoredDictionary

_SHOWN = "Proposals", "Answered", "Seeds", "All"
_ORDERS = "Surest", "Commonest"
_TELLING = 0.5
_ROWS_IN_VIEW = 15


def browse(stored: StoredDictionary, draft: DictionaryResult, answers: Answers) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        sought = st.text_input("Search", key="find", placeholder="In either language", width=180, **state.IN_URL)
        shown = state.segments(st, "Show", _SHOWN, "show", wrap=True)
        order = state.segments(st, "First", _ORDERS, "first")
        least = st.slider("Probability from", 0, 100, 0, 5, format="%d%%", key="sure", width=130, **state.IN_URL)
    table = _with_answers(_table(draft.entries), answers)
    chosen = {"Proposals": table.Proposed, "Answered": table.Answer != "", "Seeds": table.Answer == "seed"}
    chosen["Answered"] &= ~chosen["Seeds"]
    table = table[table.Probability >= least / 100]
    if key := bare(sought) or sought.strip():  # a search goes through all of them
        table = table[table.key.str.contains(key, regex=False)]
        table = table.sort_values("key", key=lambda keys: ~keys.str.contains(f" {key} ", regex=False), kind="stable")
    else:
        table = table[chosen[shown].loc[table.index]] if shown in chosen else table
        table = table.sort_values("Probability", ascending=False, kind="stable") if order == _ORDERS[0] else table
    if table.empty:
        st.info("No entry is like that.")
        return
    words, view = table.Word.tolist(), f"entries-{stored.item.folder.name}-{sought}-{shown}-{order}-{least}"

    def select() -> None:
        for row in st.session_state[view]["selection"]["rows"]:
            st.session_state["entry"] = words[row]

    left, right = st.columns(2, gap="medium")
    with left:
        bar = st.column_config.ProgressColumn(min_value=0, max_value=1, format="%.2f", width=95)
        look: dict[str, Any] = {"hide_index": True, "column_config": {"Probability": bar}}
        look["height"] = 560 if len(table) > _ROWS_IN_VIEW else "content"
        columns = table[["Word", "Translation", "Probability", "Answer"]]
        st.dataframe(columns, key=view, on_select=select, selection_mode="single-row", **look)
        st.caption(f"{counted(len(table), 'word')}. Tick a row to see its candidates.")
    with right:
        _word(stored, draft, answers, word if (word := st.session_state.get("entry", "")) in words else words[0])


def questions(stored: StoredDictionary, draft: DictionaryResult, answers: Answers) -> None:
    st.caption("These words are near many doubtful ones, and far from the seeds. Separate several answers by commas.")
    columns = st.columns(4)
    for place, word in enumerate(draft.questions):
        given = ", ".join(target for (own, target), status in answers.items() if (own, status) == (word, "accepted"))
        key, guesses = (
            f"question-{stored.item.folder.name}-{word}-{given}",
            ", ".join(own for own, _ in draft.translate(word)[:2]),
        )
        look: dict[str, Any] = {"placeholder": f"{guesses}?", "on_change": _typed, "args": (stored, word, key, given)}
        columns[place * len(columns) // len(draft.questions)].text_input(text.code(word), given, key=key, **look)


def _word(stored: StoredDictionary, draft: DictionaryResult, answers: Answers, word: str) -> None:
    entries = draft.entries
    proposals = entries.proposals(entries.words.index(word)) if word in entries.words else []
    given = {target: status for own, target, status in entries.answered(answers).given if own == word}
    listed = {target: (chance, support) for target, chance, support in proposals}
    targets = tuple(dict.fromkeys([*listed, *given]))
    st.markdown(f"#### {text.code(word)}", anchors=False)
    examples = _examples(stored, word, targets)
    for target in targets:
        with st.container(border=True, gap="xxsmall"):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                chance = f" &ensp; {_percent(listed[target][0])}" if target in listed else ""
                st.markdown(f"**{text.code(target)}**{chance} &ensp; {_badge(given.get(target))}", width="stretch")
                with st.container(horizontal=True, wrap=False, width="content", gap="xsmall"):
                    _buttons(stored, word, target, given.get(target), answered=(word, target) in answers)
            if target in listed:
                st.caption(_reasons(entries.kinds, listed[target][1]))
            for line in examples.get(target, ()):
                st.text(line)
    if proposals:
        st.caption(f"The chance that none of these is right: {1 - sum(own[1] for own in proposals):.0%}.")
    key = f"correction-{stored.item.folder.name}-{word}-{len(answers)}"
    st.text_input("Another translation", key=key, on_change=_typed, args=(stored, word, key, ""))


def _buttons(stored: StoredDictionary, word: str, target: str, status: Status | None, *, answered: bool) -> None:
    """Each stays in its place and does one thing, so a second click changes nothing."""
    actions: dict[str, tuple[Status | None, bool]] = {
        "Accept": ("accepted", status in ("accepted", "seed")),
        "Reject": ("rejected", status == "rejected"),
        "Undo": (None, not answered),
    }
    for label, (answer, done) in actions.items():
        look: dict[str, Any] = {"disabled": done, "type": "secondary" if answer else "tertiary"}
        st.button(
            label, f"{label}-{word!r}-{target!r}", on_click=_answer, args=(stored, word, {target: answer}), **look
        )


def _percent(chance: float) -> str:
    return f"{chance:.0%}" if chance > 0.005 else "under 1%"


def _badge(status: Status | None) -> str:
    return f":{'red' if status == 'rejected' else 'green'}-badge[{status}]" if status else ""


def _reasons(kinds: tuple[str, ...], support: list[float]) -> str:
    ranked = sorted(zip(support, kinds, strict=True), reverse=True)
    sides = {
        "For": [own for own in ranked if own[0] >= _TELLING],
        "Against": [own for own in ranked if own[0] <= -_TELLING],
    }
    lists = {
        side: ", ".join(f"{EVIDENCE[kind].title.lower()} {value:+.1f}" for value, kind in own)
        for side, own in sides.items()
    }
    return " ".join(f"{side}: {own}." for side, own in lists.items() if own) or "Little speaks for it or against it."


def _examples(stored: StoredDictionary, word: str, targets: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    if not stored.target_texts:
        return {}
    texts: dict[str, Any] = {"parallel": stored.parallel, "corpus": stored.target_texts}
    texts["encoding"] = stored.item.details["settings"]["encoding"]
    return work.compute(find_examples, "Finding examples", word=word, candidates=targets, **texts) or {}


def _typed(stored: StoredDictionary, word: str, key: str, before: str) -> None:
    old, new = ([own.strip() for own in typed.split(",") if own.strip()] for typed in (before, st.session_state[key]))
    changes: dict[str, Status | None] = dict.fromkeys(old)
    _answer(stored, word, changes | dict.fromkeys(new, "accepted"))


def _answer(stored: StoredDictionary, word: str, changes: dict[str, Status | None]) -> None:
    """The demo cannot change, so the first answer to it makes a copy."""
    if stored.item.name == DEMO:
        copy = st.session_state.get("copy of the demo")
        if copy is None or copy.item not in stored.workspace.dictionary_items().values():
            spaces = stored.space("source").name, stored.space("target").name
            name, settings = drafts.free_name("my copy of the demo"), stored.item.details["settings"]
            copy = StoredDictionary.add(stored.workspace, name, spaces, stored.seeds, **settings)
        stored = st.session_state["copy of the demo"] = copy
        state.request(dictionary=stored.item.name)
    st.session_state["entry"] = word
    for target, status in changes.items():
        stored.answer(word, target, status)


@lru_cache(maxsize=8)
def _table(entries: Entries) -> DataFrame:
    """Return a row for each word as it was fitted, with its spellings to search in ``key``."""
    import pandas as pd

    firsts: dict[str, list[Any]] = {}
    for word, target, rank, probability, status, *_ in entries.rows():
        if rank == 1:
            firsts[word] = [word, target, probability, "seed" * (status == "seed"), status == "proposed", " "]
            firsts[word][-1] += f"{bare(word) or lower(word)} "
        if rank == 1 or status != "proposed":
            firsts[word][-1] += f"{bare(target)} "
    columns = ["Word", "Translation", "Probability", "Answer", "Proposed", "key"]
    return pd.DataFrame(firsts.values(), list(firsts), columns)


def _with_answers(table: DataFrame, answers: Answers) -> DataFrame:
    marks: dict[str, str] = {}
    for (word, target), status in answers.items():
        marks[word] = f"{marks.get(word, '')} {'✓' if status == 'accepted' else '✗'} {target}".strip()
    return table.assign(Answer=[marks.get(word, own) for word, own in zip(table.Word, table.Answer, strict=True)])
