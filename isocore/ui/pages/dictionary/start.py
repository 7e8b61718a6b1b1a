"""Starting a dictionary, and adding a text or a word list to one."""

from pathlib import Path
from typing import Any, get_args

import streamlit as st

from isocore.api.dictionary import MOST_DRAFTED_WORDS
from isocore.api.fetch import fetch
from isocore.api.texts.bibles import text_name
from isocore.drafting.answers import WordList
from isocore.drafting.result import HEADLINE_PRECISION, DictionaryResult
from isocore.drafting.stored import Earlier, StoredDictionary
from isocore.text.tokens import TokenizerName
from isocore.ui.pages.dictionary import drafting
from isocore.ui.shell import sharing, state, text, work
from isocore.ui.shell.pair import Pair
from isocore.ui.widgets import bibles, drafts, files, forms, texts
from isocore.workspace.cache import bytes_in
from isocore.workspace.items import check_name
from isocore.workspace.run_stores import FINAL, claim_run_name
from isocore.workspace.texts import Side, sides_of, source_first

_PARALLEL = "A parallel text"
_LANGUAGE = "A language's name"
_CORPUS = "A text and a word list"
_PAIR = "The sidebar's pair"
_NO_VECTORS = "No vectors"


def form(pair: Pair) -> None:
    starts = _PARALLEL, _LANGUAGE, _CORPUS, _PAIR
    origin = st.segmented_control("Start from", starts, default=_PARALLEL, required=True, wrap=True, key="origin")
    left, right = st.columns(2, gap="large")
    with left:
        corpus, parallel, spaces = _ask_texts(origin, pair)
    with right:
        listed = None if origin == _PAIR else _ask_list("word-list", "Word list" + " (optional)" * (origin != _CORPUS))
    sides = sides_of(state.workspace().text_items()[parallel]) if parallel else []
    if sides and spaces[0]:
        sides = list(source_first(sides, state.workspace().space(spaces[0])))
    languages = [side.name.rpartition("/")[2] for side in sides] or [pair.source_name, spaces[1] or "my language"]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        directions = [f"{languages[0]} → {languages[1]}", f"{languages[1]} → {languages[0]}"]
        reverse = (
            st.selectbox("Direction", directions, disabled=not (sides or corpus or origin == _PAIR)) != directions[0]
        )
        wanted = "-".join(languages[:: -1 if reverse else 1]) if sides and not spaces[1] else spaces[1] or languages[1]
        suggestion = wanted if drafting.failed_start(wanted) else drafts.free_name(wanted)
        name = forms.ask_name("Name of the dictionary", suggestion, f"{files.widget_key('word-list')}-name")
        meaning = "*words* lowers the case and drops punctuation. *as-is* splits at spaces only."
        split = st.selectbox("Splitting into words", get_args(TokenizerName), help=meaning)
        if not st.button("Start the draft", type="primary", disabled=origin != _PAIR and not (corpus or parallel)):
            return
    workspace, word_list = state.workspace(), listed and WordList.read(listed[0], encoding=listed[1])
    more: dict[str, Any] = _files(sides, corpus) | {"encoding": "utf-8", "tokenizer": split, "reverse": reverse}
    more |= {} if any(spaces) else {"words": MOST_DRAFTED_WORDS}
    failed = drafting.failed_start(check_name(name))
    if origin == _CORPUS:
        spaces = spaces[0], f"{claim_run_name(workspace, workspace.folder('runs').free_name(name.strip()))}/{FINAL}"
    if failed:
        workspace.delete(failed.item.name, kind="dictionary")
    stored = (
        drafts.add(pair, name, **more) if origin == _PAIR else StoredDictionary.add(workspace, name, spaces, **more)
    )
    if word_list:
        _add_list(stored, word_list, None)
    if origin == _CORPUS:
        drafting.train_target(stored)
    drafting.starting(stored)
    files.taken("word-list", once=lambda: drafting.has_drafted(stored))
    state.rerun_with(dictionary=stored.item.name, start=False)


