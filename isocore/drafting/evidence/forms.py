"""Evidence from the parts of words, which carries what a seed means over to its other forms."""

from functools import partial
from typing import Any

import numpy as np

from isocore.core.arrays import Matrix, Rows
from isocore.core.kernel.cores import side_by_side
from isocore.core.kernel.similarity import picked
from isocore.core.lexicon import Pairs
from isocore.core.normalize import lengths, unit
from isocore.core.spelling import fold
from isocore.drafting.evidence.kind import EvidenceKind, Hubness, Judge, Opinion, by_csls, together
from isocore.drafting.languages import Languages

_GRAM_LENGTHS = range(3, 7)
_LONGEST, _PRIME = 32, np.uint64(1_099_511_628_211)
_RIDGE = 0.5
_TOLERANCE = 0.05
_RARE = 12
_AT_ONCE = 32  # dimensions, so that the tables stay in the cache
_NOMINEES = 35, 10
_HUB_WORDS = 3_000
_ENDINGS = 1, 2, 3
_RELATED = 0.15
_RELATIVES = 2_000


class FormEvidence(EvidenceKind):
    title = "Word forms"
    summary = "One of the words is built like seed words that mean something near the other, or ends as they do."

    def __init__(self, languages: Languages) -> None:
        super().__init__(languages)
        folded = [[fold(word) for word in own.space.words] for own in (self.source, self.target)]
        self.grams = [_grams(own) for own in folded]
        self.endings = [[_endings(own, length) for own in folded] for length in _ENDINGS]
        words = set(self.target.words)
        shorter = ((word[:end] for end in range(max(3, len(word) - 4), len(word))) for word in self.target.words)
        self.extends = np.array([not words.isdisjoint(own) for own in shorter], np.float32)

    def relatives(self, answers: Pairs) -> Rows:
        """Those that are built most like an answer."""
        likeness = _related(self.grams[1][: self.target.size], self.grams[1][answers.target].T).sum(axis=1)
        return np.argsort(-likeness, kind="stable")[: min(_RELATIVES, np.count_nonzero(likeness))]

    def judge(self, seeds: Pairs, hubness: Hubness) -> Judge:
        from scipy import sparse

        size = self.target.size
        source, target = self.source.directions, self.target.directions
        target_as_source = _ridge(self.grams[1], seeds.target, source[seeds.source])[:size]
        source_as_target = _ridge(self.grams[0], seeds.source, target[seeds.target])
        forward = by_csls(
            source, target_as_source, "target form", hubness, count=_NOMINEES[0], hub_words=_HUB_WORDS, squared=True
        )
        backward = by_csls(
            source_as_target, target[:size], "source form", hubness, count=_NOMINEES[1], hub_words=_HUB_WORDS
        )
        familiar = lengths(target_as_source)
        endings = [_Endings(left, right, seeds, size) for left, right in self.endings]

        sources, left = np.unique(seeds.source, return_inverse=True)
        targets, right = np.unique(seeds.target, return_inverse=True)
        paired = sparse.csr_array((np.ones(len(seeds), np.float32), (left, right)), shape=(len(sources), len(targets)))
        seeds_words = self.grams[0][sources].T.tocsr()
        relatives = paired @ _related(self.grams[1][targets], self.grams[1][:size].T)

        def opinion(queries: Rows, among: Rows | None) -> Opinion:
            def features(rows: Rows) -> dict[str, Matrix]:
                through_seeds = (_related(self.grams[0][queries], seeds_words) @ relatives).toarray()
                return {
                    "familiar form": familiar[rows],
                    "like one seed pair": np.sqrt(picked(through_seeds, rows)),
                    "extends another word": self.extends[rows],
                    "ending": np.mean([own.listed[own.target[rows]] for own in endings], axis=0),
                    "matching endings": np.mean([own.matching(queries, rows) for own in endings], axis=0),
                }

            return Opinion([], features)

        return together(forward, backward, opinion)


