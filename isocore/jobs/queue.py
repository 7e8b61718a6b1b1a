"""The jobs of all visitors of a shared server: they wait their turn, and are stopped at a limit."""

import contextlib
import os
import shutil
import threading
import time
import traceback
from pathlib import Path
from typing import Any

from pydantic import Field

from isocore.core.errors import InputError
from isocore.core.settings import Settings, parse_assignments, validate
from isocore.io.atomic import aside
from isocore.jobs.job import Job, Status, jobs_in
from isocore.workspace.cache import Call, bytes_in, result_path
from isocore.workspace.visitors import Visitors, make_room

_TICK_SECONDS = 0.3
_TIDY_SECONDS = 3_600
_MOST_WAITING = 200


class Limits(Settings):
    jobs: int = Field(max(2, (os.cpu_count() or 1) - 1), ge=1, description="Jobs running at once, one a visitor.")
    queued: int = Field(4, ge=1, description="Unfinished jobs of one visitor.")
    minutes: float = Field(10, gt=0, description="The longest that a job may run.")
    memory_mb: int = Field(1_000, ge=1, description="The most memory that a job may use.")
    upload_mb: int = Field(100, ge=1, description="The largest file that can be uploaded.")
    storage_mb: int = Field(1_000, ge=1, description="Disk for each visitor.")
    days: float = Field(7, gt=0, description="A visitor's work is deleted this long after their last visit.")


def shared_limits() -> Limits | None:
    """Return the limits, as changed by ``ISOCORE_LIMITS``, or ``None`` if the server is not shared."""
    if os.environ.get("ISOCORE_SHARED", "").strip().lower() in ("", "0", "false"):
        return None
    return validate(Limits, parse_assignments(os.environ.get("ISOCORE_LIMITS", "").replace(",", " ").split()))


class Queue:
    def __init__(self, visitors: Visitors, limits: Limits) -> None:
        self.visitors, self.limits = visitors, limits
        found = (pair for workspace in visitors.all() for pair in jobs_in(workspace) if pair[1].active)
        self._jobs = dict(sorted(found, key=lambda pair: pair[1].started))
        self._results: dict[str, Path] = {}
        self._lock = threading.RLock()

    def submit(self, call: Call[Any], title: str) -> None:
        with self._lock:
            self._refresh()
            if (job := Job.of(call)) in self._jobs:
                return
            if sum(other.workspace == call.workspace for other in self._jobs) >= self.limits.queued:
                raise InputError(f"You have {self.limits.queued} unfinished jobs. Wait for one, or cancel it.")
            if len(self._jobs) >= _MOST_WAITING:
                raise InputError("The server's queue is full. Try again in a few minutes.")
            make_room(call.workspace, 0, self.limits.storage_mb * 10**6)
            self._jobs[job] = job.submit(call, title)
            self.advance()

    def ahead_of(self, job: Job) -> int:
        jobs = list(self._jobs)
        return jobs.index(job) if job in jobs else 0

    def advance(self) -> None:
        """Stop what is past a limit, and start what may. A class asks the same things, which are computed once."""
        with self._lock:
            self._refresh()
            running = [job for job, status in self._jobs.items() if status.state == "running"]
            for job in running:
                if reason := self._excess(job, self._jobs[job]):
                    job.end("failed", f"It was stopped at this server's limit of {reason}.")
            for job, status in self._jobs.items():
                if status.state != "waiting" or self._reuse(job):
                    continue
                busy = (other.workspace == job.workspace or (status.pure and other.key == job.key) for other in running)
                if len(running) < self.limits.jobs and not any(busy):
                    job.launch()
                    running.append(job)

    def serve(self) -> None:
        """Keep advancing, for as long as the process lives."""
        tidied = 0.0
        while True:
            try:
                self.advance()
                if time.time() - tidied > _TIDY_SECONDS:
                    tidied = time.time()
                    self.visitors.forget_idle(self.limits.days * 86_400)
            except OSError:  # one visitor's broken folder must not end everybody's queue
                traceback.print_exc()
            time.sleep(_TICK_SECONDS)

    def _refresh(self) -> None:
        statuses = {job: status for job in self._jobs if (status := job.status())}
        done = (job for job, status in statuses.items() if status.state == "done" and status.pure)
        self._results |= {job.key: result_path(job.workspace, job.key) for job in done}
        self._jobs = {job: status for job, status in statuses.items() if status.active}

    def _reuse(self, job: Job) -> bool:
        """Finish a job with another visitor's result for the same key, if there is one.

        A key is a digest of all that went in, so only a visitor with the very same data can have it too.
        """
        with contextlib.suppress(KeyError, FileNotFoundError):
            known = self._results[job.key]
            with aside(result_path(job.workspace, job.key)) as draft:
                shutil.copyfile(known, draft)
            job.end("done")
            return True
        return False

    def _excess(self, job: Job, status: Status) -> str | None:
        if time.time() - status.started > 60 * self.limits.minutes:
            return f"{self.limits.minutes:g} minutes for a job"
        if job.memory() > self.limits.memory_mb * 10**6:
            return f"{self.limits.memory_mb:,} MB of memory for a job"
        if bytes_in(job.workspace.root) > self.limits.storage_mb * 10**6:
            return f"{self.limits.storage_mb:,} MB of disk for a visitor"
        return None