def additions(stored: StoredDictionary, draft: DictionaryResult) -> None:
    """Offer to add to a dictionary. The demo's is copied first."""

    def earlier(added: str) -> Earlier:
        return Earlier(added, draft.cutoff(HEADLINE_PRECISION).entries, draft.p_at_1, draft.calibrated)

    st.caption(
        "Your answers stay, and the draft is fitted again. A corrected CSV or Excel download is a word list too: "
        "what it says of an entry counts. A row that you deleted there stays here, so mark it as rejected."
    )
    left, right = st.columns(2, gap="large")
    with left, text.messages():
        parallel = texts.choose("Another parallel text", "added-text", parallel=True)
        if st.button("Add the text to the dictionary", disabled=not parallel) and parallel:
            sides = sides_of(state.workspace().text_items()[parallel])
            drafting.own_copy(stored).add_parallel(_files(sides, None)["parallel"], earlier(parallel))
            state.rerun_with(**{"added-text": None})
    with right, text.messages():
        listed = _ask_list("added-list", "Another word list")
        if st.button("Add the list to the dictionary", disabled=not listed) and listed:
            word_list = WordList.read(listed[0], encoding=listed[1])
            changed = _add_list(drafting.own_copy(stored), word_list, earlier(listed[0].name))
            files.taken("added-list")
            state.rerun_with(f"Entries of yours that the file has changed: {changed:,}." if changed else None)


def _ask_texts(origin: str, pair: Pair) -> tuple[str | None, str | None, tuple[str | None, str | None]]:
    """Return the names of a corpus in the target language, of a parallel text, and of the two spaces."""
    if origin == _PAIR:
        seeds = f"the lexicon {text.code(pair.dictionary.name)}" if pair.dictionary else "no lexicon"
        st.caption(f"{text.space(pair.source_name)} and {text.space(pair.target_name)}, with {seeds}.")
        parallel = texts.choose("Parallel text (optional, and it helps most)", "pairs-text", parallel=True)
        return None, parallel, (pair.source_name, pair.target_name)
    if origin == _CORPUS:
        st.caption(f"Vectors are trained on your text, and set beside {text.space(pair.source_name)} of the sidebar.")
        return texts.choose("Text in your language", "own-text"), None, (pair.source_name, None)
    if origin == _LANGUAGE:
        parallel = _ask_language()
    else:
        parallel = texts.choose("Parallel text", "parallel-text", parallel=True, **state.IN_URL)
    meaning = "The texts are enough. Vectors of one side add a little, and reach some words that the text lacks."
    vectors = st.selectbox("Vectors (optional)", [_NO_VECTORS, *state.workspace().space_names()], help=meaning)
    return None, parallel, (None if vectors == _NO_VECTORS else vectors, None)


def _ask_language() -> str | None:
    """Return the language's text once it is in the workspace."""
    if not (chosen := bibles.choose()):
        return None
    if text_name(chosen) in state.workspace().text_items():
        return text_name(chosen)
    bibles.offer_download(chosen)
    work.recent_jobs(fetch)
    return None


def _ask_list(key: str, label: str) -> tuple[Path, str] | None:
    path = files.ask(
        label, key, meaning="Words and their translations in two columns, a dictionary, or a draft's own file."
    )
    return (path, files.ask_encoding(key, "Encoding of the word list")) if path else None


def _files(sides: list[Side], corpus: str | None) -> dict[str, Any]:
    workspace = state.workspace()
    paths, alone = [side.path for side in sides], [workspace.corpus(corpus).path] if corpus else []
    sharing.check_room(workspace, sum(map(bytes_in, paths + alone)))
    return {"parallel": tuple(paths) or None, "text": next(iter(alone), None)}


def _add_list(stored: StoredDictionary, word_list: WordList, earlier: Earlier | None) -> int:
    """Add a word list to a dictionary, and its seeds to the library, so that no page asks for them again."""
    seeds, lexicons = word_list.seeds, stored.workspace.folder("lexicons")
    known = {(item.details.get("origin"), item.details.get("pairs")) for item in lexicons.items().values()}
    if seeds and (seeds.origin, len(seeds)) not in known:
        stored.workspace.add_lexicon(seeds, lexicons.free_name(seeds.name))
    return stored.add_list(word_list, earlier)
