"""The time and memory of a whole process, from the interpreter's start to its exit."""

import contextlib
import json
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from benchmarks.figure import Figure

_POLL_SECONDS = 0.02


@dataclass(frozen=True)
class Process:
    seconds: float
    megabytes: float
    """The peak resident memory, sampled every 20 ms."""
    output: str
    log: str

    @property
    def report(self) -> dict[str, Any]:
        return json.loads(self.output)

    def figures(self, name: str, *, megabytes: float | None = None) -> Iterator[Figure]:
        yield Figure(f"{name}: seconds", self.seconds)
        yield Figure("  peak MB", self.megabytes, at_most=megabytes)


def run_process(*command: object, enough: Callable[[str], bool] | None = None) -> Process:
    """Run a command to its end, or until what it has logged is ``enough``."""
    with TemporaryDirectory() as folder:
        output, log = Path(folder, "output"), Path(folder, "log")
        started, peak, stopped = time.perf_counter(), 0, False
        with output.open("wb") as out, log.open("wb") as errors:
            process = psutil.Popen(list(map(str, command)), stdout=out, stderr=errors)
        while process.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
            if enough and not stopped and (stopped := enough(log.read_text("utf-8", "replace"))):
                process.kill()
            time.sleep(_POLL_SECONDS)
        ended = Process(time.perf_counter() - started, peak / 1e6, output.read_text("utf-8"), log.read_text("utf-8"))
    if process.returncode and not stopped:
        sys.exit(f"Failed: {' '.join(map(str, command))}\n{ended.log[-2000:]}")
    return ended


def run_isocore(*arguments: object) -> Process:
    return run_process(sys.executable, "-m", "isocore", *arguments, "--json")


def median_run(arguments: Sequence[object], repeats: int = 3) -> Process:
    return sorted((run_isocore(*arguments) for _ in range(repeats)), key=lambda run: run.seconds)[repeats // 2]
