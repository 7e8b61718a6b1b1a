"""Windows' rule, imitated on Linux: a file that this process holds open or mapped cannot be deleted or replaced."""

import contextlib
import os
import sys
from pathlib import Path

breaches = []
watched = []


def _pretrained():
    """Return the paths of this process's open and mapped files."""
    paths = {line.split(maxsplit=5)[-1] for line in Path("/proc/self/maps").read_text("utf-8").splitlines()}
    for link in Path("/proc/self/fd").iterdir():
        with contextlib.suppress(OSError):
            paths.add(str(link.readlink()))
    return paths


def _audit(event, arguments):
    if not watched or event not in ("os.remove", "os.rename"):
        return
    half = len(arguments) // 2
    for name, folder in zip(arguments[:half], arguments[half:], strict=True):
        start = Path() if folder in (None, -1) else Path(f"/proc/self/fd/{folder}")
        named = start / os.fsdecode(name)
        path = str(named.parent.resolve() / named.name)  # a link can go, whatever it points to
        if path.startswith(watched[0]) and any(
            own == path or own.startswith(f"{path}/") for own in _pretrained() if Path(own).is_file()
        ):
            breaches.append(path)
            raise PermissionError(13, "The file is being used by this process", path)


if sys.platform == "linux":
    sys.addaudithook(_audit)
