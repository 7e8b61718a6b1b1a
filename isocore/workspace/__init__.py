"""What is kept on disk: the user's library, and a cache that can be deleted at any time."""

import functools
import os
from collections import ChainMap
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from weakref import WeakValueDictionary

from platformdirs import user_data_path

from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.progress import Progress, silent
from isocore.core.settings import choose
from isocore.core.space import Space
from isocore.io.assets import ASSETS
from isocore.workspace import entries, texts
from isocore.workspace.items import Item, ItemFolder, check_name, find_item
from isocore.workspace.snapshots import named_snapshots

KINDS = {
    "space": "spaces",
    "lexicon": "lexicons",
    "text": "texts",
    "run": "runs",
    "study": "studies",
    "dictionary": "dictionaries",
}
"""Each kind of entry, with its folder in the library."""


@dataclass(frozen=True)
class Workspace:
    """One folder of spaces, lexicons, texts, runs, studies and dictionaries. The demo data is in every one."""

    root: Path

    def __init__(self, root: str | os.PathLike[str] | None = None) -> None:
        """Open ``root``, by default ``ISOCORE_HOME`` or else the platform's folder for user data."""
        chosen = root or os.environ.get("ISOCORE_HOME") or user_data_path("isocore", appauthor=False)
        object.__setattr__(self, "root", Path(chosen).expanduser().absolute())

    def space_names(self) -> list[str]:
        return list(self.space_items())

    def lexicon_names(self) -> list[str]:
        return list(self.lexicon_items())

    def corpus_names(self) -> list[str]:
        """Return the names of the texts that are one corpus, and of each side of the parallel ones."""
        return [name for item in self.text_items().values() for name in texts.side_names(item)]

    def corpus(self, name: str) -> texts.Side:
        """Return a stored corpus, or one side of a parallel text. Its file is UTF-8."""
        if (item := self.text_items().get(name)) and len(sides := texts.side_names(item)) == 2:
            raise InputError(f'"{name}" is a parallel text. Name one of its sides: {" or ".join(sides)}.')
        owners = {side: item for item in self.text_items().values() for side in texts.side_names(item)}
        return next(side for side in texts.sides_of(find_item(owners, name, "text")) if side.name == name)

    def space(self, name: str) -> Space:
        """Open a stored space. Its vectors are memory-mapped."""
        item = find_item(self.space_items(), name, "space")
        if item.folder.is_relative_to(ASSETS):
            return _open_shipped(item)
        if (space := _OPEN.get(item)) is None:
            space = _OPEN[item] = entries.open_space(item)
        return space

    def lexicon(self, name: str) -> Lexicon:
        return _open_lexicon(find_item(self.lexicon_items(), name, "lexicon"))

    def add_space(self, space: Space, name: str | None = None, *, licence: str = "", overwrite: bool = False) -> str:
        """Store a space under its own name or ``name``, and return that name."""
        name = check_name(name or space.name)
        details = entries.space_details(space) | {"licence": licence}
        self.folder("spaces").add(name, details, lambda to: entries.write_space(space, to), overwrite=overwrite)
        return name

    def add_lexicon(
        self, lexicon: Lexicon, name: str | None = None, *, licence: str = "", overwrite: bool = False
    ) -> str:
        name = check_name(name or lexicon.name)
        details = entries.lexicon_details(lexicon) | {"licence": licence}
        self.folder("lexicons").add(name, details, lambda to: entries.write_lexicon(lexicon, to), overwrite=overwrite)
        return name

    def add_text(
        self,
        paths: Sequence[Path],
        name: str,
        encodings: Sequence[str],
        *,
        labels: Sequence[str] | None = None,
        origin: str = "",
        licence: str = "",
        overwrite: bool = False,
        progress: Progress = silent,
    ) -> None:
        """Store a corpus, a file of pairs, or the two sides of a parallel text, which ``labels`` may name."""
        details = {"origin": origin, "licence": licence}

        def fill(folder: Path) -> None:
            details.update(texts.write_text(paths, encodings, labels, folder, progress))

        self.folder("texts").add(_not_reserved(name), details, fill, overwrite=overwrite)

    def rename(self, name: str, new_name: str, *, kind: str | None = None) -> str:
        """Rename one of your entries. ``kind``, such as "space" or "run", says which if several have that name."""
        folder, _ = self.find(name, kind)
        checks = {"runs": self.check_owner_name, "studies": self.check_owner_name, "texts": _not_reserved}
        folder.rename(name, new_name := checks.get(folder.path.name, check_name)(new_name))
        return new_name

    def delete(self, name: str, *, kind: str | None = None) -> None:
        """Delete one of your entries. For a week, ``restore`` brings it back."""
        folder, _ = self.find(name, kind)
        folder.delete(name)

    def restore(self, name: str, *, kind: str | None = None) -> str:
        """Undo a deletion, and return the entry's name, which gets a number if it has been taken since.

        Of several with one name, this is the last deleted. ``isocore library list`` names the others ``NAME/ID``.
        """
        folder, _ = self.find(name, kind, deleted=True)
        return folder.restore(name)

    def find(self, name: str, kind: str | None = None, *, deleted: bool = False) -> tuple[ItemFolder, Item]:
        """Return one of the user's entries with its folder, which looks it up again under its lock to change it."""
        folders = {key: self.folder(choose(KINDS, key, "kind of entry")) for key in ([kind] if kind else KINDS)}
        listed = {key: folder.restorable() if deleted else folder.items() for key, folder in folders.items()}
        if len(kinds := [key for key, items in listed.items() if name in items]) > 1:
            raise InputError(f'"{name}" is a {" and a ".join(kinds)}. Say which with `kind`.')
        item = find_item(dict(ChainMap(*listed.values())), name, "deleted " * deleted + "entry of yours")
        return folders[kinds[0]], item

    def check_owner_name(self, name: str, *, replacing: str | None = None) -> str:
        """Check that a run or a study may have this name, with which its snapshots' names begin."""
        name = _not_reserved(name)
        for kind in {"runs", "studies"} - {replacing}:
            self.folder(kind).check_free(name)
        return name

    def folder(self, kind: str) -> ItemFolder:
        """Return the user's own entries of one kind: spaces, lexicons, texts, runs, studies or dictionaries."""
        return ItemFolder(self.root / "library" / kind)

    def space_items(self) -> dict[str, Item]:
        items = _shipped("spaces") | self.folder("spaces").items()
        for owner in (*self.folder("runs").items().values(), *self.folder("studies").items().values()):
            items |= named_snapshots(owner)
        return items | _shipped_snapshots()

    def lexicon_items(self) -> dict[str, Item]:
        return _shipped("lexicons") | self.folder("lexicons").items()

    def text_items(self) -> dict[str, Item]:
        return _shipped("texts") | self.folder("texts").items()

    def dictionary_items(self) -> dict[str, Item]:
        return _shipped("dictionaries") | self.folder("dictionaries").items()

    def study_items(self) -> dict[str, Item]:
        return _shipped("studies") | self.folder("studies").items()


def _not_reserved(name: str) -> str:
    """Check a name with which other names begin."""
    if (name := check_name(name)) in ("demo", "recorded"):
        raise InputError(f'"{name}" names the data that comes with isocore. Choose another name.')
    return name


@functools.cache
def _shipped(kind: str) -> dict[str, Item]:
    return ItemFolder(ASSETS / kind).items()


@functools.cache
def _shipped_snapshots() -> dict[str, Item]:
    return {name: item for study in _shipped("studies").values() for name, item in named_snapshots(study).items()}


# An entry's files never change, so an opened one can be shared. A user's space is held only while it is in use,
# since its file cannot be deleted on Windows while it is mapped.
_OPEN: WeakValueDictionary[Item, Space] = WeakValueDictionary()
_open_shipped = functools.lru_cache(maxsize=24)(entries.open_space)
_open_lexicon = functools.lru_cache(maxsize=24)(entries.open_lexicon)
