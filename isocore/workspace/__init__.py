"""What is kept on disk: the user's library, and a cache that can be deleted at any time."""

import functools
import os
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from isocore.core.lexicon import Lexicon
from isocore.core.settings import choose
from isocore.core.space import Space
from isocore.io.assets import ASSETS
from isocore.workspace import entries
from isocore.workspace.shelf import Item, Shelf, check_name
from isocore.workspace.snapshots import named_snapshots


@dataclass(frozen=True)
class Workspace:
    """One folder of spaces, lexicons, runs and studies. The demo data appears in every workspace."""

    root: Path

    def __init__(self, root: str | os.PathLike[str] | None = None) -> None:
        """Open ``root``, by default ``ISOCORE_HOME`` or else the platform's folder for user data."""
        chosen = root or os.environ.get("ISOCORE_HOME") or user_data_path("isocore", appauthor=False)
        object.__setattr__(self, "root", Path(chosen).expanduser().absolute())

    def space_names(self) -> list[str]:
        return list(self.space_items())

    def lexicon_names(self) -> list[str]:
        return list(self.lexicon_items())

    def space(self, name: str) -> Space:
        """Open a stored space. Its vectors are memory-mapped."""
        return _open_space(choose(self.space_items(), name, "space"))

    def lexicon(self, name: str) -> Lexicon:
        return _open_lexicon(choose(self.lexicon_items(), name, "lexicon"))

    def add_space(self, space: Space, name: str | None = None, *, licence: str = "", overwrite: bool = False) -> str:
        """Store a space under its own name or ``name``, and return that name."""
        name = check_name(name or space.name)
        details = entries.space_details(space) | {"licence": licence}
        self.shelf("spaces").add(name, details, lambda to: entries.write_space(space, to), overwrite=overwrite)
        return name

    def add_lexicon(self, lexicon: Lexicon, name: str | None = None, *, licence: str = "") -> str:
        name = check_name(name or lexicon.name)
        details = entries.lexicon_details(lexicon) | {"licence": licence}
        self.shelf("lexicons").add(name, details, lambda to: entries.write_lexicon(lexicon, to))
        return name

    def shelf(self, kind: str) -> Shelf:
        """Return the user's own entries of one kind: spaces, lexicons, runs or studies."""
        return Shelf(self.root / "library" / kind)

    def space_items(self) -> dict[str, Item]:
        items = _shipped("spaces") | self.shelf("spaces").items()
        for owner in (*self.shelf("runs").items().values(), *self.shelf("studies").items().values()):
            items |= named_snapshots(owner)
        return items | _shipped_snapshots()

    def lexicon_items(self) -> dict[str, Item]:
        return _shipped("lexicons") | self.shelf("lexicons").items()

    def study_items(self) -> dict[str, Item]:
        return _shipped("studies") | self.shelf("studies").items()


@functools.cache
def _shipped(kind: str) -> dict[str, Item]:
    return Shelf(ASSETS / kind).items()


@functools.cache
def _shipped_snapshots() -> dict[str, Item]:
    return {name: item for study in _shipped("studies").values() for name, item in named_snapshots(study).items()}


# An entry's files never change, so an opened one can be shared.
_open_space = functools.lru_cache(maxsize=24)(entries.open_space)
_open_lexicon = functools.lru_cache(maxsize=24)(entries.open_lexicon)
