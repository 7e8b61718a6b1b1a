"""Finding where a text and its translation slip out of step, from the lengths of their lines alone.

A long line has a long translation (Gale and Church, 1993). So each pair of lines gives evidence, as log odds, that the
two belong together, and a stretch of pairs at one offset is in step if its evidence adds up. A slip lies
between two stretches.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

_SHORT_LINE, _NEIGHBOURS, _LEAST_SPREAD = 10, 31, 0.08
_FIRST_CORRELATION, _MOST_CORRELATION, _LEAST_CORRELATION = 0.6, 0.95, 0.3
_WORD_LENGTH, _PHRASE_LENGTH = 15, 30
"""Where both texts' lines are mostly as short as words, their lengths are no evidence. Those of phrases can show that
the texts are in step, but often fail to."""
_FREE_SHARE = 0.1
"""Of pairs in step, the share whose lengths have nothing to do with each other."""
_CLEAR, _BROKEN, _DOUBT = 14, 8, 3
"""In log odds: the rise that makes a stretch, the fall that ends it, and the doubt allowed about a slip's place."""
_NEAR_OFFSETS, _PEAKS, _PROBE_LINES = 8, 3, 200
_BRIEF_LINES, _BRIEF_SHARE, _LONG_GAP = 50, 0.02, 150
_ENOUGH_TO_CORRELATE, _MOST_LOST = 50, 0.2
_WORTH_OF_A_PAIR = 0.7


class Stretch(NamedTuple):
    """The source's lines from ``start`` up to ``stop``, each with the target's line that is ``offset`` further on."""

    start: int
    stop: int
    offset: int


_START = Stretch(0, 0, 0)


class Slip(NamedTuple):
    """The lines of each text, from 0, that lie between two stretches."""

    source: range
    target: range


@dataclass(frozen=True)
class Slips:
    """Where two texts slip. The lines outside the slips are in step."""

    slips: list[Slip]
    unclear: Slip | None
    """The largest slip, if too much lies in slips to call the texts repaired."""


def find_slips(source: Sequence[int], target: Sequence[int], *, in_one_table: bool = False) -> Slips:
    """Compare two texts by the lengths of their lines. A blank line has the length 0, and gives no evidence."""
    texts = _Texts(_deviations(source), _deviations(target), (_usual_lengths(source), _usual_lengths(target)))
    if stretches := texts.stretches():
        correlation = _correlation(*texts.pairs(*stretches))
        texts = replace(texts, correlation=min(max(correlation, _FIRST_CORRELATION), _MOST_CORRELATION))
        stretches = texts.stretches()
    stretches = _without_detours(stretches)
    end = texts.end(stretches[-1] if stretches else _START, in_one_table)
    stretches = texts.joined([_START, *stretches, end])
    for place in range(len(stretches) - 1):
        stretches[place : place + 2] = texts.parted(stretches[place], stretches[place + 1])
    slips = [_between(before, after) for before, after in pairwise(stretches)]
    lost = [texts.lost(slip) for slip in slips]
    kept = len(texts.pairs(*stretches)[0])
    clear = not slips or (kept >= _CLEAR and sum(lost) <= _MOST_LOST * (kept + sum(lost)))
    return Slips(slips, None if clear else slips[int(np.argmax(lost))])


def lengths_disagree(source: Sequence[int], target: Sequence[int]) -> bool:
    """Say whether passages that are paired one to one show by their lengths that they do not belong together."""
    telling = np.maximum(_usual_lengths(source), _usual_lengths(target)) >= _WORD_LENGTH
    return _unrelated(_deviations(source) * telling, _deviations(target))


def pair_by_length(source: Sequence[int], target: Sequence[int]) -> list[tuple[int, int]]:
    """Pair lines in order so that their lengths agree best, and skip the others.

    This is the best guess for one short document, which has too few lines to make a stretch.
    """
    left, right = np.log(np.add(source, _SHORT_LINE)), np.log(np.add(target, _SHORT_LINE))
    ratios = (left - left.mean())[:, None] - (right - right.mean())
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


def _without_detours(stretches: list[Stretch]) -> list[Stretch]:
    """Drop the brief stretches in which texts leave an offset and return to it.

    Sound Bibles have them where they renumber a chapter.
    """
    groups = [list(group) for _, group in groupby(stretches, lambda stretch: stretch.offset)]
    detours = [
        stretch
        for before, group, after in zip(groups, groups[1:], groups[2:], strict=False)
        if before[0].offset == after[0].offset and group[-1].stop - group[0].start < _BRIEF_LINES
        for stretch in group
    ]
    detoured, total = (sum(stretch.stop - stretch.start for stretch in some) for some in (detours, stretches))
    return sorted(set(stretches) - set(detours)) if detoured < _BRIEF_SHARE * total else stretches


