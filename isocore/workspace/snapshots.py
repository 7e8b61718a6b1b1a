"""Snapshots of a run or a study, kept as spaces inside their owner's folder."""

from functools import partial
from pathlib import Path
from typing import Any

from isocore.core.series import axis_in
from isocore.core.space import Space
from isocore.workspace import entries
from isocore.workspace.items import Item, ItemFolder


def snapshot_folder(owner: Path) -> ItemFolder:
    return ItemFolder(owner / "spaces")


def add_snapshot(owner: Path, name: str, space: Space, **details: Any) -> Item:
    """Store a snapshot. Its position is among the ``details``, under the name of its axis."""
    return snapshot_folder(owner).add(name, entries.space_details(space) | details, partial(entries.write_space, space))


def position(snapshot: Item) -> int:
    return snapshot.details.get(axis_in(snapshot.details).name, 0)


def snapshots_in(owner: Path) -> list[Item]:
    """Return the snapshots, the earliest first."""
    return sorted(snapshot_folder(owner).items().values(), key=lambda item: (position(item), item.name))


def named_snapshots(owner: Item) -> dict[str, Item]:
    """Return the snapshots under the names they have in the workspace: ``OWNER/SNAPSHOT``."""
    named = (Item(f"{owner.name}/{item.name}", item.folder, item.details) for item in snapshots_in(owner.folder))
    return {item.name: item for item in named}
