"""GloVe (Pennington et al., 2014): vectors whose inner products fit the logarithm of co-occurrence counts."""

from collections.abc import Callable
from functools import partial

import numpy as np
from pydantic import Field

from isocore.core.arrays import Matrix
from isocore.core.space import Space
from isocore.training.algorithm import QUICK, SMALL_CORPUS, VULIC, Algorithm, EpochSettings, Run, Snapshot
from isocore.training.cooccurrence import count_cooccurrences
from isocore.training.loop import count_and_learn
from isocore.training.loss import COUNT_MODEL_NEGATIVES, held_out_examples

_WEIGHT_EXPONENT = 0.75
_COUNTING_SHARE = 0.15


class GloveSettings(EpochSettings):
    window: int = Field(10, ge=1, le=100, description="Context words on each side.")
    epochs: int = Field(15, ge=1, le=10_000, description="Passes over the co-occurrence table.")
    x_max: float = Field(10, gt=0, description="Counts from here on get full weight.")


class GloveLearner:
    """A word's vector is the sum of its word and context vectors. An epoch stands for the corpus's tokens."""

    def __init__(self, run: Run, settings: GloveSettings) -> None:
        self.corpus, self.rate = run.corpus, settings.rate
        words = len(run.corpus.words)
        random = np.random.default_rng(run.seed)
        table = count_cooccurrences(run.corpus, settings.window, run.progress, harmonic=True)
        order = random.permutation(table.nnz)
        counts = table.data.astype(np.float32)[order]
        self.cells = np.column_stack([table.row[order], words + table.col[order]])
        self.logs = np.log(counts)
        self.importance = np.minimum(counts / np.float32(settings.x_max), 1) ** np.float32(_WEIGHT_EXPONENT)
        self.parameters = (random.random((2 * words, settings.dim + 1), dtype=np.float32) - 0.5) / settings.dim
        self.squares = np.ones_like(self.parameters)
        self.log_totals = np.log(np.maximum(table.sum(axis=1), 1e-3))
        self.held_out = held_out_examples(
            run.corpus, window=settings.window, negatives=COUNT_MODEL_NEGATIVES, exponent=1
        )

    def batch(self, start: int, stop: int) -> Callable[[], object]:
        from isocore.training.steps import glove_steps

        first, last = (tokens * len(self.logs) // self.corpus.tokens for tokens in (start, stop))
        arrays = self.parameters, self.squares, self.cells, self.logs, self.importance
        return partial(glove_steps, *arrays, (first, last), self.rate)

    def weights(self) -> Matrix:
        return self.parameters

    def snapshot(self, tokens: int) -> Snapshot:
        from isocore.training.steps import glove_objective

        words, contexts = np.split(self.parameters, 2)
        # The model estimates ln X. Less the two words' totals that is PMI, the score the held-out loss takes.
        shift = np.logaddexp.reduce(self.log_totals) - np.log(COUNT_MODEL_NEGATIVES)
        ones = np.ones(len(words))
        inputs = np.column_stack([words[:, :-1], words[:, -1] - self.log_totals + shift, ones])
        outputs = np.column_stack([contexts[:, :-1], ones, contexts[:, -1] - self.log_totals])
        return Snapshot(
            tokens,
            Space(self.corpus.words, words[:, :-1] + contexts[:, :-1]),
            self.held_out.loss(inputs, outputs),
            glove_objective(self.parameters, self.cells, self.logs, self.importance),
            untrained=float(np.mean(self.importance * self.logs**2) / 2),
        )


GLOVE = Algorithm(
    title="GloVe",
    summary="Fits the logarithms of a weighted co-occurrence table.",
    model=GloveSettings,
    presets={
        "quick": QUICK | {"epochs": 15},
        "small": SMALL_CORPUS | {"epochs": 50},
        "vulic": VULIC,
        "hartmann": {"dim": 300, "window": 15, "x_max": 10},
    },
    engines={"numba": partial(count_and_learn, GloveLearner, _COUNTING_SHARE)},
    pausable=("numba",),
    token_seconds=lambda window: 0.5e-6 * (window + 1) / 6,
    counts_pairs=True,
)
