"""``whatif`` on the library's texts, for a page that keeps its results."""

from typing import Any

from isocore.api.texts.what_if import whatif
from isocore.core.progress import Progress, silent
from isocore.what_if.curve import CurveObserver
from isocore.what_if.result import WhatIfResult


def whatif_on_stored(
    folders: list[str], progress: Progress = silent, observe: CurveObserver | None = None, **arguments: Any
) -> WhatIfResult:
    """Call ``whatif``. The texts' ``folders`` only key the cached result, as a name can pass to another text."""
    return whatif(**arguments, progress=progress, observe=observe)
