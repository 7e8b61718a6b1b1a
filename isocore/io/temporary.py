"""Temporary files and folders. Each is named after its process, so that a later one can remove what a kill left."""

import os
import platform
import re
import secrets
import shutil
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_MACHINE = f"{zlib.crc32(platform.node().encode(errors='replace')):08x}"
_NAME = re.compile(r"\.isocore-(?P<machine>[0-9a-f]{8})-(?P<process>\d{1,9})-")
_KEPT_CHARACTERS = 30
_FOREIGN_SECONDS = 7 * 86_400


@contextmanager
def temporary(beside: Path) -> Iterator[Path]:
    """Yield an unused hidden path that ends like ``beside``. Whatever is there afterwards is removed."""
    sweep(beside.parent)
    path = beside.with_name(
        f".isocore-{_MACHINE}-{os.getpid()}-{secrets.token_hex(4)}-{beside.name[-_KEPT_CHARACTERS:]}"
    )
    try:
        yield path
    finally:
        with suppress(OSError):
            erase(path)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Yield an empty private folder among the system's temporary files."""
    with temporary(Path(tempfile.gettempdir(), "scratch")) as folder:
        folder.mkdir(mode=0o700)
        yield folder


def sweep(folder: Path) -> None:
    """Remove from a folder the temporary files whose process is gone."""
    with suppress(OSError):
        for path in list(folder.glob(".isocore-*")):
            with suppress(OSError):
                if _is_abandoned(path):
                    erase(path)


def erase(path: Path) -> None:
    """Remove a file, or a folder with all that is in it."""
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _is_abandoned(path: Path) -> bool:
    """Say whether a temporary file's process is gone. One on another machine of a cluster is given a week."""
    import psutil

    if not (maker := _NAME.match(path.name)):
        return False
    if maker["machine"] == _MACHINE:
        return not psutil.pid_exists(int(maker["process"]))
    return time.time() - path.stat().st_mtime > _FOREIGN_SECONDS
