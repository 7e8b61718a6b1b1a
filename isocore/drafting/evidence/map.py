"""Evidence from the map between the two spaces."""

import numpy as np

from isocore.alignment.supervised.vecmap import vecmap, whitening
from isocore.core.arrays import Matrix
from isocore.core.kernel.svd import svd
from isocore.core.lexicon import Pairs
from isocore.core.normalize import unit
from isocore.drafting.evidence.kind import EvidenceKind, Hubness, Judge, by_csls, together

_RIDGE = 0.2


class MapEvidence(EvidenceKind):
    title = "Map"
    summary = "The two words are used alike: VecMap, fitted on the seeds, puts their vectors close together."

    def judge(self, seeds: Pairs, hubness: Hubness) -> Judge:
        source, target, seeds = self.source.space.vectors, self.target.space.vectors, self.languages.with_vectors(seeds)
        fit, own = vecmap(source, target, seeds), target[: self.target.size]
        left, right = _canonical(source[seeds.source], target[seeds.target])
        return together(
            by_csls(unit(source @ fit.source), unit(own @ fit.target), "cosine", hubness, count=40, hub_words=5_000),
            by_csls(unit(source @ left), unit(own @ right), "canonical cosine", hubness, count=10, hub_words=4_000),
        )


def _canonical(left: Matrix, right: Matrix) -> tuple[Matrix, Matrix]:
    """Return the maps onto the seeds' canonical directions, each weighed by its correlation (Hotelling, 1936).

    VecMap undoes its whitening, and this keeps it, so the two err on different words.
    """
    whiten_left, whiten_right = (whitening(rows.astype(np.float64), _RIDGE)[0] for rows in (left, right))
    u, agreement, vt = svd(whiten_left @ (left.T @ right) @ whiten_right)
    return (whiten_left @ u * agreement).astype(np.float32), (whiten_right @ vt.T * agreement).astype(np.float32)
