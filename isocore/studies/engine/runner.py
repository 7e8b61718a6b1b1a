"""Running a study's cells on an executor. Each finished cell is a file, so a study resumes where it stopped."""

from concurrent.futures import Executor, as_completed
from pathlib import Path

from isocore.core.errors import InputError
from isocore.core.progress import Progress
from isocore.core.provenance import code_digest
from isocore.io.atomic import read_json, write_json
from isocore.studies.engine.study import Cell, CellFolders, Row
from isocore.workspace import entries
from isocore.workspace.snapshots import snapshots_in


def record_of(cell: Cell, folder: Path) -> Path:
    return folder / "cells" / f"{cell.key}.json"


def is_done(cell: Cell, folder: Path) -> bool:
    """Say whether a cell has a whole record."""
    try:
        return isinstance(read_json(record_of(cell, folder)), list)
    except (FileNotFoundError, ValueError):
        return False


def run_stages(stages: list[list[Cell]], folders: CellFolders, executor: Executor, progress: Progress) -> list[Row]:
    """Compute the cells that are missing, and return all cells' rows in the plan's order."""
    cells = [cell for stage in stages for cell in stage]
    _forget_other_cells(cells, folders.folder)
    _forget_damaged_spaces(stages[0], folders.folder)
    missing = [[cell for cell in stage if not is_done(cell, folders.folder)] for stage in stages]
    effort, spent = sum(cell.cost.seconds for stage in missing for cell in stage), 0.0
    done = len(cells) - sum(map(len, missing))
    for stage in missing:
        longest_first = sorted(stage, key=lambda cell: -cell.cost.seconds)
        futures = {executor.submit(_compute, cell, folders, code_digest()): cell for cell in longest_first}
        if stage:
            progress(spent / effort, f"{done} of {len(cells)} cells done. Now: {longest_first[0].label}")
        for future in as_completed(futures):
            future.result()
            done, spent = done + 1, spent + futures[future].cost.seconds
            progress(spent / effort, f"{done} of {len(cells)} cells done. Last: {futures[future].label}")
    return [row for cell in cells for row in read_json(record_of(cell, folders.folder))]


def _forget_other_cells(cells: list[Cell], folder: Path) -> None:
    """Remove the records of another spec's cells, whose spaces this one may replace."""
    planned = {record_of(cell, folder) for cell in cells}
    for record in set((folder / "cells").glob("*.json")) - planned:
        record.unlink()


def _forget_damaged_spaces(gathering: list[Cell], folder: Path) -> None:
    """Remove damaged spaces, and the records of the first stage, which then copies them from the cache again."""
    if damaged := [item for item in snapshots_in(folder) if not entries.is_whole(item)]:
        for cell in gathering:
            record_of(cell, folder).unlink(missing_ok=True)
        for item in damaged:
            item.remove()


def _compute(cell: Cell, folders: CellFolders, code: str) -> None:
    """Run on a worker, which may be another machine."""
    import scipy.linalg  # noqa: F401  (it brings a BLAS of its own, which must be loaded to be limited)
    from threadpoolctl import threadpool_limits

    if code != code_digest():
        raise InputError("A worker has other code than this isocore. Install the same on all, and start again.")
    if not folders.folder.is_dir():
        raise InputError(f"A worker cannot see {folders.folder}. All need the same shared folder, under the same path.")
    threadpool_limits(1)  # the cells fill the cores, and the table must not depend on how many there are
    try:
        rows = cell.function(folders, *cell.arguments)
    except InputError as error:
        raise InputError(f"{cell.label}: {error}") from None
    write_json(record_of(cell, folders.folder), rows)
