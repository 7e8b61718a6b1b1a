"""Whether a map found without a dictionary can be believed, with the evidence."""

from typing import Any

import streamlit as st

from isocore.alignment.unsupervised.trust import MEANINGS, describe
from isocore.core.alignment import Trust
from isocore.ui.shell import text


def show(trust: Trust | None) -> None:
    if trust is None:
        return
    with st.container(border=True, horizontal=True, vertical_alignment="center", gap=40):
        if trust.trusted:
            st.markdown("### :green[:material/verified:] Trusted", width="content", anchors=False)
        else:
            st.markdown("### :red[:material/gpp_bad:] Not trusted", width="content", anchors=False)
        for item in trust.evidence:
            title, meaning = MEANINGS[item.name]
            look: dict[str, Any] = {"delta_color": "green" if item.passed else "red", "delta_arrow": "off"}
            st.metric(title, f"{item.value:z.2f}", f"{item.needed:.2f} needed", help=meaning, width="content", **look)
        st.caption("Decided without looking at any translation." if trust.evidence else text.literal(describe(trust)))
