"""Library calls from a page: at once and cached, or as a job with a progress bar."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from isocore.core.alignment import Trace
from isocore.jobs import Job, Status, jobs_in
from isocore.ui import state, text
from isocore.workspace.cache import Call

T = TypeVar("T")

_POLL_SECONDS = 0.7
_LISTED_JOBS = 3


def compute(
    function: Callable[..., T],
    title: str,
    *,
    slow: bool = False,
    button: str | None = None,
    live: Callable[[Trace], None] | None = None,
    **arguments: Any,
) -> T | None:
    """Return the call's result. If it is ``slow``, a job computes it: until then, show that and return ``None``.

    The job starts at once, or when its ``button`` is pressed. ``live`` draws its optimiser's trace as it grows.
    """
    call = Call.to(state.workspace(), function, arguments)
    if not slow or call.path.exists():
        with st.spinner(f"{text.literal(title)}…"):
            return _remembered(call.key, call)
    job = Job.of(call)
    _supersede(job, (st.context.url, function.__name__, arguments.get("only"), arguments.get("remedies"), button))
    status = job.status()
    if status and status.state == "done" and call.path.exists():  # it finished this very moment
        return _remembered(call.key, call)
    if status is None or status.state == "done":  # the cache has been emptied since
        if button and not st.button(button, key=f"start-{function.__name__}", type="primary"):
            return None
        job.start(call, title)
    elif status.state != "running":
        _show_ended(status)
        if st.button("Try again", key=f"again-{call.key}"):
            job.start(call, title)
            st.rerun()
        return None
    _watch(job, live)
    return None


def start(function: Callable[..., Any], title: str, **arguments: Any) -> None:
    """Start a job that adds to the workspace. ``recent_jobs`` shows it."""
    call = Call.to(state.workspace(), function, {**arguments, "workspace": state.workspace()})
    Job.of(call).start(call, title)


def recent_jobs(*functions: Callable[..., Any]) -> None:
    """Show the jobs of these functions that are running, and how the latest ones ended."""
    names = {function.__name__ for function in functions}
    own = [(job, status) for job, status in jobs_in(state.workspace()) if status.function in names]
    for place, (job, status) in enumerate(own):
        if status.state == "running":
            _watch(job)
        elif place < _LISTED_JOBS:
            with st.container(horizontal=True, vertical_alignment="center"):
                _show_ended(status)
                st.button("Dismiss", key=f"dismiss-{job.folder.name}", on_click=job.forget, type="tertiary")


def other_running_jobs() -> None:
    """Show the running jobs that the page has not."""
    for job, status in jobs_in(state.workspace()):
        if status.state == "running" and job.folder not in st.session_state["jobs shown"]:
            _watch(job)


@st.cache_resource(max_entries=96, show_spinner=False)
def _remembered(key: str, _call: Call[T]) -> T:
    return _call.result()


def _supersede(job: Job, place: object) -> None:
    """Stop the job that this place on this page was waiting for before a control changed."""
    waiting = st.session_state.setdefault("waiting for", {})
    if (earlier := waiting.get(place, job)) != job:
        earlier.forget()
    waiting[place] = job


def _watch(job: Job, live: Callable[[Trace], None] | None = None) -> None:
    st.session_state["jobs shown"].add(job.folder)
    _progress(job, live)


@st.fragment(run_every=_POLL_SECONDS)
def _progress(job: Job, live: Callable[[Trace], None] | None) -> None:
    status = job.status()
    if status is None or status.state != "running":
        st.rerun()
    with st.container(border=True):
        st.progress(status.share, f"**{text.literal(status.title)}**  \n{text.literal(status.message)}")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(_time_left(status.seconds_left))
            st.button("Cancel", key=f"cancel-{job.folder.name}", on_click=job.cancel)
    if live and (trace := job.trace()):
        live(trace)


def _show_ended(status: Status) -> None:
    title = text.literal(status.title)
    if status.state == "done":
        st.success(f"{title}: finished.", icon=":material/check:")
    elif status.state == "cancelled":
        st.warning(f"{title}: cancelled.", icon=":material/cancel:")
    else:
        st.error(f"{title}: failed. {text.literal(status.message)}", icon=":material/error:")


def _time_left(seconds: float | None) -> str:
    if seconds is None:
        return "It goes on if you leave this page."
    amount, unit = (
        (seconds / 3600, "h") if seconds > 7200 else (seconds / 60, "min") if seconds > 120 else (seconds, "s")
    )
    return f"About {amount:.0f} {unit} left. It goes on if you leave this page."
