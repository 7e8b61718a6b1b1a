"""Evidence from the parts of words, which carries what a seed means over to its other forms.

With ``g(w)`` a word's unit vector of character n-grams, two words are related by ``k(a, b) = (g(a) · g(b))²``, and a
pair is like a seed ``(s, t)`` by ``k(source, s) k(target, t)``. Where one side has vectors, a ridge regression on the
seeds also predicts them from the other side's n-grams.
"""

from collections import Counter
from functools import partial
from typing import Any

import numpy as np

from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.kernel.cores import side_by_side
from isocore.core.kernel.similarity import picked
from isocore.core.lexicon import Pairs
from isocore.core.normalize import lengths, unit
from isocore.core.spelling import fold
from isocore.drafting.evidence.base import Csls, EvidenceKind, Features
from isocore.drafting.languages import Languages
from isocore.word_alignment.aligner import pools_of

_GRAM_LENGTHS = range(3, 7)
_LONGEST, _PRIME = 32, np.uint64(1_099_511_628_211)
_RIDGE = 0.5
_TOLERANCE = 0.05
_RARE = 12
_AT_ONCE = 32  # dimensions, so that the tables stay in the cache
_HUB_WORDS = 3_000
_ENDINGS = 1, 2, 3
_LONGEST_AFFIX = 5
_RELATED = 0.15
_RELATED_AT_ONCE = 500


class FormEvidence(EvidenceKind):
    title = "Word forms"
    summary = "One of the words is built like seed words that mean something near the other, or ends as they do."

    def __init__(self, languages: Languages) -> None:
        super().__init__(languages)
        folded = [[fold(word) for word in side.space.words] for side in (self.source, self.target)]
        self.grams = [_grams(words) for words in folded]
        self.ending_of = [[pools_of(words, -length) for words in folded] for length in _ENDINGS]
        words = set(self.target.words)
        starts = ((word[:end] for end in range(max(3, len(word) - 4), len(word))) for word in self.target.words)
        self.extends = np.array([not words.isdisjoint(shorter) for shorter in starts], np.float32)
        self.plainness = (
            _plainness(folded[1][: self.target.size]) if languages.links and not languages.both_embedded else {}
        )

    def learn(self, seeds: Pairs) -> None:
        from scipy import sparse

        source, target = self.source, self.target
        self.predicted: list[tuple[Csls, int]] = []
        """Each comparison with predicted vectors, and how many candidates it proposes."""
        self.familiar = None
        if source.embedded:
            meant = _ridge(self.grams[1], seeds.target, source.directions[seeds.source], target.size)
            self.familiar = lengths(meant)
            self.predicted.append((Csls("target form", source.directions, meant, hubs=_HUB_WORDS, squared=True), 35))
        if target.embedded:
            meant = _ridge(self.grams[0], seeds.source, target.directions[seeds.target], source.size)
            self.predicted.append((Csls("source form", meant, target.directions[: target.size], hubs=_HUB_WORDS), 10))
        self.endings = [_Endings(left, right, seeds, target.size) for left, right in self.ending_of]

        sources, left = np.unique(seeds.source, return_inverse=True)
        targets, right = np.unique(seeds.target, return_inverse=True)
        paired = sparse.csr_array((np.ones(len(seeds), np.float32), (left, right)), shape=(len(sources), len(targets)))
        self.seed_sources = self.grams[0][sources].T.tocsr()
        self.relatives = paired @ _related(self.grams[1][targets], self.grams[1][: target.size].T.tocsr())

    def propose(self, words: Rows) -> Rows:
        found = (csls.nearest(words, count, self.target.searched) for csls, count in self.predicted)
        return np.hstack([super().propose(words), *found])

    def features(self, words: Rows, candidates: Rows) -> Features:
        through_seeds = (_related(self.grams[0][words], self.seed_sources) @ self.relatives).toarray()
        features = {
            "like one seed pair": np.sqrt(picked(through_seeds, candidates)),
            "extends another word": self.extends[candidates],
            "ending": np.mean([endings.listed[endings.target[candidates]] for endings in self.endings], axis=0),
            "matching endings": np.mean([endings.matching(words, candidates) for endings in self.endings], axis=0),
        }
        features |= {name: values[candidates] for name, values in self.plainness.items()}
        if self.familiar is not None:
            features["familiar form"] = self.familiar[candidates]
        for csls, _ in self.predicted:
            features |= csls.features(words, candidates)
        if self.languages.both_embedded:
            likeness = features["like one seed pair"]
            features["much like one seed pair"], features["like any seed pair"] = likeness**2, likeness > 0
            features["like one seed pair in form and sense"] = likeness * features["target form"]
        return features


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

    def matching(self, words: Rows, rows: Rows) -> Matrix:
        source, target = self.source[words], self.target[rows]
        seen = picked(self.counts[source].toarray(), target)
        return self._log_ratio(seen, self.totals[source, None] * self.shares[target])

    def _log_ratio(self, seen: np.ndarray, expected: np.ndarray) -> Matrix:
        return np.log((seen + self._SMOOTHING) / (expected + self._SMOOTHING), dtype=np.float32)


