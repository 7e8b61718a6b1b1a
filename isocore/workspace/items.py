"""A folder of named entries. Each entry is a folder with an entry.json, and is whole or absent.

Deleting one renames that file, so that no folder ever moves: Windows refuses that while a file in it is mapped.
"""

import contextlib
import difflib
import json
import os
import re
import secrets
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, count
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from filelock import FileLock

from isocore.core.errors import InputError
from isocore.io.atomic import LOCK, aside, check_format, is_busy, read_json, write_json
from isocore.io.temporary import erase, sweep

FORMAT = 1
MAX_NAME_CHARACTERS = 120
DEMO_PREFIX = "demo/"
UNDO_DAYS = 7
MAPPED: WeakValueDictionary[Path, Any] = WeakValueDictionary()
"""By folder, the memory maps that this process still holds."""

_DESCRIPTION, _DELETED = "entry.json", "deleted.json"


@dataclass(frozen=True)
class Item:
    """One entry: its name, its folder and its description."""

    name: str
    folder: Path
    details: dict[str, Any] = field(compare=False)
    """Empty if its description is damaged."""

    @property
    def full_name(self) -> str:
        """``NAME/ID``, which tells it from other entries that have had its name."""
        return f"{self.name}/{self.folder.name.rpartition('-')[2]}"

    @property
    def damage(self) -> InputError:
        return InputError(f'The files of "{self.name}" in the workspace are damaged. Delete it, and add it again.')

    def checked(self) -> "Item":
        if not self.details:
            raise self.damage
        check_format(self.details.get("format"), FORMAT, self.name)
        return self

    def check_idle(self) -> None:
        if is_busy(self.folder):
            raise InputError(f'"{self.name}" is still being computed. Stop that first.')

    def remove(self) -> None:
        """Delete it for good. Files that are in use are left for ``ItemFolder.purge``."""
        with contextlib.suppress(FileNotFoundError):
            (self.folder / _DESCRIPTION).replace(self.folder / _DELETED)
        if any(folder.is_relative_to(self.folder) for folder in MAPPED.copy()):
            return
        with contextlib.suppress(OSError):  # the description goes last, so that a purge finds what a kill leaves
            for path in sorted(self.folder.iterdir(), key=lambda path: path.name == _DELETED):
                erase(path)
            self.folder.rmdir()


