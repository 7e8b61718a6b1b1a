"""Library calls from a page: at once and cached, or as a job with a progress bar."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import streamlit as st

from isocore.core.alignment import Trace
from isocore.core.display.numbers import duration
from isocore.jobs import Job, Status, jobs_in
from isocore.ui.shell import sharing, state, text
from isocore.workspace.cache import Call

T = TypeVar("T")

_POLL_SECONDS = 0.7
_LISTED_JOBS = 3
_AT_ONCE = threading.BoundedSemaphore(2)  # bounds the memory that many visitors need together


def compute(
    function: Callable[..., T],
    title: str,
    *,
    slow: bool = False,
    button: str | None = None,
    live: Callable[[Trace], None] | None = None,
    part: Hashable = None,
    **arguments: Any,
) -> T | None:
    """Return the call's result. If it is ``slow``, a job computes it: until then, show that and return ``None``.

    The job starts at once, or when its ``button`` is pressed. ``live`` draws its optimiser's trace as it grows.
    A page's next call of the function stops the job, unless it is for another ``part`` of the page.
    """
    call = Call.to(state.workspace(), function, arguments)
    if not slow or call.path.exists():
        with st.spinner(f"{text.literal(title)}…"):
            return _remembered(call.key, call)
    job = Job.of(call)
    _supersede(job, (st.context.url, function.__name__, part))
    status = job.status()
    if status and status.state == "done" and call.path.exists():  # it finished this very moment
        return _remembered(call.key, call)
    if status is None or status.state == "done":  # the cache has been emptied since
        if button and not st.button(button, key=f"start-{function.__name__}", type="primary"):
            return None
        _begin(call, title)
        if button:
            st.rerun()  # without the button
        if call.path.exists():  # another visitor had asked the same
            return _remembered(call.key, call)
    elif not status.active:
        _show_ended(status)
        if st.button("Try again", key=f"again-{call.key}"):
            _begin(call, title)
            st.rerun()
        return None
    _watch(job, live)
    return None


def start(function: Callable[..., Any], title: str, **arguments: Any) -> Job:
    """Start a job that adds to the workspace. ``recent_jobs`` shows it."""
    call = Call.to(state.workspace(), function, {**arguments, "workspace": state.workspace()})
    _begin(call, title)
    return Job.of(call)


def recent_jobs(*functions: Callable[..., Any]) -> None:
    """Show the jobs of these functions that are running, and how the latest ones ended."""
    names = {function.__name__ for function in functions}
    shown = st.session_state["jobs shown"]
    jobs = [(job, status) for job, status in jobs_in(state.workspace()) if status.function in names]
    for place, (job, status) in enumerate(jobs):
        if job.folder in shown:
            continue
        shown.add(job.folder)
        if status.active:
            _watch(job)
        elif place < _LISTED_JOBS:
            with st.container(horizontal=True, vertical_alignment="center"):
                _show_ended(status)
                st.button("Dismiss", key=f"dismiss-{job.key}", on_click=job.forget, type="tertiary")
            text.notes(map(state.discreet, status.notes))


def other_running_jobs() -> None:
    """Show the running jobs that the page has not."""
    for job, status in jobs_in(state.workspace()):
        if status.active and job.folder not in st.session_state["jobs shown"]:
            _watch(job)


@st.fragment(run_every=_POLL_SECONDS)
def rerun_when_due() -> None:
    """Run the app as soon as a widget's awaited value is there. Else it would arrive with a click, and mislead that."""
    if any(later.is_due() for later in state.awaited().values()):
        st.rerun()


@st.cache_resource(max_entries=96, show_spinner=False)
def _remembered(key: str, _call: Call[T]) -> T:
    with _AT_ONCE:
        return _call.result()


def _begin(call: Call[Any], title: str) -> None:
    if queue := sharing.queue():
        queue.submit(call, title)
    else:
        Job.of(call).start(call, title)


def _supersede(job: Job, place: Hashable) -> None:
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
    if status is None or not status.active:
        st.rerun()
    with st.container(border=True):
        queue = sharing.queue() if status.state == "waiting" else None
        message = f"Waiting its turn. Jobs ahead: {queue.ahead_of(job)}" if queue else state.discreet(status.message)
        st.progress(status.share, f"**{text.literal(status.title)}**  \n{text.literal(message)}")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(_time_left(status.seconds_left))
            st.button("Cancel", key=f"cancel-{job.key}", on_click=job.cancel)
    if live and (trace := job.trace()):
        live(trace)


def _show_ended(status: Status) -> None:
    title = text.literal(status.title)
    if status.state == "done":
        st.caption(f":green[:material/check:] {title}: finished.", width="content")
    elif status.state == "cancelled":
        st.warning(f"{title}: cancelled.", icon=":material/cancel:")
    else:
        st.error(f"{title}: failed. {text.literal(state.discreet(status.message))}", icon=":material/error:")


def _time_left(seconds: float | None) -> str:
    if seconds is None:
        return "It goes on if you leave this page."
    return f"About {duration(seconds)} left. It goes on if you leave this page."
