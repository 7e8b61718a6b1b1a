"""Evidence from the map between the two spaces: CSLS of ``x Wx`` and ``y Wy``, for two ways of fitting the ``W``."""

import numpy as np

from isocore.alignment.supervised.vecmap import vecmap, whitening
from isocore.core.arrays import Matrix, Rows
from isocore.core.kernel.svd import svd
from isocore.core.lexicon import Pairs
from isocore.core.normalize import unit
from isocore.drafting.evidence.base import Csls, EvidenceKind, Features
from isocore.drafting.languages import Languages

_RIDGE = 0.2


class MapEvidence(EvidenceKind):
    title = "Map"
    summary = "The two words are used alike: VecMap, fitted on the seeds, puts their vectors close together."

    @classmethod
    def applies(cls, languages: Languages) -> bool:
        return languages.both_embedded

    def learn(self, seeds: Pairs) -> None:
        source, target, seeds = self.source.space.vectors, self.target.space.vectors, self.languages.with_vectors(seeds)
        fit, (left, right) = vecmap(source, target, seeds), _canonical(source[seeds.source], target[seeds.target])
        source, target = source[: self.source.size], target[: self.target.size]
        self.mapped = Csls("cosine", unit(source @ fit.source), unit(target @ fit.target), hubs=5_000, squared=True)
        self.canonical = Csls("canonical cosine", unit(source @ left), unit(target @ right), hubs=4_000)

    def propose(self, words: Rows) -> Rows:
        searched = self.target.searched
        return np.hstack([self.mapped.nearest(words, 40, searched), self.canonical.nearest(words, 10, searched)])

    def features(self, words: Rows, candidates: Rows) -> Features:
        unmapped = {"no vector": ~self.target.has_vector[candidates] & self.source.has_vector[words, None]}
        return self.mapped.features(words, candidates) | self.canonical.features(words, candidates) | unmapped


def _canonical(left: Matrix, right: Matrix) -> tuple[Matrix, Matrix]:
    """Return the maps onto the seeds' canonical directions, each weighed by its correlation (Hotelling, 1936).

    VecMap undoes its whitening, and this keeps it, so the two err on different words.
    """
    whiten_left, whiten_right = (whitening(rows.astype(np.float64), _RIDGE)[0] for rows in (left, right))
    u, agreement, vt = svd(whiten_left @ (left.T @ right) @ whiten_right)
    return (whiten_left @ u * agreement).astype(np.float32), (whiten_right @ vt.T * agreement).astype(np.float32)
