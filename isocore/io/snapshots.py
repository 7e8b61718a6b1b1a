"""Which files of a folder are snapshots trained elsewhere, and after how many tokens each was taken."""

import re
from pathlib import Path

from isocore.core.display.numbers import parse_count
from isocore.core.errors import InputError
from isocore.io.atomic import read_json
from isocore.io.streams import unpacked_name
from isocore.io.tables import read_table

INDEX = "tokens.csv"
RUN_RECORD = "run.json"

_VECTOR_SUFFIXES = (".vec", ".txt", ".bin", ".npy", ".w2v")
# The count must be all that follows a hyphen or an underscore. In "run1.100k" or "2_500" it is unclear where it starts.
_COUNT_AT_END = re.compile(r"(?:^|-|(?<!\d)_|_(?=.*[kmb]$))(\d+(\.\d+(?=[kmb]))?[kmb]?)$", re.IGNORECASE)


def find_snapshots(folder: Path) -> dict[int, Path]:
    """Return the files by token count, in order.

    The counts come from tokens.csv (rows of file name and count), from the run.json of ``isocore train``,
    or from the end of each file's name, as in es-100k.vec.
    """
    if folder.is_file():
        return {_count_in_name(folder.name): folder}
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder of snapshots.")
    found: dict[int, Path] = {}
    for name, tokens in _counts(folder):
        if Path(name).name != name:
            raise InputError(f'"{name}" must be the name of a file in the folder itself.')
        if tokens in found:
            raise InputError(f"{found[tokens].name} and {name} both stand for {tokens:,} tokens.")
        found[tokens] = folder / name
    if not found:
        raise InputError(f"{folder.name}: no vector files were found.")
    return dict(sorted(found.items()))


def _counts(folder: Path) -> list[tuple[str, int]]:
    if (folder / INDEX).is_file():
        rows = [cells for _, cells in read_table(folder / INDEX).rows if len(cells) > 1]
        return [(cells[0], parse_count(cells[1])) for cells in rows if cells is not rows[0] or cells[1][:1].isdigit()]
    if (folder / RUN_RECORD).is_file():
        try:
            record = read_json(folder / RUN_RECORD)
            files = {int(snapshot["tokens"]): str(snapshot["path"]) for snapshot in record["snapshots"]}
            files |= {int(record["tokens"]): str(record["final"])} if record["final"] else {}
        except (KeyError, TypeError, ValueError):
            raise InputError(f"{folder / RUN_RECORD} is damaged. List each file and its count in {INDEX}.") from None
        return [(name, tokens) for tokens, name in files.items()]
    names = sorted(file.name for file in folder.iterdir() if file.is_file() and not file.name.startswith("."))
    vectors = [name for name in names if unpacked_name(name).suffix.lower() in _VECTOR_SUFFIXES]
    return [(name, _count_in_name(name)) for name in vectors if not name.endswith(".labels.txt")]


def _count_in_name(name: str) -> int:
    if not (count := _COUNT_AT_END.search(unpacked_name(name).stem)):
        raise InputError(
            f"{name}: its token count is not known. End the name with a hyphen and the count, as in es-100k.vec, "
            f"or list each file and its count in {INDEX}."
        )
    return parse_count(count[1])
