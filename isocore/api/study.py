"""``isocore study``."""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import tomli_w

from isocore.api.inputs import PathLike
from isocore.core.arguments import public
from isocore.core.errors import InputError
from isocore.core.progress import Progress, silent
from isocore.core.provenance import provenance
from isocore.core.settings import choose
from isocore.io.atomic import alone_in, aside, check_folder
from isocore.studies import STUDIES, check_spec, read_spec
from isocore.studies.engine.executors import on_cluster, on_this_machine
from isocore.studies.engine.runner import is_done, run_stages
from isocore.studies.engine.spec import FORMAT, Spec
from isocore.studies.engine.study import CellFolders, Inputs
from isocore.studies.tables.files import CSV_FILE, SPEC_FILE, TABLE_FILE, stored_provenance, stored_spec, write_table
from isocore.studies.tables.result import Planned, StudyResult
from isocore.workspace import Workspace
from isocore.workspace.cache import evict_training
from isocore.workspace.items import Item


@public
def study(
    spec: PathLike | Mapping[str, Any],
    *,
    out: PathLike | None = None,
    name: str | None = None,
    data: PathLike | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    dry_run: bool = False,
    overwrite: bool = False,
    workspace: Workspace | None = None,
    progress: Progress = silent,
) -> StudyResult:
    """Run one of the papers' experiments from its spec. Running it again computes only the cells that are missing.

    Args:
        spec: A TOML file, or its content. docs/studies.md describes it.
        out: A folder for the table, the cells and the spaces.
        name: Keep the study in the workspace under this name, in place of ``out``.
        data: Where the spec's paths start. By default the spec's folder.
        workers: Processes that share the cells. By default one for each core.
        scheduler: The address of a Dask scheduler, whose workers run the cells instead.
        dry_run: Only list the cells and estimate their cost.
        overwrite: Replace a study with another spec, keeping the cells that both share.
        workspace: Where names are looked up. By default ``Workspace()``.
        progress: Called with the share of the work that is done, and what is being done.

    Returns:
        A ``StudyResult``, whose ``table`` has a row for each measured value.

    Example:
        >>> import isocore
        >>> sides = {side: {"corpus": "demo/wikipedia"} for side in ("source", "target")}
        >>> spec = {"study": "same-language", "snapshots": ["100k"], "seeds": [0], **sides}
        >>> [cell.label for cell in isocore.study(spec, dry_run=True).cells][:2]
        ['Train source', 'Train target-seed0']
    """
    values = {"format": FORMAT, **(spec if isinstance(spec, Mapping) else read_spec(Path(spec)))}
    checked = check_spec(values)
    if (out is None) == (name is None) and not dry_run:
        raise InputError("Give either `out` for a folder or `name` for the workspace.")
    if workers is not None and workers < 1:
        raise InputError("`workers` must be at least 1.")
    if workers is not None and scheduler is not None:
        raise InputError("Give either `workers` for this machine or `scheduler` for a cluster.")
    workspace = workspace or Workspace()
    base = Path(data) if data is not None else Path() if isinstance(spec, Mapping) else Path(spec).parent
    absent: list[str] | None = [] if dry_run and "corpus_tokens" in values else None
    inputs = Inputs(
        base.absolute(), workspace, checked.encoding, checked.max_words, checked.corpus_tokens, absent, checked.columns
    )
    stages = STUDIES[checked.study].plan(checked, inputs)

    folder = Path(out) if out is not None else _stored_folder(workspace, name)
    if folder and not overwrite:
        _check_resumable(folder, checked)
    planned = (cell for stage in stages for cell in stage)
    cells = tuple(Planned(cell.label, bool(folder and is_done(cell, folder)), cell.cost) for cell in planned)
    origin = provenance(inputs.read)
    if dry_run:
        return StudyResult(None, checked.model_dump(), cells, tuple(dict.fromkeys(absent or ())), origin)

    def write_spec(place: Path) -> None:
        with aside(place / SPEC_FILE) as draft:
            draft.write_text(tomli_w.dumps(values), encoding="utf-8")

    with on_this_machine(workers) if scheduler is None else on_cluster(scheduler) as executor:
        if folder is None:
            details = {"data": str(base.absolute())}  # so that the app can resume it
            folder = workspace.folder("studies").add(workspace.check_owner_name(name or ""), details, write_spec).folder
        folder.mkdir(parents=True, exist_ok=True)
        with alone_in(folder, "This study is running already. Wait for it, or stop it first."):
            if not _has_spec(folder, checked):  # a table says that the spec beside it has been run to its end
                if not overwrite:
                    _check_resumable(folder, checked)
                for table in (TABLE_FILE, CSV_FILE):
                    (folder / table).unlink(missing_ok=True)
            write_spec(folder)
            folders = CellFolders(folder.absolute(), workspace.root / "cache" / "training")
            write_table(run_stages(stages, folders, executor, progress), folder, origin)
            evict_training(folders.cache)
    return StudyResult(folder, checked.model_dump(), cells, provenance=origin)


