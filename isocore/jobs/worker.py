"""The process behind a job: ``python -m isocore.jobs.worker FOLDER``."""

import contextlib
import shutil
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from isocore.core.errors import explain
from isocore.io.atomic import write_json
from isocore.workspace import Workspace, packing
from isocore.workspace.cache import Call

_REPORT_SECONDS = 0.25


def work(folder: Path) -> None:
    workspace = Workspace(folder.parents[1])
    try:
        reference, arguments = packing.load(folder / "call.npz", workspace)
        call = Call(workspace, packing.locate(reference), arguments, key=folder.name)
        progress = _reporter(folder / "progress.json", lambda share, doing: {"share": float(share), "activity": doing})
        observe = _reporter(folder / "trace.json", lambda step, alignment: alignment.trace)
        call.keep(result := call.run(progress=progress, observe=observe))
        outcome = {"state": "done", "message": "", "notes": list(getattr(result, "notes", ()))}
    except Exception as error:
        outcome = {"state": "failed", "message": explain(error)}
        with contextlib.suppress(OSError):
            traceback.print_exc()
    shutil.rmtree(folder / "scratch", ignore_errors=True)
    write_json(folder / "outcome.json", outcome)


def _reporter(path: Path, describe: Callable[..., Any]) -> Callable[..., None]:
    """Return a callback that keeps a description of its latest arguments in a file."""
    last = 0.0

    def report(*arguments: Any) -> None:
        nonlocal last
        if time.monotonic() - last > _REPORT_SECONDS:
            last = time.monotonic()
            with contextlib.suppress(OSError):  # a lost report must not end the work
                write_json(path, describe(*arguments))

    return report


if __name__ == "__main__":
    work(Path(sys.argv[1]))
