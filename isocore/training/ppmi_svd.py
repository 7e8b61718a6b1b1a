"""Hyperwords-SVD (Levy et al., 2015): the truncated SVD of positive pointwise mutual information."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field

from isocore.core.errors import InputError
from isocore.core.normalize import unit
from isocore.core.progress import part
from isocore.core.space import Space
from isocore.training.algorithm import Algorithm, Run, Snapshot, TrainSettings
from isocore.training.cooccurrence import count_cooccurrences
from isocore.training.loss import COUNT_MODEL_NEGATIVES, held_out_examples, noise_distribution

if TYPE_CHECKING:
    from scipy.sparse import coo_array, csr_array


class PpmiSvdSettings(TrainSettings):
    window: int = Field(2, ge=1, le=100, description="Context words on each side.")
    smoothing: float = Field(0.75, ge=0, le=1, description="Contexts count as their frequency to this power.")
    exponent: float = Field(0.5, ge=0, le=1, description="Directions are weighted by singular value to this power.")


def ppmi(table: "coo_array", smoothing: float) -> "csr_array":
    """Return ``max(0, ln P(c | w) / P(c))``, with ``P(c)`` from the smoothed context counts."""
    words, contexts = table.sum(axis=1), noise_distribution(table.sum(axis=0), smoothing)
    information = table.copy()
    information.data = np.maximum(np.log(table.data / (words[table.row] * contexts[table.col])), 0)
    information.eliminate_zeros()
    return information.tocsr()


def _train(run: Run, settings: PpmiSvdSettings) -> Iterator[Snapshot]:
    from scipy.sparse.linalg import svds

    corpus = run.corpus
    if settings.dim >= len(corpus.words):
        raise InputError(f"PPMI-SVD needs fewer dimensions ({settings.dim}) than words ({len(corpus.words)}).")
    matrix = ppmi(count_cooccurrences(corpus, settings.window, part(run.progress, 0, 0.5)), settings.smoothing)
    if not matrix.nnz:
        raise InputError("No two words occur together more often than by chance, so there is nothing to learn.")
    run.progress(0.5, "Factorising the table")
    left, values, right = svds(matrix.astype(np.float32), settings.dim, rng=np.random.default_rng(run.seed))
    held_out = held_out_examples(
        corpus, window=settings.window, negatives=COUNT_MODEL_NEGATIVES, exponent=settings.smoothing
    )
    ones = np.ones((len(left), 1))
    loss = held_out.loss(np.hstack([left * values, ones]), np.hstack([right.T, -np.log(COUNT_MODEL_NEGATIVES) * ones]))
    vectors = unit(np.ascontiguousarray((left * values**settings.exponent)[:, np.argsort(-values)]))
    yield Snapshot(corpus.tokens, Space(corpus.words, vectors), loss)


PPMI_SVD = Algorithm(
    title="Hyperwords-SVD",
    summary="Factorises the table of positive pointwise mutual information in one step, so it has no snapshots.",
    model=PpmiSvdSettings,
    presets={
        "quick": {"dim": 50},
        "small": {"dim": 200, "window": 5, "min_count": 3},
        "hartmann": {"dim": 300, "window": 2, "min_count": 100, "smoothing": 1.0, "exponent": 0.5},
    },
    engines={"scipy": _train},
    counts_pairs=True,
)
