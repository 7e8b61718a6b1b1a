"""A folder of named entries. Each entry is a folder with an entry.json, and is whole or absent."""

import re
import secrets
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path
from typing import Any

from filelock import FileLock

from isocore.core.errors import InputError
from isocore.io.atomic import aside, check_format, read_json, write_json

FORMAT = 1
MAX_NAME_CHARACTERS = 120
DEMO_PREFIX = "demo/"
_DESCRIPTION = "entry.json"


@dataclass(frozen=True)
class Item:
    name: str
    folder: Path
    details: dict[str, Any] = field(compare=False)

    def checked(self) -> "Item":
        check_format(self.details.get("format"), FORMAT, self.name)
        return self

    def remove(self) -> None:
        # Without its description the entry is gone, even where a memory-mapped file cannot be deleted yet.
        (self.folder / _DESCRIPTION).unlink(missing_ok=True)
        shutil.rmtree(self.folder, ignore_errors=True)


@dataclass(frozen=True)
class Shelf:
    folder: Path

    def items(self) -> dict[str, Item]:
        """Return the entries by name. One whose description is damaged does not hide the others."""
        items = {}
        for description in sorted(self.folder.glob(f"[!.]*/{_DESCRIPTION}")):
            try:
                details = read_json(description)
                items[details["name"]] = Item(details["name"], description.parent, details)
            except (FileNotFoundError, ValueError, KeyError, TypeError):
                continue
        return items

    def check_free(self, name: str) -> None:
        if name in self.items():
            raise InputError(f'"{name}" is already in the workspace. Choose another name, or delete it first.')

    def free_name(self, wanted: str) -> str:
        taken, numbered = self.items(), (f"{wanted} {number}" for number in count(2))
        return next(name for name in chain([wanted], numbered) if name not in taken)

    def add(
        self,
        name: str,
        details: dict[str, Any],
        fill: Callable[[Path], object] = lambda folder: None,
        *,
        overwrite: bool = False,
    ) -> Item:
        """Store an entry whose files ``fill`` writes. With ``overwrite``, one of that name goes once this is whole."""
        # The name is the user's text, so it cannot be the folder's; and a folder's name is never used twice.
        folder = self.folder / f"{re.sub('[^a-z0-9]+', '-', name.lower())[:40].strip('-')}-{secrets.token_hex(4)}"
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / ".lock"):
            if not overwrite:
                self.check_free(name)
            earlier, item = self.items().get(name), write_item(folder, name, details, fill)
            if earlier:
                earlier.remove()
            return item


def write_item(folder: Path, name: str, details: dict[str, Any], fill: Callable[[Path], object]) -> Item:
    details = {"format": FORMAT, "name": name, **details}
    with aside(folder) as draft:
        draft.mkdir()
        fill(draft)
        write_json(draft / _DESCRIPTION, details)
    return Item(name, folder, details)


def check_name(name: str) -> str:
    """Return the name that a user gave, without spaces around it, if it can be used."""
    name = name.strip()
    if not 0 < len(name) <= MAX_NAME_CHARACTERS:
        raise InputError(f"A name needs 1 to {MAX_NAME_CHARACTERS} characters.")
    if "/" in name:
        raise InputError(f'A name cannot have "/" in it: that marks demo data and snapshots, as in {DEMO_PREFIX}en.')
    return name
