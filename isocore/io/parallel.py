"""Parallel text as a stream of passages that translate each other."""

from collections.abc import Iterator
from itertools import groupby, zip_longest
from pathlib import Path

from isocore.core.errors import InputError
from isocore.io.corpora import is_plain, read_corpus
from isocore.io.streams import open_stream

_CONTINUED = "<range>"  # eBible's mark for a verse that is translated together with the one before


def read_parallel(paths: tuple[Path, Path], encoding: str, notes: list[str]) -> Iterator[tuple[str, str]]:
    """Pair two plain files line by line, and any other corpora by their documents' ids."""
    return _by_line(paths, encoding) if all(map(is_plain, paths)) else _by_id(paths, encoding, notes)


def _by_line(paths: tuple[Path, Path], encoding: str) -> Iterator[tuple[str, str]]:
    """A blank line keeps its place. Blank lines at the end, which editors add and take away, do not count."""
    lines, filled, held = [0, 0], [0, 0], ("", "")
    with open_stream(paths[0]) as left, open_stream(paths[1]) as right:
        for pair in zip_longest(left.lines(encoding), right.lines(encoding), fillvalue=(0, "")):
            for side, (number, text) in enumerate(pair):
                lines[side], filled[side] = number or lines[side], number if text.strip() else filled[side]
            texts = [text.strip() for _, text in pair]
            if _CONTINUED not in texts:
                yield held
                held = ("", "")
            source, target = (f"{a} {b}" if b != _CONTINUED else a for a, b in zip(held, texts, strict=True))
            held = source.strip(), target.strip()
    if max(filled) > min(lines):
        raise InputError(
            f"{paths[0].name} has {lines[0]:,} lines and {paths[1].name} has {lines[1]:,}. Plain files are paired line "
            "by line, so they must be of equal length: leave a blank line where a translation is missing."
        )
    yield held


def _by_id(paths: tuple[Path, Path], encoding: str, notes: list[str]) -> Iterator[tuple[str, str]]:
    """Only the documents whose partner has not come yet are held in memory."""
    waiting: tuple[dict[str, str], dict[str, str]] = {}, {}
    matched = 0
    for pair in zip_longest(*(_documents(path, encoding) for path in paths)):
        for side, (name, text) in ((side, own) for side, own in enumerate(pair) if own):
            waiting[side][name] = f"{waiting[side][name]}\n{text}" if name in waiting[side] else text
            if name in waiting[1 - side]:
                matched += 1
                yield from _passages(waiting[0].pop(name), waiting[1].pop(name))
    if not matched:
        seen = [
            f'{path.name} starts with "{next(iter(own))}"' if own else f"{path.name} is empty"
            for path, own in zip(paths, waiting, strict=True)
        ]
        raise InputError(
            f"The documents' ids do not match: {seen[0]}, and {seen[1]}. Give a document and its translation the same "
            "id, or give two plain files that are aligned line by line."
        )
    if any(waiting):
        alone = " and ".join(f"{len(own):,} of {path.name}" for path, own in zip(paths, waiting, strict=True) if own)
        notes.append(f"{matched:,} documents have matching ids. Left out, with no partner: {alone}.")


def _documents(path: Path, encoding: str) -> Iterator[tuple[str, str]]:
    for name, passages in groupby(read_corpus(path, encoding=encoding), lambda passage: passage.document):
        yield name, "\n".join(passage.text.strip() for passage in passages)


def _passages(source: str, target: str) -> Iterator[tuple[str, str]]:
    """Documents with equally many lines are taken to be aligned line by line, which says far more about each word."""
    left, right = source.split("\n"), target.split("\n")
    return zip(left, right, strict=True) if len(left) == len(right) else iter([(source, target)])
