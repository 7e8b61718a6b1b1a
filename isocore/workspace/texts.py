"""A text in the library: a corpus, or a parallel text, whose two sides are corpora too.

An entry keeps the files as they were given, so that a wrong encoding can be corrected. What it hands on is UTF-8: a
corpus in its own format, and a parallel text as two plain files whose lines translate each other.
"""

import importlib.util
import re
import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from isocore.core.errors import InputError
from isocore.core.progress import Progress, part, silent
from isocore.core.space import Space
from isocore.io.corpora import corpus_files, read_corpus
from isocore.io.pairs import pair_sides
from isocore.io.parallel import read_parallel
from isocore.io.streams import codec, open_stream, unpacked_name
from isocore.text.tokens import row_finder, tokenizer
from isocore.training.corpus import orthography_in
from isocore.workspace.items import Item

BUILT_IN = "demo/wikipedia"
"""The excerpt of the English Wikipedia that gensim installs."""

_GIVEN, _RECODED, _SIDES = "given", "utf-8", "sides"
_PIECE_CHARACTERS = 2**16
_LONGEST_LABEL = 20
_SAMPLED_PASSAGES = 500


@dataclass(frozen=True)
class Side:
    """A corpus: a whole text, or one language of a parallel one."""

    name: str
    """By which the commands take it: the text's name, or ``TEXT/LANGUAGE``."""
    path: Path
    tokens: int


def sides_of(item: Item) -> list[Side]:
    """Return a stored text's one or two corpora, having seen that their files are there."""
    root = gensim_folder() if item.name == BUILT_IN else item.folder
    try:
        sides = [
            Side(_side_name(item.name, side["label"]), root / side["file"], side["tokens"])
            for side in item.checked().details["sides"]
        ]
    except (KeyError, TypeError):
        raise item.damage from None
    if not all(side.path.exists() for side in sides):
        raise item.damage
    return sides


def source_first(sides: Sequence[Side], source: Space | None, target: Space | None = None) -> tuple[Side, Side]:
    """Order a parallel text's sides by how much of their opening the spaces know. With none, they stay as they are."""

    def known_share(side: Side, space: Space | None) -> float:
        if space is None:
            return 0
        rows = row_finder(space, "words")
        found = [row for passage in islice(read_corpus(side.path), _SAMPLED_PASSAGES) for row in rows(passage.text)]
        return sum(row is not None for row in found) / max(len(found), 1)

    first, second = sorted(sides, key=lambda side: known_share(side, target) - known_share(side, source))
    return first, second


def side_names(item: Item) -> list[str]:
    return [_side_name(item.name, side["label"]) for side in item.details.get("sides", ())] or [item.name]


def given_paths(item: Item) -> list[Path]:
    """Return the entry's copies of the files or folders that it was made from."""
    return sorted((item.folder / _GIVEN).glob("*/*"))


def write_text(
    paths: Sequence[Path],
    encodings: Sequence[str],
    labels: Sequence[str] | None,
    folder: Path,
    progress: Progress = silent,
) -> dict[str, Any]:
    """Fill an entry's folder from a corpus, a file of pairs or two sides, and return the details of its description."""
    readable, notes = [], list[str]()
    for place, (path, encoding) in enumerate(zip(paths, encodings, strict=True), 1):
        copy = _copied(path, folder / _GIVEN / str(place))
        readable.append(
            copy if codec(encoding) == codec("utf-8") else _recoded(copy, encoding, folder / _RECODED / str(place))
        )
    details: dict[str, Any] = {"encodings": list(encodings)}
    named = _labels(paths) if len(paths) == 2 else pair_sides(readable[0])
    if named is None:
        corpora = {"": readable[0]}
    else:
        progress(0, "Pairing the passages")
        corpora = {label: folder / _SIDES / f"{label}.txt" for label in _usable(labels or named[:2])}
        details["pairs"] = _write_sides(readable, list(corpora.values()), notes)
        shutil.rmtree(folder / _RECODED, ignore_errors=True)
    sides = []
    for done, (label, path) in enumerate(corpora.items()):
        if not (tokens := count_tokens(path, part(progress, done / len(corpora), (done + 1) / len(corpora)))):
            raise InputError(f"{paths[0].name}: no words were found in it.")
        sides.append({"label": label, "file": path.relative_to(folder).as_posix(), "tokens": tokens})
    return details | {"sides": sides, "notes": notes}


def count_tokens(path: Path, progress: Progress = silent) -> int:
    split = tokenizer("words", orthography_in(path, "utf-8", "words"))
    return sum(len(sentence) for passage in read_corpus(path, progress=progress) for sentence in split(passage.text))


def gensim_folder() -> Path:
    gensim = importlib.util.find_spec("gensim")
    assert gensim and gensim.origin
    return Path(gensim.origin).parent


def _side_name(text: str, label: str) -> str:
    return f"{text}/{label}" if label else text


def _copied(path: Path, folder: Path) -> Path:
    if not path.exists() or not (files := corpus_files(path)):
        raise InputError(f"{path}: {'the folder is empty' if path.exists() else 'no such file or folder'}.")
    copy = folder / path.absolute().resolve().name
    for file in files:
        (place := copy / file.relative_to(path)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, place)
    return copy


def _recoded(path: Path, encoding: str, folder: Path) -> Path:
    """Write a file, or a folder's files, unpacked and as UTF-8."""
    copy = folder / (path.name if path.is_dir() else unpacked_name(path.name))
    for file in corpus_files(path):
        place = copy / file.relative_to(path).with_name(unpacked_name(file.name).name) if path.is_dir() else copy
        place.parent.mkdir(parents=True, exist_ok=True)
        with open_stream(file) as stream, place.open("w", encoding="utf-8", newline="") as recoded:
            recoded.writelines(piece for _, piece in stream.pieces(encoding, _PIECE_CHARACTERS, newline=""))
    return copy


def _labels(paths: Sequence[Path]) -> list[str]:
    """Name two sides by what their files' names do not share, as en and xx for book.en.usfm and book.xx.usfm."""
    parts = [re.split(r"[\s._-]+", unpacked_name(path.name).name) for path in paths]
    return ["-".join(word for word in mine if word not in other) for mine, other in (parts, parts[::-1])]


def _usable(labels: Sequence[str]) -> list[str]:
    """Return two labels that differ and can name files: these, made plain, or else 1 and 2."""
    plain = [re.sub(r"[^\w-]+", "-", label.lower()).strip("-")[:_LONGEST_LABEL] for label in labels]
    return plain if all(plain) and plain[0] != plain[1] else ["1", "2"]


def _write_sides(paths: Sequence[Path], sides: Sequence[Path], notes: list[str]) -> int:
    """Write a passage on each line, blank where one side lacks it. Return how many have both sides."""
    sides[0].parent.mkdir()
    pairs = 0
    with ExitStack() as opened:
        files = [
            opened.enter_context(side.open("w", encoding="utf-8", errors="replace", newline="\n")) for side in sides
        ]
        for pair in (pair for pair in read_parallel(tuple(paths), "utf-8", notes) if any(pair)):
            pairs += all(pair)
            for file, passage in zip(files, pair, strict=True):
                file.write(" ".join(passage.split()) + "\n")
    if not pairs:
        raise InputError(f"{' and '.join(path.name for path in paths)}: no passage has text on both sides.")
    return pairs
