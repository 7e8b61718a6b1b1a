"""Hyperwords-SGNS (Levy et al., 2015): negative sampling on pairs drawn from the co-occurrence table."""

from collections.abc import Callable
from functools import partial

import numpy as np
from pydantic import Field

from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.normalize import unit
from isocore.core.space import Space
from isocore.training.algorithm import QUICK, SMALL_CORPUS, Algorithm, EpochSettings, Run, Snapshot
from isocore.training.cooccurrence import count_cooccurrences
from isocore.training.loop import count_and_learn, decayed_rate
from isocore.training.loss import held_out_examples, noise_distribution

_COUNTING_SHARE = 0.05


class HyperwordsSgnsSettings(EpochSettings):
    window: int = Field(2, ge=1, le=100, description="Context words on each side.")
    rate: float = Field(0.025, gt=0, description="The learning rate at the start.")
    negatives: int = Field(5, ge=1, le=100, description="Random words set against each true one.")
    smoothing: float = Field(1.0, ge=0, le=1, description="Random words are drawn by their count to this power.")


class HyperwordsLearner:
    """Unlike word2vec it has a fixed window, thins out nothing, meets pairs in no order, and gives unit vectors."""

    def __init__(self, run: Run, settings: HyperwordsSgnsSettings) -> None:
        self.run, self.settings = run, settings
        self.table = count_cooccurrences(run.corpus, settings.window, run.progress)
        self.pairs = np.cumsum(self.table.data)
        self.noise = np.cumsum(noise_distribution(run.corpus.counts, settings.smoothing))
        shape = len(run.corpus.words), settings.dim
        self.inputs = (np.random.default_rng(run.seed).random(shape, dtype=np.float32) - 0.5) / settings.dim
        self.outputs = np.zeros_like(self.inputs)
        self.held_out = held_out_examples(
            run.corpus, window=settings.window, negatives=settings.negatives, exponent=settings.smoothing
        )

    def batch(self, start: int, stop: int) -> Callable[[], object]:
        from isocore.training.steps import negative_sampling_steps

        def work() -> None:
            random = np.random.default_rng([self.run.seed, start])
            count = round((stop - start) * self.pairs[-1] / self.run.corpus.tokens)
            drawn = _draw(self.pairs, count, random)
            noise = _draw(self.noise, count * self.settings.negatives, random).reshape(count, self.settings.negatives)
            contexts = np.column_stack([self.table.col[drawn], noise])
            rate = decayed_rate(self.settings, self.run, start)
            negative_sampling_steps(self.inputs, self.outputs, self.table.row[drawn], contexts, rate)

        return work

    def weights(self) -> Matrix:
        return self.outputs

    def snapshot(self, tokens: int) -> Snapshot:
        space = Space(self.run.corpus.words, unit(self.inputs))
        return Snapshot(
            tokens, space, self.held_out.loss(self.inputs, self.outputs), untrained=self.held_out.untrained_loss
        )


def _draw(cumulative: Values, count: int, random: np.random.Generator) -> Rows:
    """Draw by weight. Searching for sorted numbers and shuffling after is several times faster."""
    return random.permutation(np.searchsorted(cumulative, np.sort(random.random(count)) * cumulative[-1]))


HYPERWORDS_SGNS = Algorithm(
    title="Hyperwords-SGNS",
    summary="Skip-gram's objective on the co-occurrence table instead of on running text.",
    model=HyperwordsSgnsSettings,
    presets={
        "quick": QUICK,
        "small": SMALL_CORPUS,
        "hartmann": {"dim": 300, "window": 2, "min_count": 100, "smoothing": 1.0},
    },
    engines={"numba": partial(count_and_learn, HyperwordsLearner, _COUNTING_SHARE)},
    pausable=("numba",),
    token_seconds=lambda window: 7e-6 * (window + 1) / 6,
    counts_pairs=True,
)