def _plainness(words: list[str]) -> dict[str, Values]:
    """Say of each word how many others add an ending or a prefix to it, and whether it adds a prefix to another."""
    cuts = [(word, length) for word in words for length in range(max(3, len(word) - _LONGEST_AFFIX), len(word))]
    starts, ends = Counter(word[:length] for word, length in cuts), Counter(word[-length:] for word, length in cuts)
    known = set(words)
    prefixed = {word for word, length in cuts if word[-length:] in known}
    return {
        "takes endings": np.log1p([starts[word] for word in words]),
        "takes prefixes": np.log1p([ends[word] for word in words]),
        "has a prefix": np.array([word in prefixed for word in words], float),
    }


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
    from scipy import sparse

    bands = []
    for start in range(0, left.shape[0] or 1, _RELATED_AT_ONCE):  # nearly any two words share some n-gram
        cosines = left[start : start + _RELATED_AT_ONCE] @ right
        cosines.data = np.where(cosines.data > _RELATED, cosines.data**2, 0)
        cosines.eliminate_zeros()
        bands.append(cosines.copy())
    return sparse.vstack(bands, format="csr")


def _ridge(grams: Any, rows: Rows, meanings: Matrix, words: int) -> Matrix:
    """Predict the vector of each of the first ``words``' translation. Word ``rows[i]`` means ``meanings[i]``.

    Kernel ridge regression: ``G Kᵀ (K Kᵀ + λ I)⁻¹ Y`` for the seeds' n-grams ``K``, solved by conjugate gradients.
    """
    from scipy import sparse
    from scipy.sparse.linalg import LinearOperator, cg

    if not (usable := meanings.any(axis=1)).any():
        return np.zeros((words, meanings.shape[1]), np.float32)
    known, which = np.unique(rows[usable], return_inverse=True)
    cells = np.ones(len(which), np.float32), (which, np.flatnonzero(usable))
    wanted = unit(sparse.csr_array(cells, shape=(len(known), len(meanings))) @ meanings)
    wanted -= wanted.mean(axis=0)
    seeds = grams[known]
    # Most n-grams belong to a few seeds, and their part of the kernel is smaller than they are.
    uses = np.bincount(seeds.indices, minlength=grams.shape[1])
    common, rare = seeds[:, uses > _RARE], seeds[:, uses <= _RARE]
    kernel, transposed = rare @ rare.T + _RIDGE * sparse.eye_array(len(known), dtype=np.float32), common.T.tocsr()

    to_grams, from_grams = seeds[:, uses > 0].T.tocsr(), grams[:words][:, uses > 0]

    def predicted(part: Matrix) -> Matrix:
        def apply(flat: np.ndarray) -> np.ndarray:
            table = flat.reshape(part.shape)
            return (common @ (transposed @ table) + kernel @ table).ravel()

        solved, _ = cg(LinearOperator((part.size,) * 2, apply, dtype=np.float32), part.ravel(), rtol=_TOLERANCE)
        return from_grams @ (to_grams @ solved.reshape(part.shape))

    parts = (wanted[:, start : start + _AT_ONCE] for start in range(0, wanted.shape[1], _AT_ONCE))
    return np.hstack(side_by_side([partial(predicted, part) for part in parts]))
