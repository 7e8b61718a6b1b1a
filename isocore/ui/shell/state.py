"""One visitor's workspace, and changes to widgets that have already been drawn."""

import re
from collections.abc import Iterable
from typing import Any, NoReturn
from urllib.parse import urlsplit

import streamlit as st

from isocore.core.errors import InputError
from isocore.core.limits import LOOPBACK
from isocore.jobs.queue import shared_limits
from isocore.ui.shell import sharing
from isocore.workspace import Workspace

IN_URL: dict[str, Any] = {"bind": "query-params"}
"""Keeps a widget's value in the address, so that it survives a page change and travels with a link."""

_FOLDERS = re.compile(r"""(?:\b[A-Za-z]:\\|(?<![\w.:/<…])/)(?:[^\s/\\"']+[/\\]+)+""")
_FOLDER_OF = {"run": "runs", "study": "studies", "game-study": "studies"}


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


def request_when_stored(key: str, name: str, **others: Any) -> None:
    """Choose a space, run or study in a widget, and set ``others``, as soon as the job that makes it has stored it."""
    st.session_state.setdefault("awaited", {})[key] = name, others


def apply_requests() -> None:
    for key, (name, others) in list(st.session_state.get("awaited", {}).items()):
        if name in workspace().folder(_FOLDER_OF.get(key, "spaces")).items():
            del st.session_state["awaited"][key]
            request(**{key: name}, **others)
    st.session_state["requested"] = st.session_state.pop("requests", {})
    st.session_state.update(st.session_state["requested"])
    st.session_state["jobs shown"] = set()
    if message := st.session_state.pop("announcement", None):
        st.toast(message, icon=":material/info:")


def with_missing(key: str, names: Iterable[str], labels: Iterable[str] = ()) -> list[str]:
    """Return the names for a widget, and the one that a link asks for if it is gone. Streamlit would pick another."""
    names, labels = list(names), list(labels)
    asked = [st.session_state.get(key)] + [st.query_params.get(key)] * (key not in st.session_state["requested"])
    return names + [name for name in dict.fromkeys(asked) if name and name not in (*names, *labels)]


def missing(kind: str, name: str) -> InputError:
    return InputError(
        f'Your workspace has no {kind} "{name}". It was deleted or renamed, or the link is to another visitor\'s. '
        "Choose another."
    )


def rerun_with(message: str | None = None, /, **values: Any) -> NoReturn:
    """Run the app again with new widget values, and announce ``message``, which is Markdown."""
    request(**values)
    st.session_state["announcement"] = message
    st.rerun()


def segments(place: Any, label: str, options: Iterable[Any], key: str, **look: Any) -> Any:
    """Show a row of buttons of which one is always chosen, at first the first."""
    listed = list(options)
    return place.segmented_control(label, listed, default=listed[0], required=True, key=key, **look, **IN_URL)
