"""The form that downloads a published language."""

import streamlit as st

from isocore.api.fetch import fetch
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.io import published
from isocore.ui.shell import state, work
from isocore.ui.shell.pair import BEST_FIT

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
        source = st.selectbox("Source language", codes, codes.index("en"), names.__getitem__, width=200)
        target = st.selectbox("Target language", codes, None, names.__getitem__, placeholder="Type a name", width=200)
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
        work.start(
            fetch, title, languages=[source, target], collection=collection, dictionaries_from=source, max_words=words
        )
        for role, code in (("source", source), ("target", target)):
            chosen = published.COLLECTIONS[collection or published.usual_collection(code)]
            state.request_when_stored(role, chosen.name(code), lexicon=BEST_FIT)
        st.rerun()
