"""Pairing the lines of two texts, past the places where they slip, and saying where those are."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, compress, repeat, tee, zip_longest

from isocore.core.display.plurals import counted
from isocore.core.errors import InputError
from isocore.text.marks import RANGE
from isocore.text.slips import Slip, find_slips, pair_by_length

_NAMED_SLIPS = 10
_ABOUT_AS_MANY, _LONG_DOCUMENT, _MOST_CELLS = 0.6, 200, 2**22

Line = tuple[int, str]
"""A line's number and text. Past the end of a file, the number is 0."""


def in_step(
    lines: Callable[[], Iterable[tuple[Line, Line]]],
    names: Sequence[str],
    notes: list[str],
    *,
    in_one_table: bool = False,
) -> Iterator[tuple[str, str]]:
    """Yield the pairs of lines that belong together. The texts are read twice, so that only their lengths are held."""
    numbers, lengths = (array("i"), array("i")), (array("i"), array("i"))
    for pair in lines():
        for side, (number, text) in enumerate(pair):
            if text == RANGE and lengths[side]:
                lengths[side][-1] = 0  # the line before holds several verses, so its length tells nothing
            if number:
                numbers[side].append(number)
                lengths[side].append(0 if text == RANGE else len(text))
    found = find_slips(*lengths, in_one_table=in_one_table)
    if found.unclear:
        raise InputError(
            f"{names[0]} has {len(numbers[0]):,} lines and {names[1]} has {len(numbers[1]):,}. Going by the lines' "
            f"lengths, they are out of step {_place(found.unclear, numbers, names)}, and it is not clear how. "
            "Each line must stand opposite its translation: leave a blank line where one is missing."
        )
    if found.slips:
        places = [f"{_place(slip, numbers, names)}{_surplus(slip, names)}" for slip in found.slips[:_NAMED_SLIPS]]
        more = [f"and in {counted(rest, 'more place')}"] if (rest := len(found.slips[_NAMED_SLIPS:])) else []
        notes.append(
            f"The texts slip out of step {'; '.join(places + more)}. Those lines were left out, and the rest were "
            "put back in step."
        )
    left, right = tee(lines())
    source = compress((line[1] for line, _ in left), _outside(slip.source for slip in found.slips))
    target = compress((line[1] for _, line in right), _outside(slip.target for slip in found.slips))
    yield from _ranges_joined(zip(source, target, strict=False))


def paired_lines(source: str, target: str, names: Sequence[str], notes: list[str]) -> list[tuple[str, str]]:
    """Pair the lines of two documents, which says far more about each word than the whole.

    Documents may be no more than comparable, so those that cannot be put in step are not refused.
    """
    left, right = source.split("\n"), target.split("\n")
    fewer, more = sorted([len(left), len(right)])
    if fewer >= _LONG_DOCUMENT:
        lines = list(zip_longest(enumerate(left, 1), enumerate(right, 1), fillvalue=(0, "")))
        with suppress(InputError):
            return list(in_step(lambda: lines, names, notes))
    if fewer == more:
        return list(zip(left, right, strict=True))
    if fewer < _ABOUT_AS_MANY * more or fewer * more > _MOST_CELLS:
        return [(source, target)]
    rows = pair_by_length([*map(len, left)], [*map(len, right)])
    first = next((place for place, pair in enumerate(rows) if pair != (place, place)), len(rows)) + 1
    notes.append(
        f"{names[0]} has {len(left):,} lines and {names[1]} has {len(right):,}. From line {first:,} on they were "
        "paired by their lengths."
    )
    return [(left[row], right[column]) for row, column in rows]


def _place(slip: Slip, numbers: Sequence[Sequence[int]], names: Sequence[str]) -> str:
    spans = [(side[span[0]], side[span[-1]]) if span else None for span, side in zip(slip, numbers, strict=True)]
    return "at " + " and ".join(
        f"line {span[0]:,} of {name}" if span[0] == span[1] else f"lines {span[0]:,} to {span[1]:,} of {name}"
        for span, name in zip(spans, names, strict=True)
        if span
    )


def _surplus(slip: Slip, names: Sequence[str]) -> str:
    surplus = len(slip.target) - len(slip.source)
    return f", where {names[surplus > 0]} has {counted(abs(surplus), 'line')} more" if surplus else ""


def _outside(spans: Iterable[range]) -> Iterator[bool]:
    """Say for each line in turn whether it lies outside these spans, which are in order."""
    line = 0
    for span in spans:
        yield from chain(repeat(True, span.start - line), repeat(False, len(span)))
        line = span.stop
    yield from repeat(True)


def _ranges_joined(pairs: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    held = "", ""
    for source, target in pairs:
        if RANGE in (source, target):
            held = f"{held[0]} {source}".removesuffix(f" {RANGE}"), f"{held[1]} {target}".removesuffix(f" {RANGE}")
        else:
            yield held
            held = source, target
    yield held
