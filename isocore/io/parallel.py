"""Parallel text as a stream of passages that translate each other."""

from collections.abc import Iterator
from itertools import groupby, zip_longest
from pathlib import Path

import numpy as np

from isocore.core.errors import InputError
from isocore.io.corpora import is_plain, read_corpus
from isocore.io.streams import open_stream

_ABOUT_AS_MANY, _MOST_CELLS = 0.6, 2**22
_SHORT_LINE, _WORTH_OF_A_PAIR = 10, 0.45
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
    """Pair the lines of documents that have about equally many, which says far more about each word than the whole."""
    left, right = source.split("\n"), target.split("\n")
    fewer, more = sorted([len(left), len(right)])
    if fewer == more:
        yield from zip(left, right, strict=True)
    elif fewer < _ABOUT_AS_MANY * more or fewer * more > _MOST_CELLS:
        yield source, target
    else:
        yield from ((left[row], right[column]) for row, column in _by_length(left, right))


def _by_length(left: list[str], right: list[str]) -> list[tuple[int, int]]:
    """Pair lines in order so that their lengths agree best, and skip the others (compare Gale and Church, 1993)."""
    lengths = [np.array([len(line) + _SHORT_LINE for line in own]) for own in (left, right)]
    ratios = np.log(lengths[0][:, None] / lengths[1] * lengths[1].sum() / lengths[0].sum())
    costs = np.zeros((len(left) + 1, len(right) + 1))
    for row, pairing in enumerate(np.abs(ratios) - _WORTH_OF_A_PAIR):
        costs[row + 1, 1:] = np.minimum.accumulate(np.minimum(costs[row, 1:], costs[row, :-1] + pairing))
    row, column, pairs = len(left), len(right), []
    while row and column:
        if costs[row, column] == costs[row - 1, column]:
            row -= 1
        elif costs[row, column] == costs[row, column - 1]:
            column -= 1
        else:
            row, column = row - 1, column - 1
            pairs.append((row, column))
    return pairs[::-1]
