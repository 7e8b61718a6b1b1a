"""Starting a dictionary, and getting its draft."""

from typing import Any, get_args

import streamlit as st

from isocore.api.dictionary import DEMO, dictionary, recorded_draft
from isocore.api.train import train
from isocore.core.lexicon import Lexicon
from isocore.drafting.materials import NO_LEXICON
from isocore.drafting.result import DictionaryResult
from isocore.io.lexicons import read_lexicon
from isocore.jobs import jobs_in
from isocore.text.tokens import TokenizerName
from isocore.ui.shell import sharing, state, text, work
from isocore.ui.shell.pair import Pair
from isocore.ui.widgets import drafts, files, forms, texts
from isocore.workspace.cache import bytes_in
from isocore.workspace.dictionaries import StoredDictionary
from isocore.workspace.run_stores import FINAL, claim_run_name
from isocore.workspace.texts import sides_of, source_first

_STARTS = "My text and word list", "The sidebar's pair"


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
    with right:
        label = "Text in the target language" + ", for examples (optional)" * (not from_text)
        corpus = texts.choose(label, "own-text")
        meaning = "Optional, and it helps most. Its side in the target language is trained on too."
        parallel = texts.choose("Parallel text", "parallel-text", parallel=True, help=meaning, **state.IN_URL)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        suggestion = drafts.free_name("my language" if from_text else pair.target_name)
        name = forms.ask_name("Name of the dictionary", suggestion, f"{files.widget_key('word-list')}-name")
        meaning = "*words* lowers the case and drops punctuation. *as-is* splits at spaces only."
        split = st.selectbox("Splitting into words", get_args(TokenizerName), help=meaning)
        encoding = files.ask_encoding("dictionary", "Encoding of the word list") if from_text else "utf-8"
        if not st.button("Start the draft", type="primary", disabled=from_text and not (corpus or parallel)):
            return
    more = _texts(pair, corpus, parallel) | {"encoding": "utf-8", "tokenizer": split}
    if from_text:
        stored = _from_text(pair, name, read_lexicon(listed, encoding=encoding) if listed else NO_LEXICON, more)
    else:
        stored = drafts.add(pair, name, **more)
    files.taken("word-list", once=lambda: stored.item.folder in st.session_state.get("last draft", {}))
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


def _texts(pair: Pair, corpus: str | None, parallel: str | None) -> dict[str, Any]:
    """Return the files of the chosen texts. A corpus that is a side of the parallel text counts once."""
    workspace = state.workspace()
    sides = (
        [side.path for side in source_first(sides_of(workspace.text_items()[parallel]), pair.source)]
        if parallel
        else []
    )
    extra = [path for path in [workspace.corpus(corpus).path] if path not in sides] if corpus else []
    sharing.check_room(workspace, sum(map(bytes_in, sides + extra)))
    return {"parallel": tuple(sides) or None, "text": next(iter(extra), None)}


def _from_text(pair: Pair, name: str, seeds: Lexicon, more: dict[str, Any]) -> StoredDictionary:
    workspace = state.workspace()
    spaces = pair.source_name, f"{claim_run_name(workspace, name)}/{FINAL}"
    _train(stored := StoredDictionary.add(workspace, name, spaces, seeds, **more))
    lexicons = workspace.folder("lexicons")
    known = {(item.details.get("origin"), item.details.get("pairs")) for item in lexicons.items().values()}
    if seeds and (seeds.origin, len(seeds)) not in known:
        workspace.add_lexicon(seeds, lexicons.free_name(seeds.name))  # so that no other page asks for it again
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
