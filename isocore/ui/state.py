"""One visitor's workspace, and changes to widgets that have already been drawn."""

from typing import Any, NoReturn

import streamlit as st

from isocore.workspace import Workspace

IN_URL: dict[str, Any] = {"bind": "query-params"}
"""Keeps a widget's value in the address, so that it survives a page change and travels with a link."""


def workspace() -> Workspace:
    return Workspace()


def paths_allowed() -> bool:
    """Only someone at this machine may name its files."""
    return st.get_option("server.address") in ("127.0.0.1", "localhost", "::1")


def request(**values: Any) -> None:
    """Give widgets new values when the app next runs."""
    st.session_state.setdefault("requests", {}).update(values)


def request_when_stored(key: str, name: str) -> None:
    """Choose a space, run or study in a widget as soon as the job that makes it has stored it."""
    st.session_state.setdefault("awaited", {})[key] = name


def apply_requests() -> None:
    for key, name in list(st.session_state.get("awaited", {}).items()):
        if (
            name
            in workspace()
            .shelf({"run": "runs", "study": "studies", "game-study": "studies"}.get(key, "spaces"))
            .items()
        ):
            request(**{key: st.session_state["awaited"].pop(key)})
    st.session_state.update(st.session_state.pop("requests", {}))
    st.session_state["jobs shown"] = set()
    if message := st.session_state.pop("announcement", None):
        st.toast(message, icon=":material/check:")


def rerun_with(message: str | None = None, /, **values: Any) -> NoReturn:
    """Run the app again with new widget values, and announce ``message``, which is Markdown."""
    request(**values)
    st.session_state["announcement"] = message
    st.rerun()
