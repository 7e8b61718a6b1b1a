"""Where a training run is kept as it goes: a folder of .vec files, the workspace, or nowhere."""

import re
import shutil
from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from isocore.core.display.numbers import count_label
from isocore.core.errors import InputError
from isocore.core.provenance import Provenance
from isocore.core.space import Space
from isocore.io.atomic import alone_in, aside, claimed_folder, write_json
from isocore.io.snapshots import RUN_RECORD
from isocore.io.vectors import text
from isocore.training.algorithm import Snapshot
from isocore.training.models import FASTTEXT_FILE, SUBWORDS_FILE, write_subwords
from isocore.training.result import Saved
from isocore.workspace import Workspace
from isocore.workspace.items import UNDO_DAYS, Item
from isocore.workspace.snapshots import add_snapshot, snapshot_folder

FINAL = "final"
_RECORD_FORMAT = 1
_RUN_FILE = re.compile(r"final\.vec|snapshot-\d+\.vec|model\.bin|subwords\.npz")


class Store:
    """Keeps nothing. Each subclass has every snapshot safely on disk before training goes on."""

    folder: Path | None = None

    def __init__(self) -> None:
        self.held = ExitStack()
        """Keeps other commands out until the run has ended."""
        self.notes: list[str] = []

    def begin(self, settings: dict[str, Any], provenance: Provenance, notes: tuple[str, ...]) -> None:
        pass

    def save(self, snapshot: Snapshot, *, final: bool) -> Saved:
        return Saved(snapshot.tokens, None, snapshot.loss, snapshot.objective)

    def save_model(self, snapshot: Snapshot) -> str | None:
        if self.folder is None or not (snapshot.model_file or snapshot.subwords):
            return None
        with aside(path := self.folder / (SUBWORDS_FILE if snapshot.subwords else FASTTEXT_FILE)) as draft:
            if snapshot.subwords:
                write_subwords(snapshot.subwords, draft)
            elif snapshot.model_file:
                shutil.move(snapshot.model_file, draft)
        return str(path)

    def finished(self, space: Space) -> Space:
        return space


class FolderStore(Store):
    folder: Path

    def __init__(self, folder: Path, *, overwrite: bool) -> None:
        super().__init__()
        self.held.enter_context(claimed_folder(folder, overwrite=overwrite))
        self.folder = folder
        self._record: dict[str, Any] = {"format": _RECORD_FORMAT, "final": None, "tokens": None, "snapshots": []}

    def begin(self, settings: dict[str, Any], provenance: Provenance, notes: tuple[str, ...]) -> None:
        for earlier in self.folder.iterdir():  # two runs' files must not mix
            if _RUN_FILE.fullmatch(earlier.name):
                earlier.unlink()
        self._record |= {"settings": settings, "provenance": provenance, "notes": notes}
        write_json(self.folder / RUN_RECORD, self._record)

    def save(self, snapshot: Snapshot, *, final: bool) -> Saved:
        name = f"{FINAL}.vec" if final else f"snapshot-{snapshot.tokens}.vec"
        text.write(self.folder / name, snapshot.space.words, snapshot.space.vectors)
        saved = replace(super().save(snapshot, final=final), path=name)
        if final:
            self._record |= {"final": name, "tokens": saved.tokens, "loss": saved.loss, "objective": saved.objective}
        else:
            self._record["snapshots"].append(asdict(saved))
        write_json(self.folder / RUN_RECORD, self._record)
        return replace(saved, path=str(self.folder / name))


class WorkspaceStore(Store):
    folder: Path

    def __init__(self, workspace: Workspace, name: str, *, overwrite: bool) -> None:
        super().__init__()
        self._workspace, self._overwrite = workspace, overwrite
        self._name = claim_run_name(workspace, name, overwrite=overwrite)

    def begin(self, settings: dict[str, Any], provenance: Provenance, notes: tuple[str, ...]) -> None:
        runs, details = self._workspace.folder("runs"), {"settings": settings, "provenance": provenance, "notes": notes}
        if replaces := claim_run_name(self._workspace, self._name, overwrite=self._overwrite) in runs.items():
            self.notes.append(f'The earlier run "{self._name}" was deleted. It can be restored for {UNDO_DAYS} days.')
        self.folder = runs.add(self._name, details, overwrite=replaces).folder
        self.held.enter_context(alone_in(self.folder, f'"{self._name}" is being trained already.', wait=5))

    def save(self, snapshot: Snapshot, *, final: bool) -> Saved:
        label = FINAL if final else count_label(snapshot.tokens)
        add_snapshot(
            self.folder, label, snapshot.space, tokens=snapshot.tokens, loss=snapshot.loss, objective=snapshot.objective
        )
        return replace(super().save(snapshot, final=final), path=f"{self._name}/{label}")

    def finished(self, space: Space) -> Space:
        return self._workspace.space(f"{self._name}/{FINAL}")


def claim_run_name(workspace: Workspace, name: str, *, overwrite: bool = False) -> str:
    """Check, before work starts, that a run may have this name. One that was stopped does not hold on to its own."""
    name = workspace.check_owner_name(name, replacing="runs")
    if earlier := workspace.folder("runs").items().get(name):
        earlier.check_idle()
        if not (overwrite or is_unfinished(earlier)):
            raise InputError(f'"{name}" is already in the workspace. Choose another name, or pass `overwrite=True`.')
    return name


def is_unfinished(run: Item) -> bool:
    """Say whether a run was trained here, and has not reached its end."""
    return "algorithm" in run.details.get("settings", {}) and FINAL not in snapshot_folder(run.folder).items()
