"""The library's texts: adding one, fetching a language by name, and looking at them."""

import streamlit as st

from isocore.api.fetch import fetch
from isocore.api.library import describe_size
from isocore.api.texts.stored import set_encoding
from isocore.ui.shell import state, text, work
from isocore.ui.widgets import bibles, entries, texts
from isocore.workspace.items import Item
from isocore.workspace.texts import side_names

_FIRST = "demo/bible"


def show() -> None:
    left, right = st.columns(2, border=True)
    with left, text.messages():
        texts.add("text")
    with right, text.messages():
        st.markdown(
            "**Or a language by name.** The eBible corpus has verses in over 800 languages, with English beside them."
        )
        bibles.download("text")
    work.recent_jobs(fetch, set_encoding)

    st.subheader("In the workspace", anchor=False)
    items = state.workspace().text_items()
    with text.messages():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            item = entries.choose("Text", "text", items, _FIRST, "text").checked()
            if item.name in state.workspace().folder("texts").items():
                _correct_encoding(item)
        with st.container(horizontal=True):
            for name in side_names(item):
                label, wanted = f"Train on {text.code(name)}", {"corpus": name}
                st.page_link("pages/train.py", label=label, query_params=wanted, icon=":material/model_training:")
            if "pairs" in item.details:
                wanted = {"start": "true", "parallel-text": item.name}
                st.page_link(
                    "pages/dictionary.py", label="Draft a dictionary", query_params=wanted, icon=":material/dictionary:"
                )
        texts.show_preview(item.name)
    rows = [
        {"Text": name, "Size": describe_size("text", item)}
        | {"From": item.details.get("origin", "Damaged"), "Licence": item.details.get("licence")}
        for name, item in items.items()
    ]
    st.dataframe(rows, placeholder="")


def _correct_encoding(item: Item) -> None:
    with st.popover("Encoding", icon=":material/spellcheck:", key=f"encoding-{item.folder.name}"):
        st.markdown("If the letters below look wrong, read the same files in another encoding.")
        encodings = texts.ask_encodings(item.folder.name, item.details["encodings"])
        if st.button("Read it again", type="primary", disabled=encodings == item.details["encodings"]):
            work.start(
                set_encoding, f"Reading {item.name} as {' and '.join(encodings)}", name=item.name, encoding=encodings
            )
            st.rerun()
