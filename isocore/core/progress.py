"""Progress callbacks."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[float, str], None]
"""Called with the share of the work that is done, from 0 to 1, and what is being done now."""


def silent(share: float, activity: str) -> None:
    """Ignore a progress report."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """Return a callback for a step that covers ``start`` to ``end`` of the whole work."""
    return lambda share, activity: progress(start + share * (end - start), activity)
