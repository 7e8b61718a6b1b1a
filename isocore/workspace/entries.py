"""How a space and a lexicon are laid out in an entry's folder."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np

from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.space import Space, first_unusable_row, frozen
from isocore.io.atomic import read_json
from isocore.workspace.items import MAPPED, Item

_CHECKSUM = "vectors.crc"


def space_details(space: Space) -> dict[str, Any]:
    summary = {key: value for key, value in space.summary().items() if key != "name"}
    return {**summary, "notes": list(space.notes)}


def write_space(space: Space, folder: Path, *, compact: bool = False) -> None:
    """Write the words and vectors. ``compact`` is for shipped data: half precision, compressed."""
    _write_list(folder / "words.json", space.words)
    if compact:
        np.savez_compressed(folder / "vectors.npz", vectors=space.vectors.astype(np.float16))
        return
    vectors = np.ascontiguousarray(space.vectors, dtype=np.float32)
    with (folder / "vectors.npy").open("wb") as file:  # np.save would not say that a failed write met a full disk
        np.lib.format.write_array_header_1_0(file, np.lib.format.header_data_from_array_1_0(vectors))
        file.write(vectors.data)
    (folder / _CHECKSUM).write_text(_checksum(vectors), encoding="utf-8")


def open_space(item: Item) -> Space:
    """Open a stored space, having seen that its files fit each other. Its vectors are memory-mapped."""
    with _intact(item):
        if (item.folder / "vectors.npz").exists():
            with np.load(item.folder / "vectors.npz") as archive:
                vectors = archive["vectors"].astype(np.float32)
        elif (vectors := MAPPED.get(item.folder)) is None:
            vectors = MAPPED[item.folder] = _mapped(item.folder)
        words, details = tuple(read_json(item.folder / "words.json")), item.details
        shape = details["words"], details["dimension"]
        if vectors.shape != shape or len(set(words)) != shape[0] or not all(isinstance(word, str) for word in words):
            raise ValueError
        about = details["origin"], details["frequency_ordered"], tuple(details["notes"])
        return Space(words, frozen(np.asarray(vectors)), item.name, *about)


def is_whole(item: Item) -> bool:
    with suppress(InputError):
        open_space(item)
        return True
    return False


def _mapped(folder: Path) -> np.memmap:
    """Map a stored space's vectors into memory, and verify them by their checksum if they have one."""
    vectors = np.lib.format.open_memmap(folder / "vectors.npy", mode="r")
    if (folder / _CHECKSUM).exists():
        intact = (folder / _CHECKSUM).read_text(encoding="utf-8") == _checksum(vectors)
    else:
        intact = vectors.dtype.kind == "f" and (not vectors.size or first_unusable_row(vectors) is None)
    if not intact:
        del vectors  # the traceback would keep the file mapped
        raise ValueError
    return vectors


def _checksum(vectors: np.ndarray) -> str:
    return f"{vectors.dtype.str} {zlib.crc32(np.ascontiguousarray(vectors).data):08x}"


def lexicon_details(lexicon: Lexicon) -> dict[str, Any]:
    return {"origin": lexicon.origin, "pairs": len(lexicon), "notes": list(lexicon.notes)}


def write_lexicon(lexicon: Lexicon, folder: Path) -> None:
    _write_list(folder / "pairs.json", lexicon.pairs)


def open_lexicon(item: Item) -> Lexicon:
    with _intact(item):
        pairs = tuple((source, target) for source, target in read_json(item.folder / "pairs.json"))
        if len(pairs) != item.details["pairs"] or not all(isinstance(word, str) for pair in pairs for word in pair):
            raise ValueError
        return Lexicon(pairs, item.name, item.details["origin"], tuple(item.details["notes"]))


def _write_list(path: Path, values: tuple[Any, ...]) -> None:
    lines = ",\n".join(json.dumps(value, ensure_ascii=False) for value in values)
    path.write_text(f"[\n{lines}\n]\n", encoding="utf-8", newline="\n")


@contextmanager
def _intact(item: Item) -> Iterator[None]:
    item.checked()
    try:
        yield
    except (FileNotFoundError, EOFError, KeyError, SyntaxError, TokenError, TypeError, ValueError, zipfile.BadZipFile):
        raise item.damage from None
