"""Which files of a folder make a series of spaces, and the position of each: its tokens, layer, year or step."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from isocore.core.display.numbers import parse_count, split_counts
from isocore.core.errors import InputError
from isocore.core.series import AXES
from isocore.core.settings import choose
from isocore.io.atomic import read_json
from isocore.io.models import is_model
from isocore.io.streams import unpacked_name
from isocore.io.tables import read_table
from isocore.io.vectors.labels import BARE_SUFFIXES, find_labels
from isocore.io.vectors.npy import matrices_in

RUN_RECORD = "run.json"
_VECTOR_SUFFIXES = (".vec", ".txt", ".bin", ".w2v", *BARE_SUFFIXES)
# The count must be all that follows a hyphen or an underscore. In "run1.100k" or "2_500" it is unclear where it starts.
_COUNT_AT_END = re.compile(r"(?:^|-|(?<!\d)_|_(?=.*[kmb]$))(?P<number>\d+(\.\d+(?=[kmb]))?[kmb]?)$", re.IGNORECASE)
_NAMED_AT_END = {
    "layer": re.compile(r"(?<![a-z])layers?[-_. ]?(?P<number>\d+)$", re.IGNORECASE),
    "step": re.compile(r"(?<![a-z])(steps?|checkpoint|ckpt)[-_. ]?(?P<number>\d+[kmb]?)$", re.IGNORECASE),
    "year": re.compile(r"(?<!\d)(?P<number>(1[5-9]|20)\d\d)s?$"),
}


@dataclass(frozen=True)
class Member:
    """One space of a series: a file, a model's folder, or one matrix of a file that has several."""

    path: Path
    matrix: str | None = None


def is_series(path: Path) -> bool:
    if path.is_file():
        return len(matrices_in(path)) > 1 and not (path.name == "model.safetensors" and is_model(path.parent))
    return path.is_dir() and not is_model(path)


def find_snapshots(folder: Path, axis: str | None = None) -> tuple[str, dict[int, Member]]:
    """Return the axis, and the spaces by their position on it, in order.

    The positions come from a table named after the axis, such as tokens.csv (rows of file name and number), from the
    run.json of ``isocore train``, or from the end of each file's name, as in es-100k.vec, layer-0.npy or 1990.vec.
    """
    matrices = matrices_in(folder) if folder.is_file() else []
    if len(matrices) > 1:
        axis, numbered = _from_matrices(matrices, axis)
    elif folder.is_file():
        axis, numbered, folder = *_from_names([folder.name], axis), folder.parent
    elif folder.is_dir():
        axis, numbered = _from_folder(folder, axis)
    else:
        raise InputError(f"{folder}: no such folder of snapshots.")
    found: dict[int, str] = {}
    for name, number in numbered:
        position = 0 if axis != "tokens" and set(number) == {"0"} else parse_count(number)
        if Path(name).name != name and len(matrices) < 2:
            raise InputError(f'"{name}" must be the name of a file in the folder itself.')
        if position in found:
            raise InputError(f"{found[position]} and {name} both stand for {axis} {position}.")
        found[position] = name
    if not found:
        raise InputError(f"{folder.name}: no vector files were found.")
    members = {at: Member(folder, name) if len(matrices) > 1 else Member(folder / name) for at, name in found.items()}
    return choose(AXES, axis, "axis").name, dict(sorted(members.items()))


def _from_matrices(keys: list[str], axis: str | None) -> tuple[str, list[tuple[str, str]]]:
    """Return the axis, and each matrix's number. Bare numbers, as in arr_0 or hidden_states.12, are layers."""
    stems = [re.sub(r"\.(?=\d+$)", "-", key) for key in keys]
    numbers = all(re.search(r"(?<![\d.])\d{1,3}$", stem) for stem in stems)
    stems = [re.sub(r"(?<=[A-Za-z])(?=\d+$)", "-", stem) for stem in stems]
    named = next((name for name, pattern in _NAMED_AT_END.items() if all(map(pattern.search, stems))), None)
    axis, numbered = _from_names([f"{stem}.npy" for stem in stems], axis or named or ("layer" if numbers else None))
    return axis, [(key, number) for key, (_, number) in zip(keys, numbered, strict=True)]


def _from_folder(folder: Path, axis: str | None) -> tuple[str, list[tuple[str, str]]]:
    if listed := next((name for name in AXES if (folder / f"{name}.csv").is_file()), None):
        return axis or listed, list(_listed(folder / f"{listed}.csv"))
    if (folder / RUN_RECORD).is_file():
        try:
            record = read_json(folder / RUN_RECORD)
            saved = {int(snapshot["tokens"]): str(snapshot["path"]) for snapshot in record["snapshots"]}
            saved |= {int(record["tokens"]): str(record["final"])} if record["final"] else {}
        except (KeyError, TypeError, ValueError):
            raise InputError(f"{folder / RUN_RECORD} is damaged. List each file and its count in tokens.csv.") from None
        return "tokens", [(name, str(tokens)) for tokens, name in saved.items()]
    kinds = {file: unpacked_name(file.name).suffix.lower() for file in sorted(folder.glob("[!.]*")) if file.is_file()}
    labels = {find_labels(file) for file, kind in kinds.items() if kind in BARE_SUFFIXES} | set(
        folder.glob("*.labels.txt")
    )
    checkpoints = [path.name for path in sorted(folder.glob("[!.]*")) if is_model(path)]
    files = [file.name for file in kinds if kinds[file] in _VECTOR_SUFFIXES and file not in labels]
    # Beside its 1900-w.npy, HistWords may keep the contexts' vectors or the factors of an SVD.
    by_products = {name.replace("-w.", f"-{part}.") for name in files if "-w." in name for part in "cusv"}
    return _from_names(checkpoints or [name for name in files if name not in by_products], axis)


def _listed(table: Path) -> Iterator[tuple[str, str]]:
    """Yield each row's file and number, in either order. Rows with neither are titles."""
    present = {file.name for file in table.parent.iterdir()}
    for line, cells in read_table(table).rows:
        first, *others = sorted(filter(None, cells), key=lambda cell: cell not in present) or [""]
        if first in present and others:
            # A count typed as 100,000 without quotation marks has been split into cells.
            yield first, split_counts(",".join(others))[0] if all(map(str.isdigit, others)) else others[0]
        elif first in present or any(cell[:1].isdigit() for cell in (first, *others)):
            raise InputError(f"{table.name}, line {line}: expected a file in the folder itself, and its number.")


def _from_names(names: list[str], axis: str | None) -> tuple[str, list[tuple[str, str]]]:
    """Return the axis, and each file's number. Bare numbers are token counts, as are 1500 and 2000 alone."""
    stems = [unpacked_name(name).stem.removesuffix("-w") for name in names]
    named = next((name for name, pattern in _NAMED_AT_END.items() if all(map(pattern.search, stems))), None)
    axis = axis or (None if named == "year" and {stem[-4:] for stem in stems} <= {"1500", "2000"} else named)
    numbered = []
    for name, stem in zip(names, stems, strict=True):
        if not (found := _NAMED_AT_END.get(axis or "", _COUNT_AT_END).search(stem) or _COUNT_AT_END.search(stem)):
            raise InputError(
                f"{name}: its place in the series is not known. End each name with a token count, layer, year or "
                "step, as in es-100k.vec, layer-0.npy, 1990.vec or step-500.vec, or list the files in tokens.csv."
            )
        numbered.append((name, found["number"]))
    return axis or "tokens", numbered
