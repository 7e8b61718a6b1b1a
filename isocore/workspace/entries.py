"""How a space and a lexicon are laid out in an entry's folder."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.space import Space
from isocore.io.atomic import read_json
from isocore.workspace.shelf import Item


def space_details(space: Space) -> dict[str, Any]:
    summary = {key: value for key, value in space.summary().items() if key != "name"}
    return {**summary, "notes": list(space.notes)}


def write_space(space: Space, folder: Path, *, compact: bool = False) -> None:
    """Write the words and vectors. ``compact`` is for shipped data: half precision, compressed."""
    _write_list(folder / "words.json", space.words)
    if compact:
        np.savez_compressed(folder / "vectors.npz", vectors=space.vectors.astype(np.float16))
    else:
        np.save(folder / "vectors.npy", space.vectors)


def open_space(item: Item) -> Space:
    with _intact(item):
        if (item.folder / "vectors.npz").exists():
            with np.load(item.folder / "vectors.npz") as archive:
                vectors = archive["vectors"].astype(np.float32)
        else:
            vectors = np.asarray(np.load(item.folder / "vectors.npy", mmap_mode="r"))
        words, details = tuple(read_json(item.folder / "words.json")), item.details
        return Space(
            words,
            vectors,
            item.name,
            details["origin"],
            details["frequency_ordered"],
            tuple(details["notes"]),
        )


def lexicon_details(lexicon: Lexicon) -> dict[str, Any]:
    return {"origin": lexicon.origin, "pairs": len(lexicon), "notes": list(lexicon.notes)}


def write_lexicon(lexicon: Lexicon, folder: Path) -> None:
    _write_list(folder / "pairs.json", lexicon.pairs)


def open_lexicon(item: Item) -> Lexicon:
    with _intact(item):
        pairs = tuple((source, target) for source, target in read_json(item.folder / "pairs.json"))
        return Lexicon(pairs, item.name, item.details["origin"], tuple(item.details["notes"]))


def _write_list(path: Path, values: tuple[Any, ...]) -> None:
    lines = ",\n".join(json.dumps(value, ensure_ascii=False) for value in values)
    path.write_text(f"[\n{lines}\n]\n", encoding="utf-8", newline="\n")


@contextmanager
def _intact(item: Item) -> Iterator[None]:
    item.checked()
    try:
        yield
    except (FileNotFoundError, EOFError, KeyError, ValueError):
        raise InputError(
            f'The files of "{item.name}" in the workspace are damaged. Delete it and add it again.'
        ) from None
