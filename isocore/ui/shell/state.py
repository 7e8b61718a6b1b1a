"""One visitor's workspace, and changes to widgets that have already been drawn."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NoReturn
from urllib.parse import urlsplit

import streamlit as st

from isocore.core.errors import InputError
from isocore.core.limits import LOOPBACK
from isocore.jobs import Job, jobs_in
from isocore.jobs.queue import shared_limits
from isocore.ui.shell import sharing
from isocore.workspace import Workspace

IN_URL: dict[str, Any] = {"bind": "query-params"}
"""Keeps a widget's value in the address, so that it survives a page change and travels with a link."""

_FOLDERS = re.compile(r"""(?:\b[A-Za-z]:\\|(?<![\w.:/<…])/)(?:[^\s/\\"']+[/\\]+)+""")
_FOLDER_OF = {"run": "runs", "study": "studies", "game-study": "studies"}


@dataclass(frozen=True)
class Awaited:
    """A widget's next value, which depends on how a job goes."""

    meanwhile: Any
    """What the widget holds until then. If the visitor chooses something else, that stays."""
    is_due: Callable[[], bool]
    value: Callable[[], Any]


class NotStoredYet(InputError):
    """A list names an entry that a job is still making."""


def workspace() -> Workspace:
    return sharing.visitors_workspace() if shared_limits() else Workspace()


def paths_allowed() -> bool:
    """Say whether the visitor is at this machine, with no proxy between, and so may name and see its paths."""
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


def awaited() -> dict[str, Awaited]:
    """Return the values that widgets are to get later, by their keys."""
    return st.session_state.setdefault("awaited", {})


def request_when_done(job: Job, **values: Any) -> None:
    """Give widgets new values if this job succeeds."""

    def wait(key: str, value: Any) -> None:
        before = st.session_state.get(key)
        awaited()[key] = Awaited(before, lambda: not job.is_active(), lambda: value if job.is_done() else before)

    for key, value in values.items():
        wait(key, value)


def request_when_stored(key: str, name: str) -> None:
    """Turn a list to a run or study that a job is making, show it once it is stored, and turn back if it never is.

    The list turns at once, since a later turn could fall between a person's look at an entry and their click on it.
    """
    stored = workspace().folder(_FOLDER_OF[key]).items
    namesake = stored().get(name)  # an unfinished one, which the job replaces or resumes
    before = awaited()[key].value() if key in awaited() else st.session_state.get(key)
    awaited()[key] = Awaited(
        name,
        lambda: not _is_being_made(name) or stored().get(name) != namesake,
        lambda: name if name in stored() else before,
    )
    request(**{key: name})


def apply_requests() -> None:
    requests = st.session_state.setdefault("requests", {})
    for key, later in list(awaited().items()):
        if later.is_due():
            del awaited()[key]
            if requests.get(key, st.session_state.get(key)) == later.meanwhile:
                requests[key] = later.value()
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


def follow_linked_name(key: str, names: Iterable[str], title: Callable[[str], str]) -> None:
    """Let a link choose a list's entry by its name too. Streamlit knows the entries only by their titles."""
    linked = st.query_params.get(key, "")
    if key not in st.session_state and linked in names and title(linked) != linked:
        st.session_state[key] = linked


def missing(kind: str, name: str) -> InputError:
    if _is_being_made(name):
        return NotStoredYet(f'The {kind} "{name}" is on its way, and will be shown here.')
    return InputError(
        f'Your workspace has no {kind} "{name}". It was deleted or renamed, or the link is to another visitor\'s. '
        "Choose another."
    )


def rerun_with(message: str | None = None, /, **values: Any) -> NoReturn:
    """Run the app again with new widget values, and announce ``message``, which is Markdown."""
    request(**values)
    st.session_state["announcement"] = message
    st.rerun()


def suggest(key: str, suggestion: str) -> tuple[str, str]:
    """Return a default and a key for a widget that follows a changing suggestion until the visitor overrules it."""
    default = st.session_state.get(f"{key} suggested", suggestion)
    if st.session_state.get(f"{key}-{default}", default) == default:
        default = suggestion
    st.session_state[f"{key} suggested"] = default
    return default, f"{key}-{default}"


def segments(place: Any, label: str, options: Iterable[Any], key: str, **look: Any) -> Any:
    """Show a row of buttons of which one is always chosen, at first the first."""
    listed = list(options)
    return place.segmented_control(label, listed, default=listed[0], required=True, key=key, **look, **IN_URL)


def _is_being_made(name: str) -> bool:
    return any(status.active and status.makes == name for _, status in jobs_in(workspace()))
