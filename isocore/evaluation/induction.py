"""Bilingual lexicon induction: where each test word's translations rank among all target words."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from isocore.core.alignment import Alignment
from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.lexicon import Pairs
from isocore.core.normalize import unit
from isocore.core.progress import Progress, silent
from isocore.core.similarity import Neighbours, Retrieval, csls_penalty, nearest, ranks
from isocore.core.space import Space


@dataclass(frozen=True, eq=False)
class Ranking:
    """For each test pair: its two rows, the translation's rank, and the word that ranked first."""

    source: Rows
    target: Rows
    rank: Rows
    first: Rows

    @classmethod
    def join(cls, parts: Sequence["Ranking"]) -> "Ranking":
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    def __len__(self) -> int:
        return len(self.source)

    def take(self, selection: np.ndarray) -> "Ranking":
        return Ranking(*(getattr(self, field.name)[selection] for field in fields(self)))

    def best(self) -> "Ranking":
        """Keep each source word's best-ranked translation, in the order of the source's rows."""
        order = np.lexsort((self.rank, self.source))
        return self.take(order[np.unique(self.source[order], return_index=True)[1]])


@dataclass(frozen=True, eq=False)
class Translator:
    """Both spaces as unit rows in the shared space, ready to be searched."""

    source: Matrix
    target: Matrix
    penalty: Values | None = None

    @classmethod
    def of(
        cls,
        alignment: Alignment,
        source: Space,
        target: Space,
        retrieval: Retrieval,
        progress: Progress = silent,
    ) -> "Translator":
        left, right = alignment.map_source(source.vectors), alignment.map_target(target.vectors)
        unit(left, out=left)
        unit(right, out=right)
        return cls(left, right, csls_penalty(right, left, progress) if retrieval == "csls" else None)

    def candidates(self, rows: Rows, k: int) -> Neighbours:
        """Return the best translations of source rows, with their plain cosines."""
        found = nearest(self.source[rows], self.target, k, penalty=self.penalty)
        return found if self.penalty is None else Neighbours(found.rows, found.scores + self.penalty[found.rows])

    def rank(self, pairs: Pairs) -> Ranking:
        places, first = ranks(self.source, self.target, pairs.source, pairs.target, penalty=self.penalty)
        return Ranking(pairs.source, pairs.target, places, first)
