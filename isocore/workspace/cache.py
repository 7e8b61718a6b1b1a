"""Results kept by what they were computed from: content, settings and the code's version."""

import contextlib
import inspect
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from isocore.io.temporary import temporary
from isocore.workspace import Workspace, packing

T = TypeVar("T")

MAX_CACHE_BYTES = 2**30
MAX_TRAINING_BYTES = 8 * 2**30
"""For cache/training, whose runs take hours to make again."""
_IN_USE_SECONDS = 15 * 60


@dataclass(frozen=True, eq=False)
class Call(Generic[T]):
    """A library function with its arguments, whose spaces are those of one workspace."""

    workspace: Workspace
    function: Callable[..., T]
    arguments: dict[str, Any]
    key: str

    @classmethod
    def to(cls, workspace: Workspace, function: Callable[..., T], arguments: dict[str, Any]) -> "Call[T]":
        key = packing.key(packing.refer(function), dict(sorted(arguments.items())))
        return cls(workspace, function, arguments, key)

    @property
    def path(self) -> Path:
        return result_path(self.workspace, self.key)

    def cached(self) -> T | None:
        return _cached(self.workspace, self.key)

    def run(self, **callbacks: Callable[..., None]) -> T:
        """Call the function, with those of the ``callbacks`` that it takes."""
        taken = inspect.signature(self.function).parameters
        return self.function(**self.arguments, **{name: call for name, call in callbacks.items() if name in taken})

    def keep(self, result: T) -> None:
        _keep(result, self.path)

    def result(self) -> T:
        return _kept(self.workspace, self.key, self.run)


@dataclass(frozen=True)
class Steps:
    """Keeps the slow steps of a computation for its next run. Without a workspace it keeps nothing."""

    workspace: Workspace | None = None
    shared: tuple[Any, ...] = ()
    """What all the steps depend on."""

    def kept(self, compute: Callable[[], T], name: str, *inputs: Any) -> T:
        """Return what ``compute`` does, which must depend on nothing but ``shared`` and ``inputs``."""
        return _kept(self.workspace, packing.key(self.shared, name, inputs), compute) if self.workspace else compute()


NOTHING_KEPT = Steps()


def _kept(workspace: Workspace, key: str, compute: Callable[[], T]) -> T:
    """Return the cached result, or compute and cache it. A cache that cannot be read or written is no fault."""
    if (result := _cached(workspace, key)) is None:
        result = compute()
        with contextlib.suppress(OSError):
            _keep(result, result_path(workspace, key))
    return result


def _cached(workspace: Workspace, key: str) -> Any:
    try:
        return packing.load(result_path(workspace, key), workspace)
    except (OSError, KeyError, ValueError):
        return None


def _keep(result: object, path: Path) -> None:
    packing.save(result, path)
    evict(path.parent.glob("[!.]*.npz"), MAX_CACHE_BYTES)


def result_path(workspace: Workspace, key: str) -> Path:
    return workspace.root / "cache" / f"{key}.npz"


def evict_training(folder: Path) -> None:
    evict([*folder.glob("[!.]*/"), *folder.glob("[!.]*.json")], MAX_TRAINING_BYTES)


def evict(paths: Iterable[Path], limit: int) -> None:
    """Delete the oldest files and folders once the newer ones pass ``limit`` bytes, except folders that may be in use.

    Another process may be doing the same.
    """
    with contextlib.suppress(OSError):
        total = 0
        for path in sorted(paths, key=lambda path: -path.stat().st_mtime):
            if total <= limit:
                total += bytes_in(path)
            elif path.is_file():
                path.unlink()
            elif time.time() - path.stat().st_mtime > _IN_USE_SECONDS:
                with temporary(path) as removed:  # half of a run must not pass for one
                    path.rename(removed)


def bytes_in(path: Path) -> int:
    total = 0
    for inner in (path, *path.rglob("*")):
        with contextlib.suppress(OSError):  # a job may be deleting it
            total += inner.stat().st_size
    return total