def _deviations(lengths: Sequence[int]) -> np.ndarray:
    """Return how much longer each line is than its neighbours, in standard deviations of their logarithms.

    A blank line has NaN. One whose neighbours are all about as long has 0, as its length tells nothing.
    """
    filled = np.asarray(lengths) > 0
    deviations = np.full(len(filled), np.nan, np.float32)
    if filled.any():
        logs = np.log(np.asarray(lengths, np.float32)[filled] + _SHORT_LINE)
        logs -= _local_mean(logs)
        spread = np.sqrt(_local_mean(logs * logs))
        deviations[filled] = logs / np.where(spread < _LEAST_SPREAD, np.inf, spread)
    return deviations


def _usual_lengths(lengths: Sequence[int]) -> np.ndarray:
    """Return the geometric mean of the lengths about each line."""
    usual = np.array(lengths, np.float32)
    if (filled := usual > 0).any():
        usual[filled] = np.exp(_local_mean(np.log(usual[filled])))
    return usual


def _local_mean(values: np.ndarray) -> np.ndarray:
    padded = np.pad(values, _NEIGHBOURS // 2, "reflect")
    return np.convolve(padded, np.full(_NEIGHBOURS, 1 / _NEIGHBOURS, np.float32), "valid")


def _correlation(source: np.ndarray, target: np.ndarray) -> float:
    return float(source @ target / (np.linalg.norm(source) * np.linalg.norm(target)))


def _unrelated(source: np.ndarray, target: np.ndarray) -> bool:
    telling = source * target != 0
    enough = telling.sum() >= max(_ENOUGH_TO_CORRELATE, len(source) / 2)
    return bool(enough and _correlation(source[telling], target[telling]) < _LEAST_CORRELATION)


def _between(before: Stretch, after: Stretch) -> Slip:
    return Slip(range(before.stop, after.start), range(before.stop + before.offset, after.start + after.offset))


def _totals(evidence: np.ndarray) -> np.ndarray:
    """Return the sum of the evidence before each line, and last the sum of all."""
    return np.concatenate([[0], np.cumsum(evidence, dtype=float)])


def _rises(evidence: np.ndarray) -> Iterator[tuple[int, int]]:
    """Yield each stretch over which the evidence adds up to a stretch, and nowhere falls far."""
    low = high = total = 0.0
    start = stop = 0
    for line in map(int, np.flatnonzero(evidence)):
        start = line if total == low == high else start
        total += evidence.item(line)
        if total > high:
            high, stop = total, line + 1
        elif total <= low or total < high - _BROKEN:
            if high - low >= _CLEAR:
                yield start, stop
            low = high = total
    if high - low >= _CLEAR:
        yield start, stop


@dataclass(frozen=True)
class _Texts:
    """Two texts' deviations in length, and how closely those agree where the texts are in step."""

    source: np.ndarray
    target: np.ndarray
    usual_lengths: tuple[np.ndarray, np.ndarray]
    correlation: float = _FIRST_CORRELATION

    def sides(self, stretch: Stretch) -> tuple[np.ndarray, np.ndarray]:
        return self.source[stretch.start : stretch.stop], self.target[
            stretch.start + stretch.offset : stretch.stop + stretch.offset
        ]

    def usual_length(self, stretch: Stretch) -> np.ndarray:
        """Return the usual length about each pair, on its longer side."""
        (source, target), (start, stop, offset) = self.usual_lengths, stretch
        return np.maximum(source[start:stop], target[start + offset : stop + offset])

    def pairs(self, *stretches: Stretch) -> tuple[np.ndarray, np.ndarray]:
        """Return the deviations of the stretches' pairs that have text on both sides."""
        source, target = map(np.concatenate, zip(*map(self.sides, stretches), strict=True))
        filled = ~np.isnan(source + target)
        return source[filled], target[filled]

    def lost(self, slip: Slip) -> int:
        """Count the lines of a slip that may have a translation in it."""
        sides = self.source[slip.source.start : slip.source.stop], self.target[slip.target.start : slip.target.stop]
        return min(int(np.count_nonzero(~np.isnan(side))) for side in sides)

    def evidence(self, stretch: Stretch) -> np.ndarray:
        """Return each pair's log odds of coming from two correlated normal distributions, and not independent ones."""
        (x, y), r = self.sides(stretch), self.correlation
        odds = np.exp((2 * r * x * y - r * r * (x * x + y * y)) / (2 * (1 - r * r))) / (1 - r * r) ** 0.5
        telling = (abs(x * y) > 0) & (self.usual_length(stretch) >= _WORD_LENGTH)
        return np.where(telling, np.log(_FREE_SHARE + (1 - _FREE_SHARE) * odds), 0)

    def stretches(self) -> list[Stretch]:
        """Take the stretches at the first offset that has any, and search again in the gaps that they leave."""
        stretches: list[Stretch] = []
        gaps = [(_START, Stretch(len(self.source), len(self.source), len(self.target) - len(self.source)))]
        while gaps:
            before, after = gaps.pop()
            gap = _between(before, after)
            for offset in self._offsets(gap):
                first = max(gap.source.start, gap.target.start - offset)
                last = max(first, min(gap.source.stop, gap.target.stop - offset))
                rises = _rises(self.evidence(Stretch(first, last, offset)))
                if found := [Stretch(first + start, first + stop, offset) for start, stop in rises]:
                    stretches += found
                    gaps += pairwise([before, *found, after])
                    break
        return sorted(stretches)

    def _offsets(self, gap: Slip) -> Iterator[int]:
        """Yield the offsets at a gap's two ends, those at which its lengths correlate best, and those near its ends."""
        if not self.lost(gap):
            return
        ends = gap.target.start - gap.source.start, gap.target.stop - gap.source.stop
        yield from ends
        source = self.source[gap.source.start : gap.source.stop]
        target = self.target[gap.target.start : gap.target.stop]
        size = 1 << (len(source) + len(target)).bit_length()
        spectrum = np.fft.rfft(np.nan_to_num(target), size)
        filled = np.flatnonzero(~np.isnan(source))
        for probe in (filled, filled[:_PROBE_LINES], filled[len(filled) // 2 :][:_PROBE_LINES]):
            probed = np.zeros(size, np.float32)
            probed[probe] = source[probe]
            matches = np.fft.irfft(spectrum * np.fft.rfft(probed).conj(), size)
            for _ in range(_PEAKS):
                matches[shift := int(matches.argmax())] = 0
                yield ends[0] + (shift if shift < len(target) else shift - size)
        yield from (end + sign * step for step in range(1, _NEAR_OFFSETS + 1) for end in ends for sign in (1, -1))

    def end(self, last: Stretch, in_one_table: bool) -> Stretch:
        """Return the empty stretch at which both texts end.

        It has the last stretch's offset if only blank lines are then left over, and few pairs lie between the two.
        In a table any number may, since its last rows are often not translated yet.
        """
        source, target = (
            int(np.flatnonzero(~np.isnan(side)).max(initial=-1)) + 1 for side in (self.source, self.target)
        )
        stop = max(source, target - last.offset)
        fits = stop <= min(len(self.source), len(self.target) - last.offset)
        if fits and (in_one_table or len(self.pairs(Stretch(last.stop, stop, last.offset))[0]) < _LONG_GAP):
            return Stretch(stop, stop, last.offset)
        return Stretch(source, source, target - source)

    def joined(self, stretches: list[Stretch]) -> list[Stretch]:
        """Join stretches at one offset across the lines between them, unless those are many and do not agree."""
        joined = stretches[:1]
        for stretch in stretches[1:]:
            before = joined[-1]
            if before.offset == stretch.offset and not self._parts(Stretch(before.stop, stretch.start, stretch.offset)):
                joined[-1] = before._replace(stop=stretch.stop)
            else:
                joined.append(stretch)
        return joined

    def _parts(self, gap: Stretch) -> bool:
        source, target = self.sides(gap)
        telling = ~np.isnan(source + target) & (self.usual_length(gap) >= _PHRASE_LENGTH)
        return telling.sum() >= min(_LONG_GAP, len(self.source) // 3) and _unrelated(source[telling], target[telling])

    def parted(self, before: Stretch, after: Stretch) -> tuple[Stretch, Stretch]:
        """Move the ends of two stretches to the slip between them, without the lines that could belong to either."""
        if before.offset == after.offset:
            return before, after
        skipped = max(before.offset - after.offset, 0)
        start, stop = before.start, max(after.stop - skipped, before.start)
        left = _totals(self.evidence(Stretch(start, stop, before.offset)))
        right = _totals(self.evidence(Stretch(start + skipped, stop + skipped, after.offset))[::-1])[::-1]
        likely = np.flatnonzero(left + right >= (left + right).max() - _DOUBT)
        first, last = int(likely[0]), int(likely[-1])
        # Where several slips lie close together, neither offset holds between them.
        first = int(np.flatnonzero(left[: first + 1] >= left[: first + 1].max() - _DOUBT)[-1])
        last += int(np.flatnonzero(right[last:] >= right[last:].max() - _DOUBT)[0])
        return before._replace(stop=start + first), after._replace(start=start + last + skipped)
