"""The workspaces of a shared server: one for each visitor, with bounded room, deleted when long unused."""

import hashlib
import shutil
import time
from dataclasses import dataclass
from pathlib import Path

from isocore.core.display.numbers import size
from isocore.core.errors import InputError
from isocore.workspace import KINDS, Workspace
from isocore.workspace.cache import bytes_in, evict

_LEAST_FREE_BYTES = 10**9


@dataclass(frozen=True)
class Visitors:
    folder: Path

    def workspace(self, secret: str) -> Workspace:
        """Return a visitor's workspace. Its folder is named by a digest, so that no path gives the secret away."""
        root = self.folder / hashlib.sha256(secret.encode()).hexdigest()[:32]
        root.mkdir(parents=True, exist_ok=True)
        root.touch()
        return Workspace(root)

    def all(self) -> list[Workspace]:
        return [Workspace(root) for root in self.folder.glob("*/")]

    def forget_idle(self, seconds: float) -> None:
        for workspace in self.all():
            if time.time() - workspace.root.stat().st_mtime > seconds:
                shutil.rmtree(workspace.root, ignore_errors=True)


def make_room(workspace: Workspace, needed: int, quota: int) -> None:
    """Empty the idle cache, then what was deleted, if it takes that for ``needed`` more bytes, or else refuse."""
    if shutil.disk_usage(workspace.root).free < _LEAST_FREE_BYTES + needed:
        raise InputError("The server's disk is nearly full. Tell whoever runs it.")
    if bytes_in(workspace.root) + needed <= quota:
        return
    cache = workspace.root / "cache"
    evict([*cache.glob("[!.]*.npz"), *cache.glob("*/[!.]*/")], -1)
    for kind in KINDS.values() if bytes_in(workspace.root) + needed > quota else ():
        workspace.folder(kind).purge(days=0)
    if bytes_in(workspace.root) + needed > quota:
        raise InputError(f"A visitor has {size(quota)} here, and yours are full. Delete a space, a run or a study.")
