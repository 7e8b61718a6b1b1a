"""Parallel text as a stream of passages that translate each other."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, zip_longest
from pathlib import Path

from isocore.core.display.plurals import counted
from isocore.core.errors import InputError
from isocore.io.corpora import corpus_format, read_corpus, read_verses
from isocore.io.pairs import PairsFile, open_pairs
from isocore.io.streams import open_stream
from isocore.text import usfm
from isocore.text.marks import unmarked
from isocore.text.pairing import Line, in_step, paired_lines

Choice = Callable[[Sequence[Iterator[str]]], tuple[int, int]]
"""Takes the passages of each side of a file of pairs, and says which sides are the source and the target."""


def read_parallel(
    paths: tuple[Path, ...], encoding: str, notes: list[str], choose: Choice = lambda _: (0, 1)
) -> Iterator[tuple[str, str]]:
    """Read one file of pairs, or pair two plain files by line, USFM by verse, and other corpora by documents' ids."""
    kinds = [corpus_format(path) for path in paths]
    if len(paths) == 1:
        pairs = _by_row(paths[0], encoding, notes, choose)
    elif kinds == ["plain", "plain"]:
        pairs = in_step(partial(_lines, paths, encoding), [path.name for path in paths], notes)
    elif kinds == ["usfm", "usfm"]:
        pairs = usfm.paired([read_verses(path, encoding) for path in paths], [path.name for path in paths], notes)
    elif "usfm" in kinds:
        book, other = paths if kinds[0] == "usfm" else paths[::-1]
        raise InputError(f"{book.name} is USFM and {other.name} is not. Verses are paired only if both texts are USFM.")
    else:
        return _by_id(paths, encoding, notes)
    return ((unmarked(source).strip(), unmarked(target).strip()) for source, target in pairs)


def _lines(paths: tuple[Path, ...], encoding: str) -> Iterator[tuple[Line, Line]]:
    with open_stream(paths[0]) as left, open_stream(paths[1]) as right:
        yield from zip_longest(left.prose(encoding), right.prose(encoding), fillvalue=(0, ""))


def _by_row(path: Path, encoding: str, notes: list[str], choose: Choice) -> Iterator[tuple[str, str]]:
    if not (pairs := open_pairs(path, encoding)):
        raise InputError(
            f"{path.name} is not a file of pairs: TMX, two columns of text in TSV or CSV, or two sides with ||| "
            "between them. Give such a file as `documents`, or both the source's text and its translation."
        )
    source, target = choose([_side(pairs, side) for side in range(len(pairs.sides))])
    if (source, target) != (0, 1) or len(pairs.sides) > 2:
        notes.append(
            f"In {path.name}, {pairs.sides[source]} was read as the source and {pairs.sides[target]} as the target."
        )

    def lines() -> Iterator[tuple[Line, Line]]:
        return (((number, texts[source]), (number, texts[target])) for number, texts in pairs.rows())

    if corpus_format(path) == "tmx":
        return ((left[1], right[1]) for left, right in lines())
    if odd := [number for number, texts in pairs.rows() if not any(texts)]:
        rows = counted(len(odd), "row")
        notes.append(f"{path.name}: left out {rows} with too many or too few cells, the first on line {odd[0]:,}.")
    return in_step(lines, [f"{path.name} ({pairs.sides[side]})" for side in (source, target)], notes, in_one_table=True)


def _side(pairs: PairsFile, side: int) -> Iterator[str]:
    yield from (unmarked(texts[side]) for _, texts in pairs.rows() if texts[side])


def _by_id(paths: tuple[Path, ...], encoding: str, notes: list[str]) -> Iterator[tuple[str, str]]:
    """Pair documents by their ids, holding in memory only those whose partner has not come yet."""
    waiting: tuple[dict[str, str], dict[str, str]] = {}, {}
    matched, repairs = 0, list[str]()
    for pair in zip_longest(*(_documents(path, encoding) for path in paths)):
        for side, (name, text) in ((side, passage) for side, passage in enumerate(pair) if passage):
            waiting[side][name] = f"{waiting[side][name]}\n{text}" if name in waiting[side] else text
            if name in waiting[1 - side]:
                matched += 1
                names = [f'"{name}" in {path.name}' for path in paths]
                yield from paired_lines(waiting[0].pop(name), waiting[1].pop(name), names, repairs)
    if not matched:
        seen = [
            f'{path.name} starts with "{next(iter(unpaired))}"' if unpaired else f"{path.name} is empty"
            for path, unpaired in zip(paths, waiting, strict=True)
        ]
        raise InputError(
            f"The documents' ids do not match: {seen[0]}, and {seen[1]}. Give a document and its translation the same "
            "id, or give two plain files that are aligned line by line."
        )
    if repairs:
        others = f" In all, lines slip in {len(repairs):,} documents." if repairs[1:] else ""
        notes.append(repairs[0] + others)
    if any(waiting):
        alone = " and ".join(
            f"{len(unpaired):,} of {path.name}" for path, unpaired in zip(paths, waiting, strict=True) if unpaired
        )
        notes.append(f"{matched:,} documents have matching ids. Left out, with no partner: {alone}.")


def _documents(path: Path, encoding: str) -> Iterator[tuple[str, str]]:
    for name, passages in groupby(read_corpus(path, encoding=encoding), lambda passage: passage.document):
        yield name, "\n".join(passage.text.strip() for passage in passages)
