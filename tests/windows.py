"""Windows' rule, imitated on Linux: a file that this process holds open or mapped cannot be deleted or replaced."""

import contextlib
import os
import sys
from pathlib import Path

breaches = []
watched = []


def _in_use(path):
    """Say whether this process has a file open or mapped at this path, or below it."""
    maps = Path("/proc/self/maps").read_text("utf-8")
    paths = {line.split(maxsplit=5)[-1] for line in maps.splitlines()} if path in maps else set()
    for link in os.scandir("/proc/self/fd"):
        with contextlib.suppress(OSError):
            paths.add(os.readlink(link))  # noqa: PTH115
    return any(Path(own).is_file() for own in paths if own == path or own.startswith(f"{path}/"))


def _audit(event, arguments):
    if not watched or event not in ("os.remove", "os.rename"):
        return
    half = len(arguments) // 2
    for name, folder in zip(arguments[:half], arguments[half:], strict=True):
        start = Path() if folder in (None, -1) else Path(f"/proc/self/fd/{folder}")
        named = start / os.fsdecode(name)
        path = str(named.parent.resolve() / named.name)  # a link can go, whatever it points to
        if path.startswith(watched[0]) and named.exists() and _in_use(path):
            breaches.append(path)
            raise PermissionError(13, "The file is being used by this process", path)


if sys.platform == "linux":
    sys.addaudithook(_audit)