class _Endings:
    """How much likelier the seeds make an ending: at all, and opposite the source word's ending ("-ly", "-mente")."""

    _SMOOTHING = 3

    def __init__(self, source: Rows, target: Rows, seeds: Pairs, size: int) -> None:
        from scipy import sparse

        self.source, self.target = source, target
        shape = source.max() + 1, target.max() + 1
        cells = source[seeds.source], target[seeds.target]
        self.counts = sparse.csr_array((np.ones(len(seeds), np.float32), cells), shape=shape)
        self.totals, self.shares = self.counts.sum(axis=1), self.counts.sum(axis=0) / max(len(seeds), 1)
        listed = np.bincount(target[np.unique(seeds.target)], minlength=shape[1])
        expected = np.bincount(target[:size], minlength=shape[1]) * listed.sum() / size
        self.listed = self._log_ratio(listed, expected)

    def matching(self, queries: Rows, rows: Rows) -> Matrix:
        source, target = self.source[queries], self.target[rows]
        seen = picked(self.counts[source].toarray(), target)
        return self._log_ratio(seen, self.totals[source, None] * self.shares[target])

    def _log_ratio(self, seen: np.ndarray, expected: np.ndarray) -> Matrix:
        return np.log((seen + self._SMOOTHING) / (expected + self._SMOOTHING), dtype=np.float32)


def _grams(words: list[str]) -> Any:
    """Return a sparse unit row for each word: its character n-grams, the rarer the heavier (tf-idf).

    They are numbered by a rolling hash, which spares a Python loop over all of them.
    """
    from scipy import sparse

    marked = [f"<{word}>" for word in words]
    letters = np.array(marked, dtype=f"U{_LONGEST}").view(np.uint32).reshape(len(marked), -1)
    hashes, rows, grams = letters.astype(np.uint64), [], []
    for length in range(2, _GRAM_LENGTHS[-1] + 1):
        hashes = hashes[:, :-1] * _PRIME + (last := letters[:, length - 1 :])
        if length in _GRAM_LENGTHS:
            rows.append(np.nonzero(last)[0])
            grams.append(hashes[last > 0])
    _, columns, counts = np.unique(np.concatenate(grams), return_inverse=True, return_counts=True)
    owners, weights = np.concatenate(rows), np.log((len(marked) + 1) / (counts[columns] + 1)) + 1
    weights /= np.sqrt(np.bincount(owners, weights**2))[owners]
    cells = owners.astype(np.int32), columns.astype(np.int32)
    return sparse.csr_array((weights.astype(np.float32), cells), shape=(len(marked), len(counts)))


def _related(left: Any, right: Any) -> Any:
    """Return the squared cosines of two sets of words' n-grams, where they share more than an affix."""
    cosines = left @ right
    cosines.data = np.where(cosines.data > _RELATED, cosines.data**2, 0)
    cosines.eliminate_zeros()
    return cosines


def _endings(words: list[str], length: int) -> Rows:
    return np.unique([word[-length:] for word in words], return_inverse=True)[1]


def _ridge(grams: Any, rows: Rows, meanings: Matrix) -> Matrix:
    """Predict for every word, from its n-grams, the vector of its translation. Word ``rows[i]`` means ``meanings[i]``.

    Kernel ridge regression: ``G Kᵀ (K Kᵀ + λ I)⁻¹ Y`` for the seeds' n-grams ``K``, solved by conjugate gradients.
    """
    from scipy import sparse
    from scipy.sparse.linalg import LinearOperator, cg

    usable = meanings.any(axis=1)
    known, which = np.unique(rows[usable], return_inverse=True)
    cells = np.ones(len(which), np.float32), (which, np.flatnonzero(usable))
    wanted = unit(sparse.csr_array(cells, shape=(len(known), len(meanings))) @ meanings)
    wanted -= wanted.mean(axis=0)
    seeds = grams[known]
    # Most n-grams belong to a few seeds, and their part of the kernel is smaller than they are.
    uses = np.bincount(seeds.indices, minlength=grams.shape[1])
    common, rare = seeds[:, uses > _RARE], seeds[:, uses <= _RARE]
    kernel, transposed = rare @ rare.T + _RIDGE * sparse.eye_array(len(known), dtype=np.float32), common.T.tocsr()

    to_grams, from_grams = seeds[:, uses > 0].T.tocsr(), grams[:, uses > 0]

    def predicted(part: Matrix) -> Matrix:
        def apply(flat: np.ndarray) -> np.ndarray:
            table = flat.reshape(part.shape)
            return (common @ (transposed @ table) + kernel @ table).ravel()

        solved, _ = cg(LinearOperator((part.size,) * 2, apply, dtype=np.float32), part.ravel(), rtol=_TOLERANCE)
        return from_grams @ (to_grams @ solved.reshape(part.shape))

    parts = (wanted[:, start : start + _AT_ONCE] for start in range(0, wanted.shape[1], _AT_ONCE))
    return np.hstack(side_by_side([partial(predicted, part) for part in parts]))
