"""Choosing a language of the eBible corpus by name."""

import streamlit as st

from isocore.api.fetch import fetch
from isocore.api.texts.bibles import kept_catalogue, list_bibles, text_name
from isocore.io.web.ebible import Translation
from isocore.jobs import Job
from isocore.ui.shell import state, text, work


def choose() -> Translation | None:
    if (translations := kept_catalogue(state.workspace())) is None:
        st.caption("Nothing is fetched until you press the button. The list is about 1 MB.")
        if st.button("Get the list of languages", icon=":material/cloud_download:"):
            with st.spinner("Downloading the list…"):
                list_bibles(workspace=state.workspace())
            st.rerun()
        return None
    chosen = st.selectbox("Language", translations, None, _title, key="bible", placeholder="Type a name or a code")
    if chosen:
        st.caption(text.literal(f"{chosen.extent}, {chosen.verses:,} verses. Licence: {chosen.licence.rstrip('.')}."))
    return chosen


def offer_download(translation: Translation) -> Job | None:
    """Return the job that fetches a translation, once its button is pressed."""
    if not st.button("Download the text", type="primary", icon=":material/cloud_download:"):
        return None
    return work.start(fetch, f"Downloading {translation.language}", bible=translation.full_id)


def download(key: str) -> None:
    """Offer to fetch a language, and then turn the list ``key`` to its text."""
    if (chosen := choose()) and (job := offer_download(chosen)):
        state.request_when_done(job, **{key: text_name(chosen)})
        st.rerun()


def _title(translation: Translation) -> str:
    licence = translation.licence.partition(";")[0]
    return " · ".join([translation.language, translation.extent, licence, translation.full_id])
