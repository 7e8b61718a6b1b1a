"""The forms that download a published language, or a model."""

from typing import Any

import streamlit as st

from isocore.api.fetch import fetch, model_space_name
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.io.web import published
from isocore.ui.shell import state, work
from isocore.ui.shell.pair import BEST_FIT
from isocore.ui.widgets import files

_WORD_COUNTS = (5_000, 10_000, 20_000, 50_000, 100_000, DEFAULT_MAX_WORDS)
_TEXT_BYTES_PER_WORD = 2_600


def download_pair() -> None:
    st.markdown("**Or download a published language.** Nothing is fetched until you press the button.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        collection = st.selectbox(
            "fastText trained on",
            published.COLLECTIONS,
            None,
            lambda key: published.COLLECTIONS[key].title,
            placeholder="The usual",
            help="The usual is Wikipedia, and Common Crawl for Japanese, whose Wikipedia vectors are reported broken.",
            width=170,
        )
        names = published.languages_in(collection or "wikipedia")
        codes = sorted(names, key=names.__getitem__)
        look: dict[str, Any] = {"format_func": names.get, "width": 200}
        source = st.selectbox("Source language", codes, codes.index("en"), key="from-language", **look)
        target = st.selectbox("Target language", codes, None, key="into-language", placeholder="Type a name", **look)
        meaning = "Only the most frequent words are downloaded, however large the file."
        words = st.selectbox("Words", _WORD_COUNTS, 2, "{:,}".format, help=meaning, width=130)
        pressed = st.button("Download", type="primary", icon=":material/cloud_download:", disabled=target is None)
    if target is None:
        return
    dictionary = (
        f"MUSE's dictionaries for the pair come too ({published.DICTIONARY_LICENCE})."
        if published.has_dictionary(source, target)
        else "MUSE has no dictionary for this pair: add your own above, or check it without one."
    )
    size = f"Up to {words * _TEXT_BYTES_PER_WORD / 1e6:,.0f} MB for each language"
    st.caption(f"{size}, under {published.VECTORS_LICENCE}. {dictionary}")
    if pressed:
        title = f"Downloading {names[source]} and {names[target]}"
        job = work.start(
            fetch, title, languages=[source, target], collection=collection, dictionaries_from=source, max_words=words
        )
        for role, code in (("source", source), ("target", target)):
            chosen = published.COLLECTIONS[collection or published.usual_collection(code)]
            state.request_when_done(job, **{role: chosen.name(code)}, lexicon=BEST_FIT)
        st.rerun()


def download_model() -> None:
    """Show the form for a model. That can take gigabytes outside the workspace, so it is only for this machine."""
    st.markdown("**Or a model's token table,** from Hugging Face or from its folder.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        meaning = "Only the tokeniser and the file with the token table are downloaded, into Hugging Face's own cache."
        typed = st.text_input("Model", placeholder="openai-community/gpt2", help=meaning, width=340).strip()
        meaning = "A list's words are each the mean of their pieces. Two lists make two languages of one model."
        rows = st.selectbox("Rows", ["Its whole words", "All its tokens", "My word list"], help=meaning, width=180)
    listed = files.ask("Word list", "model-words", meaning="One on each line.") if rows == "My word list" else None
    ready = typed and (listed or rows != "My word list")
    with st.container(horizontal=True):
        roles = [role for role in ("source", "target") if st.button(f"Fetch as {role}", disabled=not ready)]
    if roles:
        model = str(folder) if (folder := files.typed_path(typed)).is_dir() else typed
        name = model_space_name(model, listed, rows == "All its tokens")
        job = work.start(fetch, f"Fetching {name}", model=model, words=listed, all_tokens=rows == "All its tokens")
        state.request_when_done(job, **{roles[0]: name}, lexicon=BEST_FIT)
        st.rerun()
