"""Starting a dictionary, and getting its draft."""

from pathlib import Path
from typing import Any, get_args

import streamlit as st

from isocore.api.dictionary import DEMO, dictionary, recorded_draft
from isocore.api.train import train
from isocore.core.errors import InputError
from isocore.drafting.materials import NO_LEXICON
from isocore.drafting.result import DictionaryResult
from isocore.io.lexicons import read_lexicon
from isocore.jobs import jobs_in
from isocore.text.tokens import TokenizerName
from isocore.ui.shell import sharing, state, text, work
from isocore.ui.shell.pair import Pair
from isocore.ui.widgets import drafts, files, forms
from isocore.workspace.cache import bytes_in
from isocore.workspace.dictionaries import StoredDictionary
from isocore.workspace.run_stores import FINAL, claim_run_name

_STARTS = "My text and word list", "The sidebar's pair"
_FILES = "own-text", "word-list", "source-text", "target-text"
_TEXT = "Plain text, JSON Lines with id and text, a Wikipedia dump or CoNLL-U; compressed or not."


def form(pair: Pair) -> None:
    from_text = st.segmented_control("Start from", _STARTS, default=_STARTS[0], required=True, wrap=True) == _STARTS[0]
    left, right = st.columns(2, gap="large")
    with left:
        if from_text:
            st.caption(f"Vectors are trained on your text. The words of {text.code(pair.source_name)} are translated.")
            listed = files.ask("Seed lexicon", "word-list", meaning="Words and their translations, in two columns.")
        else:
            seeds = f"the lexicon {text.code(pair.dictionary.name)}" if pair.dictionary else "no lexicon"
            st.caption(f"From {text.code(pair.source_name)} into {text.code(pair.target_name)}, with {seeds}.")
        label = "Text in the target language" + ", for examples (optional)" * (not from_text)
        own = files.ask(label, "own-text", meaning=_TEXT, several=True)
    with right:
        st.caption("Parallel text is optional, and helps most: two files aligned line by line, or with matching ids.")
        sides = [files.ask(f"Parallel text: {side}", f"{side}-text", meaning=_TEXT) for side in ("source", "target")]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        suggestion = drafts.free_name("my language" if from_text else pair.target_name)
        name = forms.ask_name("Name of the dictionary", suggestion, f"{files.widget_key('own-text')}-name")
        meaning = "*words* lowers the case and drops punctuation. *as-is* splits at spaces only."
        split = st.selectbox("Splitting into words", get_args(TokenizerName), help=meaning)
        encoding = files.ask_encoding("dictionary")
        if not st.button("Start the draft", type="primary", disabled=from_text and not (own or sides[1])):
            return
    if any(sides) and not all(sides):
        raise InputError("Parallel text needs both sides: the source's text, and its translation.")
    workspace, texts = state.workspace(), [path for path in (own, *sides) if path]
    sharing.check_room(workspace, sum(map(bytes_in, texts)))
    more: dict[str, Any] = {"parallel": tuple(filter(None, sides)) or None, "text": own}
    more |= {"encoding": encoding, "tokenizer": split}
    stored = _from_text(pair, name, listed, more) if from_text else drafts.add(pair, name, **more)
    files.taken(*_FILES, once=lambda: stored.item.folder in st.session_state.get("last draft", {}))
    state.rerun_with(dictionary=stored.item.name, start=False)


def draft(stored: StoredDictionary, whole: bool) -> DictionaryResult | None:
    """Return the draft, or show the job that is at it. During a refit, the work can go on in the draft before it."""
    if _awaits_training(stored):
        return None
    fitted = (
        recorded_draft()
        if is_as_recorded(stored)
        else work.compute(dictionary, f"Drafting {stored.item.name}", slow=True, whole=whole, **stored.arguments())
    )
    if fitted:
        st.session_state["last draft"] = {stored.item.folder: fitted}
    return st.session_state.get("last draft", {}).get(stored.item.folder)


def is_as_recorded(stored: StoredDictionary) -> bool:
    demo = StoredDictionary(stored.workspace, stored.workspace.dictionary_items()[DEMO])
    mine, shipped = ((own.made_from, own.item.details["settings"]) for own in (stored, demo))
    return mine == shipped and not stored.answers(fitted=True)


def _from_text(pair: Pair, name: str, listed: Path | None, more: dict[str, Any]) -> StoredDictionary:
    workspace = state.workspace()
    seeds = read_lexicon(listed, encoding=more["encoding"]) if listed else NO_LEXICON
    spaces = pair.source_name, f"{claim_run_name(workspace, name)}/{FINAL}"
    _train(stored := StoredDictionary.add(workspace, name, spaces, seeds, **more))
    return stored


def _train(stored: StoredDictionary) -> None:
    settings, run = stored.item.details["settings"], stored.item.details["target"]["name"].removesuffix(f"/{FINAL}")
    options = {"preset": "small", "settings": {"tokenizer": settings["tokenizer"]}, "encoding": settings["encoding"]}
    work.start(train, f"Training {run}", corpus=stored.target_texts, name=run, **options)


def _awaits_training(stored: StoredDictionary) -> bool:
    """Show the training of its target, or offer to start that again."""
    target = stored.item.checked().details["target"]
    if target["folder"] or not stored.target_texts:
        return False
    title = f"Training {target['name'].removesuffix(f'/{FINAL}')}"
    running = any(status.active and status.title == title for _, status in jobs_in(stored.workspace))
    if stored.space_name("target") and not running:
        return False
    work.recent_jobs(train)
    if not running:
        st.info(f"The space {text.code(target['name'])} is not in the workspace. It can be trained from your text.")
        if st.button("Train it", type="primary"):
            _train(stored)
            st.rerun()
    return True
