"""The one family of errors whose message is written for the user."""

import errno

NO_ROOM = (errno.ENOSPC, errno.EDQUOT)


class IsocoreError(Exception):
    """Work could not be done, for a reason the message explains."""


class InputError(IsocoreError, ValueError):
    """A file, name or setting cannot be used. The message says which, why, and what to do."""


class DiskFullError(IsocoreError, OSError):
    """Something could not be written for want of room."""


def explain(error: BaseException) -> str:
    """Return one line about ``error`` that can be shown in place of a traceback."""
    if isinstance(error, IsocoreError):
        return str(error)
    if isinstance(error, OSError) and error.errno in NO_ROOM:
        return f"The disk is full ({error.strerror}). Free some room, and try again."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else f"{error.strerror}."
    if isinstance(error, MemoryError):
        return "The machine ran out of memory. Use fewer words or dimensions."
    return f"Unexpected {type(error).__name__}: {error}"
