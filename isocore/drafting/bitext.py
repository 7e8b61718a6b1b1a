"""Parallel text, reduced to which words each passage holds."""

import hashlib
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, permutations
from pathlib import Path
from typing import Any

import numpy as np

from isocore.core.arrays import Rows
from isocore.core.errors import InputError
from isocore.core.space import Space
from isocore.io.parallel import read_parallel
from isocore.text.slips import lengths_disagree
from isocore.text.tokens import TokenizerName, row_finder

MOST_PASSAGES = 300_000
_LEAST_COVERAGE = 0.2
_SAMPLED_PASSAGES = 1_000


@dataclass(frozen=True, eq=False)
class BitextSide:
    name: str
    fingerprint: str
    rows: Rows
    """The distinct words of each passage in turn, as rows of the space."""
    starts: Rows
    """Where each passage starts among ``rows``, and where the last one ends."""

    def table(self, words: int) -> Any:
        """Return a sparse table of ones, passages by the space's words."""
        from scipy import sparse

        ones = np.ones(len(self.rows), np.float32)
        return sparse.csr_array((ones, self.rows, self.starts), shape=(len(self.starts) - 1, words))


@dataclass(frozen=True, eq=False)
class Bitext:
    source: BitextSide
    target: BitextSide
    notes: tuple[str, ...]

    @classmethod
    def read(
        cls, paths: tuple[Path, ...], spaces: tuple[Space, Space], encoding: str, split: TokenizerName
    ) -> "Bitext":
        notes: list[str] = []
        tallies = [_Tally(path.name, space, split) for path, space in zip((paths[0], paths[-1]), spaces, strict=True)]
        passages = 0
        for pair in filter(all, read_parallel(paths, encoding, notes, partial(_sides_for, tallies))):
            if (passages := passages + 1) <= MOST_PASSAGES:
                for tally, text in zip(tallies, pair, strict=True):
                    tally.add(text)
        if not passages:
            raise InputError(f"{' and '.join(path.name for path in paths)}: no passage has text on both sides.")
        if passages > MOST_PASSAGES:
            notes.append(f"Only the first {MOST_PASSAGES:,} of the {passages:,} parallel passages were used.")
        source, target = (tally.text() for tally in tallies)
        if lengths_disagree(*(tally.lengths for tally in tallies)):
            notes.append(
                f"Long passages of {source.name} are not the long ones of its translation, so the two may not be "
                "aligned."
            )
        return cls(source, target, tuple(notes))


def best_sides(source_fits: Sequence[float], target_fits: Sequence[float]) -> tuple[int, int]:
    """Return the two sides of a file of pairs that fit the source and the target best; in a tie, the first."""
    source, target = max(
        permutations(range(len(source_fits)), 2), key=lambda at: source_fits[at[0]] + target_fits[at[1]]
    )
    return source, target


class _Tally:
    def __init__(self, name: str, space: Space, split: TokenizerName) -> None:
        self.name, self.space, self.find = name, space, row_finder(space, split)
        self.rows, self.starts, self.digest = array("i"), array("i", [0]), hashlib.sha256()
        self.lengths = array("i")
        self.tokens = self.unknown = 0

    def coverage(self, text: str) -> float:
        """Return the share of a text's words that the space has."""
        found = self.find(text)
        return 1 - found.count(None) / len(found) if found else 0

    def add(self, text: str) -> None:
        found = self.find(text)
        self.tokens, self.unknown = self.tokens + len(found), self.unknown + found.count(None)
        self.rows.extend({row for row in found if row is not None})
        self.starts.append(len(self.rows))
        self.lengths.append(len(text))
        self.digest.update(text.encode(errors="replace") + b"\n")

    def text(self) -> BitextSide:
        if (share := 1 - self.unknown / self.tokens if self.tokens else 0) < _LEAST_COVERAGE:
            raise InputError(
                f"Only {share:.0%} of the words in {self.name} are words of {self.space.name}. In `documents` the "
                "source's text comes first, and each must be split into words as its space's text was: see `tokenizer`."
            )
        return BitextSide(self.name, self.digest.hexdigest(), np.asarray(self.rows), np.asarray(self.starts))


def _sides_for(tallies: Sequence[_Tally], sides: Sequence[Iterator[str]]) -> tuple[int, int]:
    samples = [" ".join(islice(side, _SAMPLED_PASSAGES)) for side in sides]
    return best_sides(*([tally.coverage(sample) for sample in samples] for tally in tallies))
