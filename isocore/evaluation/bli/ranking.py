"""Ranking each test word's translations among the target's words."""

from dataclasses import dataclass, fields, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from isocore.core.alignment import Alignment
from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.kernel.similarity import Neighbours, Retrieval, csls_penalty, nearest, ranks
from isocore.core.lexicon import Pairs
from isocore.core.normalize import unit
from isocore.core.progress import Progress, silent
from isocore.core.space import Space
from isocore.core.spelling import fold

MISSING = 0
"""The rank of a pair that the spaces lack."""


@dataclass(frozen=True, kw_only=True)
class Policy:
    """How translations are ranked and counted. The defaults give the scores that go by their plain names."""

    retrieval: Retrieval = "nn"
    vocabulary: int | None = None
    """The candidates are so many frequent words, and the test's own. By default they are all words."""
    copies: Literal["kept", "dropped"] = "kept"
    """For test words that are their own translation."""
    missing: Literal["dropped", "wrong"] = "dropped"
    """For pairs that the spaces lack."""
    confidence: float = 0.95
    """Of the intervals."""


@dataclass(frozen=True, eq=False)
class Ranking:
    """For each test pair: its two rows, the translation's rank, the word that came first, and if it is a copy."""

    source: Rows
    target: Rows
    rank: Rows
    first: Rows
    copy: NDArray[np.bool_]

    @classmethod
    def of_missing(cls, pairs: Pairs) -> "Ranking":
        count = len(pairs)
        return cls(pairs.source, pairs.target, np.full(count, MISSING), np.full(count, -1), np.zeros(count, bool))

    def __len__(self) -> int:
        return len(self.source)

    @property
    def words(self) -> int:
        return len(np.unique(self.source))

    def take(self, selection: np.ndarray) -> "Ranking":
        return Ranking(*(getattr(self, field.name)[selection] for field in fields(self)))

    def counted(self, policy: Policy) -> "Ranking":
        """Keep the pairs that count under a policy."""
        kept = (self.rank != MISSING) | (policy.missing == "wrong")
        return self.take(kept if policy.copies == "kept" else kept & ~np.isin(self.source, self.source[self.copy]))

    def best(self) -> "Ranking":
        """Keep each source word's best-ranked translation, in the order of the source's rows."""
        order = np.lexsort((self.rank, self.rank == MISSING, self.source))
        return self.take(order[np.unique(self.source[order], return_index=True)[1]])


@dataclass(frozen=True, eq=False)
class Translator:
    """Both spaces as unit rows in the shared space, ready to be searched."""

    source: Matrix
    target: Matrix
    penalty: Values | None = None

    @classmethod
    def of(cls, alignment: Alignment, source: Matrix, target: Matrix, penalty: Values | None = None) -> "Translator":
        left, right = alignment.map_source(source), alignment.map_target(target)
        return cls(unit(left, out=left), unit(right, out=right), penalty)

    def candidates(self, rows: Rows, k: int) -> Neighbours:
        """Return the best translations of source rows, with their plain cosines."""
        found = nearest(self.source[rows], self.target, k, penalty=self.penalty)
        return found if self.penalty is None else Neighbours(found.rows, found.scores + self.penalty[found.rows])


def penalty_of(
    alignment: Alignment, source: Space, target: Space, policy: Policy, progress: Progress = silent
) -> Values | None:
    """Return what the policy's retrieval takes off each target word. For CSLS that is a pass over all pairs."""
    if policy.retrieval == "nn":
        return None
    translator = Translator.of(alignment, source.vectors, target.vectors)
    return csls_penalty(translator.target, translator.source, progress)


def rank(
    alignment: Alignment,
    source: Space,
    target: Space,
    test: Pairs,
    policy: Policy,
    *,
    any_case: bool = False,
    penalty: Values | None = None,
) -> Ranking:
    """Rank each pair's translation: with ``any_case``, its best spelling. ``penalty`` spares ``penalty_of``."""
    spelled = [target.spellings(target.words[row]) if any_case else [row] for row in test.target.tolist()]
    counts = [len(rows) for rows in spelled]
    askers, answers = np.repeat(test.source, counts), np.concatenate(spelled)
    queries = np.unique(askers)
    candidates = np.union1d(np.arange(len(target))[: policy.vocabulary], answers)
    keys = target.vectors if len(candidates) == len(target) else target.vectors[candidates]
    mapped = Translator.of(alignment, source.vectors[queries], keys)
    if (penalty := penalty_of(alignment, source, target, policy) if penalty is None else penalty) is not None:
        mapped = replace(mapped, penalty=penalty[candidates])
    asked = np.searchsorted(queries, askers), np.searchsorted(candidates, answers)
    places, first = ranks(mapped.source, mapped.target, *asked, penalty=mapped.penalty)

    starts = np.cumsum([0, *counts[:-1]])
    best = np.minimum.reduceat(places, starts)
    return Ranking(test.source, test.target, best, candidates[first[starts]], are_copies(test, source, target))


def are_copies(pairs: Pairs, source: Space, target: Space) -> NDArray[np.bool_]:
    rows = zip(pairs.source, pairs.target, strict=True)
    return np.array([fold(source.words[left]) == fold(target.words[right]) for left, right in rows], bool)
