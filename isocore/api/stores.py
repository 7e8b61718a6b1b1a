"""Where a training run is kept as it goes: a folder of .vec files, the workspace, or nowhere."""

import shutil
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from isocore.core.errors import InputError
from isocore.core.numbers import count_label
from isocore.core.provenance import Provenance
from isocore.core.space import Space
from isocore.io.atomic import aside, claim_folder, write_json
from isocore.io.snapshots import RUN_RECORD
from isocore.io.vectors import text
from isocore.training.algorithm import Snapshot
from isocore.training.result import Saved
from isocore.workspace import Workspace
from isocore.workspace.shelf import check_name
from isocore.workspace.snapshots import add_snapshot

FINAL = "final"
MODEL_FILE = "model.bin"
_RECORD_FORMAT = 1


class Store:
    """Keeps nothing. Each subclass has every snapshot safely on disk before training goes on."""

    folder: Path | None = None

    def begin(self, settings: dict[str, Any], provenance: Provenance) -> None:
        pass

    def save(self, snapshot: Snapshot, *, final: bool) -> Saved:
        return Saved(snapshot.tokens, None, snapshot.loss, snapshot.objective)

    def save_model(self, model_file: Path | None) -> str | None:
        if model_file is None or self.folder is None:
            return None
        with aside(self.folder / MODEL_FILE) as draft:
            shutil.move(model_file, draft)
        return str(self.folder / MODEL_FILE)

    def finished(self, space: Space) -> Space:
        return space


class FolderStore(Store):
    folder: Path

    def __init__(self, folder: Path, *, overwrite: bool) -> None:
        claim_folder(folder, overwrite=overwrite)
        self.folder = folder
        self._record: dict[str, Any] = {"format": _RECORD_FORMAT, "final": None, "tokens": None, "snapshots": []}

    def begin(self, settings: dict[str, Any], provenance: Provenance) -> None:
        self._record |= {"settings": settings, "provenance": provenance}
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

    def __init__(self, workspace: Workspace, name: str) -> None:
        self._workspace, self._name = workspace, claim_name(workspace, name)

    def begin(self, settings: dict[str, Any], provenance: Provenance) -> None:
        details = {"settings": settings, "provenance": provenance}
        self.folder = self._workspace.shelf("runs").add(self._name, details).folder

    def save(self, snapshot: Snapshot, *, final: bool) -> Saved:
        label = FINAL if final else count_label(snapshot.tokens)
        add_snapshot(
            self.folder, label, snapshot.space, tokens=snapshot.tokens, loss=snapshot.loss, objective=snapshot.objective
        )
        return replace(super().save(snapshot, final=final), path=f"{self._name}/{label}")

    def finished(self, space: Space) -> Space:
        return self._workspace.space(f"{self._name}/{FINAL}")


def claim_name(workspace: Workspace, name: str) -> str:
    """Check, before work starts, that a new run or study may have this name. Their snapshots' names begin with it."""
    name = check_name(name)
    if name in ("demo", "recorded"):
        raise InputError(f'"{name}" names the data that comes with isocore. Choose another name.')
    for kind in ("runs", "studies"):
        workspace.shelf(kind).check_free(name)
    return name
