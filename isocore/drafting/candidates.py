"""The candidates that the evidence names for some source words, with the numbers that speak for each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from isocore.core.arrays import Rows
from isocore.core.lexicon import Pairs
from isocore.drafting.evidence.kind import Judge, Opinion

_BAND_CELLS = 2**20
_LEAST_BAND = 256


@dataclass(frozen=True, eq=False)
class Candidates:
    queries: Rows
    rows: Rows
    """Target rows, words × candidates."""
    features: NDArray[np.float32]
    """Words × candidates × features."""
    names: tuple[tuple[str, str], ...]
    """Each feature's kind of evidence, and its own name."""
    nominated: NDArray[np.bool_]
    """Words × candidates: false for a place that repeats an earlier one, or is ruled out."""
    nominators: tuple[str, ...]
    """The kind of evidence that fills each place."""

    @classmethod
    def of(cls, judges: Mapping[str, Judge], queries: Rows) -> "Candidates":
        opinions = {kind: judge(queries, None) for kind, judge in judges.items()}
        return cls.named(queries, [(kind, rows) for kind, own in opinions.items() for rows in own.nominees], opinions)

    @classmethod
    def named(cls, queries: Rows, named: Sequence[tuple[str, Rows]], opinions: Mapping[str, Opinion]) -> "Candidates":
        """Describe these tables of target rows, each of which comes with who named it."""
        rows = np.hstack([own for _, own in named])
        columns = {
            (kind, name): values for kind, own in opinions.items() for name, values in own.features(rows).items()
        }
        features = np.ascontiguousarray(np.stack(list(columns.values()), dtype=np.float32).transpose(1, 2, 0))
        nominators = tuple(kind for kind, own in named for _ in range(own.shape[1]))
        return cls(queries, rows, features, tuple(columns), _firsts(rows), nominators)

    @classmethod
    def join(cls, parts: Sequence["Candidates"]) -> "Candidates":
        names = "queries", "rows", "features", "nominated"
        queries, rows, features, nominated = (np.concatenate([getattr(own, name) for own in parts]) for name in names)
        return replace(parts[0], queries=queries, rows=rows, features=features, nominated=nominated)

    def __len__(self) -> int:
        return len(self.queries)

    def __getitem__(self, words: np.ndarray) -> "Candidates":
        arrays = (self.queries[words], self.rows[words], self.features[words])
        return Candidates(*arrays, self.names, self.nominated[words], self.nominators)

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(kind for kind, _ in self.names))

    def among(self, pairs: Pairs) -> NDArray[np.bool_]:
        """Say of each candidate whether it and its word are one of these pairs."""
        return Pairs(self.queries[:, None], self.rows).among(pairs) & self.nominated

    def without_pairs(self, pairs: Pairs) -> "Candidates":
        return replace(self, nominated=self.nominated & ~self.among(pairs)) if pairs else self

    def without_kind(self, kind: str) -> "Candidates":
        """Return these as they would be if one kind of evidence named and said nothing."""
        places = np.flatnonzero(np.array(self.nominators) != kind)
        kept = [index for index, name in enumerate(self.names) if name[0] != kind]
        rows, features = self.rows[:, places], self.features.take(places, axis=1).take(kept, axis=2)
        names, nominators = tuple(self.names[i] for i in kept), tuple(self.nominators[i] for i in places)
        return Candidates(self.queries, rows, features, names, _firsts(rows), nominators)


def bands(queries: Rows, targets: int) -> list[Rows]:
    """Cut source words into groups whose scores against all targets take little memory."""
    height = max(_LEAST_BAND, min(1_000, _BAND_CELLS // targets))
    return [queries[start : start + height] for start in range(0, len(queries), height)]


def _firsts(rows: Rows) -> NDArray[np.bool_]:
    order = np.argsort(rows, axis=1, kind="stable")
    first = np.empty(rows.shape, bool)
    np.put_along_axis(first, order, np.diff(np.take_along_axis(rows, order, axis=1), axis=1, prepend=-1) != 0, axis=1)
    return first
