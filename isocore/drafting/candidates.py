"""The candidates of some source words: all that any kind of evidence proposes, each described by every kind."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from isocore.core.arrays import Rows
from isocore.core.lexicon import Pairs
from isocore.drafting.evidence.base import EvidenceKind
from isocore.drafting.languages import ABSENT

_BAND_CELLS = 2**20
_LEAST_BAND = 256


@dataclass(frozen=True, eq=False)
class Candidates:
    words: Rows
    rows: Rows
    """Target rows, words × places. An empty place is ``ABSENT``."""
    features: NDArray[np.float32]
    """Words × places × features."""
    names: tuple[str, ...]
    """The features' names, each after that of its kind of evidence, as in "spelling: length"."""
    allowed: NDArray[np.bool_]
    """Words × places: false for a place that is empty, repeats an earlier one, or is ruled out."""
    proposers: tuple[str, ...]
    """The kind of evidence that fills each place."""

    @classmethod
    def of(cls, evidence: Mapping[str, EvidenceKind], words: Rows) -> "Candidates":
        proposed = {kind: fitted.propose(words) for kind, fitted in evidence.items()}
        rows = np.hstack(list(proposed.values()))
        columns = {
            f"{kind}: {name}": values
            for kind, fitted in evidence.items()
            for name, values in fitted.all_features(words, np.maximum(rows, 0)).items()
        }
        features = np.ascontiguousarray(np.stack(list(columns.values()), dtype=np.float32).transpose(1, 2, 0))
        proposers = tuple(kind for kind, table in proposed.items() for _ in range(table.shape[1]))
        return cls(words, rows, features, tuple(columns), _distinct(rows), proposers)

    @classmethod
    def join(cls, parts: Sequence["Candidates"]) -> "Candidates":
        names = "words", "rows", "features", "allowed"
        words, rows, features, allowed = (np.concatenate([getattr(part, name) for part in parts]) for name in names)
        return replace(parts[0], words=words, rows=rows, features=features, allowed=allowed)

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, chosen: np.ndarray) -> "Candidates":
        arrays = self.words[chosen], self.rows[chosen], self.features[chosen]
        return Candidates(*arrays, self.names, self.allowed[chosen], self.proposers)

    @property
    def kinds(self) -> tuple[str, ...]:
        """Each feature's kind of evidence."""
        return tuple(name.partition(":")[0] for name in self.names)

    def among(self, pairs: Pairs) -> NDArray[np.bool_]:
        """Say of each candidate whether it and its word are one of these pairs."""
        return Pairs(self.words[:, None], self.rows).among(pairs) & self.allowed

    def without_pairs(self, pairs: Pairs) -> "Candidates":
        return replace(self, allowed=self.allowed & ~self.among(pairs)) if pairs else self

    def without_kind(self, kind: str) -> "Candidates":
        """Return these as they would be if one kind of evidence proposed and said nothing."""
        places, kept = (np.flatnonzero(np.array(kinds) != kind) for kinds in (self.proposers, self.kinds))
        rows, features = self.rows[:, places], self.features.take(places, axis=1).take(kept, axis=2)
        names, proposers = tuple(self.names[i] for i in kept), tuple(self.proposers[i] for i in places)
        return Candidates(self.words, rows, features, names, _distinct(rows), proposers)


def bands(words: Rows, targets: int) -> list[Rows]:
    """Cut source words into groups whose scores against all targets take little memory."""
    height = max(_LEAST_BAND, min(1_000, _BAND_CELLS // targets))
    return [words[start : start + height] for start in range(0, len(words), height)]


def _distinct(rows: Rows) -> NDArray[np.bool_]:
    """Mark the first place of each candidate in its line."""
    order = np.argsort(rows, axis=1, kind="stable")
    steps = np.diff(np.take_along_axis(rows, order, axis=1), axis=1, prepend=ABSENT)
    first = np.empty(rows.shape, bool)
    np.put_along_axis(first, order, steps != 0, axis=1)
    return first
