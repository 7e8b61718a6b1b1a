"""One visitor's workspace, and changes to widgets that have already been drawn."""

import re
from typing import Any, NoReturn
from urllib.parse import urlsplit

import streamlit as st

from isocore.core.limits import LOOPBACK
from isocore.jobs.queue import shared_limits
from isocore.ui import sharing
from isocore.workspace import Workspace

IN_URL: dict[str, Any] = {"bind": "query-params"}
"""Keeps a widget's value in the address, so that it survives a page change and travels with a link."""

_FOLDERS = re.compile(r"""(?:\b[A-Za-z]:\\|(?<![\w.:/<…])/)(?:[^\s/\\"']+[/\\]+)+""")
_SHELVES = {"run": "runs", "study": "studies", "game-study": "studies"}


def workspace() -> Workspace:
    return sharing.visitors_workspace() if shared_limits() else Workspace()


def paths_allowed() -> bool:
    """Only someone at this machine may name its files, or be shown their paths. Not so through a proxy."""
    headers = st.context.headers
    host = urlsplit(f"//{headers.get('host', 'localhost')}").hostname
    direct = not any(name in headers for name in ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip"))
    return not shared_limits() and st.get_option("server.address") in LOOPBACK and host in LOOPBACK and direct


def discreet(text: str) -> str:
    """Cut the paths in a text down to their last name, unless the visitor may see them."""
    return text if paths_allowed() else _FOLDERS.sub("", text.replace(str(workspace().root), "/workspace"))


def request(**values: Any) -> None:
    """Give widgets new values when the app next runs."""
    st.session_state.setdefault("requests", {}).update(values)


def request_when_stored(key: str, name: str) -> None:
    """Choose a space, run or study in a widget as soon as the job that makes it has stored it."""
    st.session_state.setdefault("awaited", {})[key] = name


def apply_requests() -> None:
    for key, name in list(st.session_state.get("awaited", {}).items()):
        if name in workspace().shelf(_SHELVES.get(key, "spaces")).items():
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