def open_study(item: Item) -> StudyResult | None:
    """Return a study of the workspace, or ``None`` if it has not finished."""
    table = item.checked().folder / TABLE_FILE
    try:
        return _opened(item.folder, table.stat().st_mtime_ns) if table.exists() else None
    except (OSError, KeyError, ValueError) as error:
        raise InputError(f'The files of the study "{item.name}" are damaged. Run it again, or delete it.') from error


@lru_cache(maxsize=16)
def _opened(folder: Path, written: int) -> StudyResult:
    result = StudyResult(folder, check_spec(stored_spec(folder)).model_dump(), provenance=stored_provenance(folder))
    result.table  # noqa: B018 (damage is met here, where it can be named)
    return result


@public
def read_study(study: PathLike, *, workspace: Workspace | None = None) -> StudyResult:
    """Open a finished study: one of your own, or one that is recorded in isocore.

    Args:
        study: Its folder, or its name in the workspace.
        workspace: Where names are looked up. By default ``Workspace()``.

    Returns:
        A ``StudyResult``, whose ``table`` has a row for each measured value.

    Example:
        >>> import isocore
        >>> isocore.read_study("recorded/es-size").settings["study"]
        'corpus-size'
    """
    items = (workspace or Workspace()).study_items()
    folder = Path(study) if Path(study, SPEC_FILE).is_file() else None
    item = Item(str(study), folder, {"format": FORMAT}) if folder else choose(items, str(study), "study")
    if (result := open_study(item)) is None:
        raise InputError(f'The study "{item.name}" has not finished. Run it again to resume.')
    return result


def page_of(item: Item) -> str:
    """Return which page shows a study. One whose spec cannot be read goes to the first, which says what is wrong."""
    try:
        return STUDIES[stored_spec(item.folder)["study"]].page
    except (OSError, KeyError, ValueError):
        return "curves"


def import_study(folder: Path, name: str, workspace: Workspace) -> str:
    """Copy the folder that ``isocore study --out`` wrote into the workspace."""
    if not ((folder / TABLE_FILE).is_file() and (folder / SPEC_FILE).is_file()):
        raise InputError(f"{folder}: not a finished study. It needs {SPEC_FILE} and {TABLE_FILE}.")
    check_spec(read_spec(folder / SPEC_FILE))
    name = workspace.check_owner_name(name)
    workspace.folder("studies").add(name, {}, lambda draft: shutil.copytree(folder, draft, dirs_exist_ok=True))
    return name


def _stored_folder(workspace: Workspace, name: str | None) -> Path | None:
    item = workspace.folder("studies").items().get((name or "").strip())
    return item.folder if item else None


def _has_spec(folder: Path, spec: Spec) -> bool:
    with suppress(InputError):
        return check_spec(read_spec(folder / SPEC_FILE)).model_dump() == spec.model_dump()
    return False


def _check_resumable(folder: Path, spec: Spec) -> None:
    if not (folder / SPEC_FILE).is_file():
        check_folder(folder, overwrite=False)
    elif not _has_spec(folder, spec):
        raise InputError(
            "A study with another spec is there already. Choose another name, or pass `overwrite=True`, "
            "which keeps the cells that both specs share."
        )


def listed_title(item: Item) -> str:
    return f"Recorded: {item.details['title']}" if "command" in item.details else item.name
