"""The command line that repeats a call, if there is one."""

import os
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.space import Space
from isocore.workspace import Workspace


class _Unnamed(Exception):
    """No word on a command line stands for this argument."""


def command_line(
    command: str, arguments: Sequence[Any], flags: Mapping[str, Any], workspace: Workspace | None
) -> tuple[str, ...]:
    """Return the words, or none if an argument exists only in this program or in another workspace.

    A flag is a switch, one value, or a list with one value for each target.
    """
    try:
        words = ["isocore", command, *(_word(argument, workspace) for argument in arguments)]
        for key, given in flags.items():
            listed = given if isinstance(given, list) else [given]
            if isinstance(given, bool):
                words += [_flag(key)] * given
            elif any(value is not None for value in listed):
                typed = [(_flag(key), _word(value, workspace)) for value in listed]
                words += chain(*typed[:1] if len(set(typed)) == 1 else typed)
    except _Unnamed:
        return ()
    return tuple(words)


def _flag(key: str) -> str:
    return f"--{key.replace('_', '-')}"


def _word(given: Any, workspace: Workspace | None) -> str:
    if isinstance(given, Space | Lexicon):
        return _stored_name(given)
    if not isinstance(given, str | int | os.PathLike):
        raise _Unnamed
    word = str(given)
    if workspace and not Path(word).is_file():
        stored, usual = (
            place.space_items() | place.lexicon_items() | place.text_items() for place in (workspace, Workspace())
        )
        if any(stored.get(name) != usual.get(name) for name in (word, word.rpartition("/")[0])):
            raise _Unnamed
    return f"./{word}" if word.startswith("-") else word


def _stored_name(given: Space | Lexicon) -> str:
    """Return the name under which the usual workspace holds this very space or lexicon."""
    usual = Workspace()
    try:
        stored = usual.space(given.name) if isinstance(given, Space) else usual.lexicon(given.name)
    except InputError:
        raise _Unnamed from None
    if stored.fingerprint != given.fingerprint or given.name.startswith("-"):
        raise _Unnamed
    return given.name
