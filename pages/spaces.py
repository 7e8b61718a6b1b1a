"""The library: spaces, lexicons and texts."""

import streamlit as st

from isocore.ui.pages.spaces import texts, vectors
from isocore.ui.shell import sharing, state, text
from isocore.ui.shell.pair import current
from isocore.ui.shell.sections import open_tab
from isocore.ui.widgets import entries
from isocore.workspace import KINDS

workspace, pair = state.workspace(), current()
st.title("Spaces", anchor=False)
st.caption(sharing.storage_note())
for gone in sorted({pair.source_name, pair.target_name} - set(workspace.space_names())):
    with text.messages():
        raise state.missing("space", gone)

with open_tab(["Spaces and lexicons", "Texts"], "kind") as title:
    if title == "Texts":
        texts.show()
    else:
        vectors.show(pair)
entries.offer_restore(*KINDS)