@dataclass(frozen=True)
class ItemFolder:
    path: Path

    def items(self) -> dict[str, Item]:
        """Return the entries by name. One whose description is damaged is there too, and says so when it is used."""
        items: dict[str, Item] = {}
        for description in sorted(self.path.glob(f"[!.]*/{_DESCRIPTION}")):
            with contextlib.suppress(FileNotFoundError):
                item = _item(description)
                if item.name in items and not (item.details and items[item.name].details):
                    damaged, item = (items[item.name], item) if item.details else (item, items[item.name])
                    items[damaged.folder.name] = replace(damaged, name=damaged.folder.name)
                items[item.name] = item
        return items

    def deleted(self) -> dict[str, Item]:
        """Return the entries that can be restored, in the order of deletion.

        Of several with one name, the last deleted is listed under it, and the others under their full names.
        """
        items = []
        for description, age in self._deletions():
            with contextlib.suppress(FileNotFoundError):
                items += [_item(description)] if age < UNDO_DAYS * 86_400 else []
        last = {item.name: item for item in items}
        return {item.name if item is last[item.name] else item.full_name: item for item in items}

    def restorable(self) -> dict[str, Item]:
        """Return the deleted entries by each name that ``restore`` takes."""
        deleted = self.deleted()
        return deleted | {item.full_name: item for item in deleted.values()}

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
        """Store an entry whose files ``fill`` writes. With ``overwrite``, one of that name is then deleted."""
        # The name is the user's text, so it cannot be the folder's; and a folder's name is never used twice.
        folder = self.path / f"{re.sub('[^a-z0-9]+', '-', name.lower())[:40].strip('-')}-{secrets.token_hex(4)}"
        with self._lock():
            if not overwrite:
                self.check_free(name)
            if earlier := self.items().get(name):
                earlier.check_idle()
            self._purge(UNDO_DAYS)
            item = write_item(folder, name, details, fill)
            if earlier:
                _mark_deleted(earlier)
            return item

    def rename(self, name: str, new_name: str) -> None:
        with self._lock():
            item = find_item(self.items(), name, "entry of yours")
            self.check_free(new_name)
            item.checked().check_idle()
            former = [*item.details.get("former_names", ()), name]
            write_json(item.folder / _DESCRIPTION, item.details | {"name": new_name, "former_names": former})

    def delete(self, name: str) -> None:
        """Take an entry out. It can be restored for ``UNDO_DAYS``."""
        with self._lock():
            item = find_item(self.items(), name, "entry of yours")
            item.check_idle()
            self._purge(UNDO_DAYS)
            _mark_deleted(item)

    def restore(self, name: str) -> str:
        """Bring a deleted entry back, and return its name: with a number, if another has taken it since."""
        with self._lock():
            item = find_item(self.restorable(), name, "deleted entry of yours")
            if (name := self.free_name(item.name)) != item.name and item.details:
                write_json(item.folder / _DELETED, item.details | {"name": name})
            (item.folder / _DELETED).replace(item.folder / _DESCRIPTION)
            return name

    def purge(self, days: float = UNDO_DAYS) -> None:
        """Free the disk of what was deleted at least so long ago, and of what killed processes left."""
        with self._lock():
            self._purge(days)

    def _purge(self, days: float) -> None:
        for path, age in self._deletions():
            if age >= days * 86_400:
                Item("", path.parent, {}).remove()
        for draft in list(self.path.glob(f".{'[0-9a-f]' * 12}-*")):  # as earlier releases named them
            with contextlib.suppress(OSError):
                erase(draft)
        for folder, _, _ in os.walk(self.path):
            sweep(Path(folder))

    def _deletions(self) -> Iterator[tuple[Path, float]]:
        """Yield each deleted entry's description with its age in seconds, the oldest first."""
        times = {}
        for path in self.path.glob(f"[!.]*/{_DELETED}"):
            with contextlib.suppress(FileNotFoundError):
                if not path.with_name(_DESCRIPTION).exists():  # earlier releases could leave a live entry with both
                    times[path] = path.stat().st_mtime
        return ((path, max(time.time() - times[path], 0)) for path in sorted(times, key=times.__getitem__))

    def _lock(self) -> FileLock:
        self.path.mkdir(parents=True, exist_ok=True)
        return FileLock(self.path / LOCK)


def write_item(folder: Path, name: str, details: dict[str, Any], fill: Callable[[Path], object]) -> Item:
    """Write an entry. ``fill`` may add to its ``details`` what it finds out while it writes the files."""
    with aside(folder) as draft:
        draft.mkdir()
        fill(draft)
        write_json(draft / _DESCRIPTION, description := {"format": FORMAT, "name": name, **details})
    return Item(name, folder, description)


def check_name(name: str) -> str:
    """Return the name that a user gave, without spaces around it, if it can be used."""
    name = name.strip()
    if not 0 < len(name) <= MAX_NAME_CHARACTERS:
        raise InputError(f"A name needs 1 to {MAX_NAME_CHARACTERS} characters.")
    if "/" in name:
        raise InputError(f'A name cannot have "/" in it: that marks demo data and snapshots, as in {DEMO_PREFIX}en.')
    return name


def find_item(items: dict[str, Item], name: str, kind: str) -> Item:
    if name in items:
        return items[name]
    guess = "".join(f' Did you mean "{close}"?' for close in difflib.get_close_matches(name, items, n=1))
    raise InputError(f'The workspace has no {kind} "{name}".{guess}')


def seconds_since_deletion(item: Item) -> float:
    return max(time.time() - (item.folder / _DELETED).stat().st_mtime, 0)


def _mark_deleted(item: Item) -> None:
    """Mark an entry as deleted, by renaming its description.

    The description's time is that of the deletion. It is set first, so that a kill cannot leave an old one.
    """
    (item.folder / _DESCRIPTION).touch()
    (item.folder / _DESCRIPTION).replace(item.folder / _DELETED)


def _item(description: Path) -> Item:
    """Read an entry's description. A damaged one is named by what is left of it, or else by its folder."""
    with contextlib.suppress(ValueError, KeyError, TypeError):
        details = read_json(description)
        return Item(str(details["name"]), description.parent, details)
    name = description.parent.name.rpartition("-")[0] or description.parent.name
    with contextlib.suppress(ValueError):
        if left := re.search(rb'"name": ("([^"\\]|\\.)+")', description.read_bytes()):
            name = json.loads(left[1])
    return Item(name, description.parent, {})
