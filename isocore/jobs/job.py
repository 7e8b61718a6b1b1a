"""A job's folder, as its owner sees it.

call.npz is what to run, job.json names the process, progress.json and trace.json are rewritten as the
work goes, and outcome.json appears when it ends. The result goes to the cache.
"""

import contextlib
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

import psutil
from filelock import FileLock

from isocore.core.alignment import Trace
from isocore.io.atomic import is_busy, read_json, write_json
from isocore.workspace import Workspace, packing
from isocore.workspace.cache import Call

State = Literal["waiting", "running", "done", "failed", "cancelled"]

_ESTIMATE_FROM_SHARE = 0.03
_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)  # pages answer first
_START_TOLERANCE_SECONDS = 5  # a process's start time shifts when the clock is set


@dataclass(frozen=True)
class Status:
    title: str
    function: str
    state: State
    started: float
    pure: bool = False
    """Whether it only computes a result, and adds nothing to the workspace."""
    share: float = 0.0
    message: str = ""
    """What is being done, or why the job failed."""
    seconds_left: float | None = None
    makes: str | None = None
    """The name of what it adds to the workspace."""
    notes: Sequence[str] = ()
    """Those of its result."""

    @property
    def active(self) -> bool:
        return self.state in ("waiting", "running")


@dataclass(frozen=True)
class Job:
    folder: Path

    @classmethod
    def of(cls, call: Call[Any]) -> "Job":
        """Return the job for a call, started or not. The same call always has the same job."""
        return cls(call.workspace.root / "jobs" / call.key)

    @property
    def key(self) -> str:
        return self.folder.name

    @property
    def workspace(self) -> Workspace:
        return Workspace(self.folder.parents[1])

    def start(self, call: Call[Any], title: str) -> None:
        """Start the call, unless it is running already."""
        self.submit(call, title)
        self.launch()

    def submit(self, call: Call[Any], title: str) -> Status:
        """Write the call down, to wait for ``launch``."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with self._lock():
            if (status := self.status()) and status.active:
                return status
            for stale in ("job.json", "outcome.json", "progress.json", "trace.json"):
                (self.folder / stale).unlink(missing_ok=True)
            packing.save([packing.refer(call.function), call.arguments], self.folder / "call.npz")
            about: dict[str, Any] = {"title": title, "function": call.function.__name__, "started": time.time()}
            about["pure"] = call.arguments.get("workspace") is None
            about["makes"] = call.arguments.get("name")
            write_json(self.folder / "job.json", {"about": about})
            return Status(state="waiting", **about)

    def launch(self) -> None:
        with self._lock():
            if (status := self.status()) and status.state == "waiting":
                process = psutil.Process(self._spawn().pid)
                about = read_json(self.folder / "job.json")["about"] | {"started": time.time()}
                record = {"about": about, "pid": process.pid, "born": process.create_time()}
                write_json(self.folder / "job.json", record)
                with contextlib.suppress(psutil.Error):
                    process.nice(_PRIORITY)

    def status(self) -> Status | None:
        """Return how the job stands, or ``None`` if it was never started."""
        if not (record := self._read("job.json")):
            return None
        status = partial(Status, **record["about"])
        alive = self._process() is not None  # first, since a job writes its outcome before it exits
        if outcome := self._read("outcome.json"):
            return status(**outcome)
        if "pid" not in record:
            return status(state="waiting")
        if not alive:
            return status(state="failed", message=self._cause_of_death())
        report = self._read("progress.json") or {"share": 0.0, "activity": "Starting"}
        share, spent = min(report["share"], 1.0), time.time() - record["about"]["started"]
        left = spent * (1 - share) / share if share >= _ESTIMATE_FROM_SHARE else None
        return status(state="running", share=share, message=report["activity"], seconds_left=left)

    def is_active(self) -> bool:
        return (status := self.status()) is not None and status.active

    def is_done(self) -> bool:
        return (status := self.status()) is not None and status.state == "done"

    def trace(self) -> Trace:
        """Return what the job's optimiser has recorded so far."""
        return self._read("trace.json") or {}

    def memory(self) -> int:
        with contextlib.suppress(psutil.Error):
            return sum(member.memory_info().rss for member in self._family())
        return 0

    def end(self, state: State, message: str = "") -> None:
        """Stop the job, and record this as its outcome unless it has one."""
        if not self.folder.exists():
            return
        with self._lock():
            if not self.is_active():
                return
            family = self._family()
            for member in family:
                with contextlib.suppress(psutil.NoSuchProcess):
                    member.kill()
            psutil.wait_procs(family[:1], timeout=5)
            shutil.rmtree(self.folder / "scratch", ignore_errors=True)
            if not self._read("outcome.json"):
                write_json(self.folder / "outcome.json", {"state": state, "message": message})

    def cancel(self) -> None:
        self.end("cancelled", "Cancelled.")

    def forget(self) -> None:
        self.cancel()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _lock(self) -> FileLock:
        return FileLock(self.folder.parent / ".lock")

    def _family(self) -> list[psutil.Process]:
        with contextlib.suppress(psutil.NoSuchProcess):
            if process := self._process():
                return [process, *process.children(recursive=True)]
        return []

    def _spawn(self) -> subprocess.Popen[bytes]:
        scratch = self.folder / "scratch"  # temporary files go where a killed job's can be cleared away
        scratch.mkdir(exist_ok=True)
        search_path = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(search_path), "TMPDIR": str(scratch)}
        flags = getattr(subprocess, "CREATE_NO_WINDOW", 0) | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
        with (self.folder / "log.txt").open("wb") as log:
            return subprocess.Popen(
                [sys.executable, "-P", "-m", "isocore.jobs.worker", str(self.folder)],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=environment,
                start_new_session=True,
                creationflags=flags,
            )

    def _process(self) -> psutil.Process | None:
        """Return the job's process if it lives. Its start time tells it from a later one with the same number."""
        record = self._read("job.json")
        with contextlib.suppress(psutil.Error):
            if (
                record
                and "pid" in record
                and (process := psutil.Process(record["pid"])).status() != psutil.STATUS_ZOMBIE
            ):
                return process if abs(process.create_time() - record["born"]) < _START_TOLERANCE_SECONDS else None
        return None

    def _cause_of_death(self) -> str:
        log = self.folder / "log.txt"
        lines = log.read_text(encoding="utf-8", errors="replace").strip().splitlines() if log.exists() else []
        last = f" Its last output: {lines[-1][:300]}" if lines else ""
        return f"The job's process ended early: it was killed, ran out of memory or disk, or the machine stopped.{last}"

    def _read(self, name: str) -> dict[str, Any] | None:
        try:
            return read_json(self.folder / name)
        except (FileNotFoundError, PermissionError, ValueError):  # Windows refuses a file while it is being replaced
            return None


def jobs_in(workspace: Workspace) -> list[tuple[Job, Status]]:
    """Return a workspace's jobs, the newest first."""
    jobs = (Job(record.parent) for record in (workspace.root / "jobs").glob("*/job.json"))
    known = [(job, status) for job in jobs if (status := job.status())]
    return sorted(known, key=lambda pair: -pair[1].started)


def delete_entry(workspace: Workspace, name: str, kind: str | None = None) -> None:
    """Delete an entry, having stopped the job that is still making it."""
    _, item = workspace.find(name, kind)
    for job, status in jobs_in(workspace) if is_busy(item.folder) else ():
        if status.active and status.makes == name and status.function in ("train", "study"):
            job.forget()
    workspace.delete(name, kind=kind)
