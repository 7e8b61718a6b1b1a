"""A measured figure with its target, and the timing of a whole process."""

import json
import lzma
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

_POLL_SECONDS = 0.01


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    at_least: float | None = None
    at_most: float | None = None

    @property
    def missed(self) -> bool:
        too_low = self.at_least is not None and self.value < self.at_least
        return too_low or (self.at_most is not None and self.value > self.at_most)

    def __str__(self) -> str:
        bounds = {"at least": self.at_least, "at most": self.at_most}
        target = "".join(f"  {words} {bound:g}" for words, bound in bounds.items() if bound is not None)
        return f"{self.name:<68}{self.value:>10.4g}{target}{'  MISSED' if self.missed else ''}"


@dataclass(frozen=True)
class Process:
    seconds: float
    megabytes: float
    """The peak resident memory, sampled every 10 ms."""
    report: dict[str, Any]


def unpacked(archive: Path, scratch: Path) -> Path:
    (path := scratch / archive.stem).write_bytes(lzma.decompress(archive.read_bytes()))
    return path


def run_isocore(*arguments: object) -> Process:
    """Run a command from the interpreter's start to its exit."""
    command = [sys.executable, "-m", "isocore", *map(str, arguments), "--json"]
    started, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(_POLL_SECONDS)
        seconds = time.perf_counter() - started
        if process.returncode:
            sys.exit(f"Failed: {' '.join(command)}")
        return Process(seconds, peak / 1e6, json.load(process.stdout))
