"""fastText's own steps, in less time: a word's n-grams are summed and updated once for its whole window."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from isocore.core.arrays import Matrix
from isocore.training.algorithm import Run
from isocore.training.loss import keep_chances, noise_distribution
from isocore.training.word2vec import Word2VecSettings

_NOISE_SLOTS = 32  # for each word, on average


class SubwordSteps:
    """Makes a batch's random draws. gensim's model holds the weights and the hashes, and numba takes the steps."""

    def __init__(self, model: Any, run: Run, settings: Word2VecSettings) -> None:
        self.model, self.corpus, self.settings = model, run.corpus, settings
        self.random = np.random.default_rng(run.seed)
        self.kept = keep_chances(run.corpus.counts, settings.subsample)
        shares = np.cumsum(noise_distribution(run.corpus.counts, settings.smoothing))
        self.noise = np.searchsorted(shares, np.linspace(0, shares[-1], _NOISE_SLOTS * len(shares))).astype(np.int32)
        self.weights = tuple(
            _widened(matrix) for matrix in (model.wv.vectors_vocab, model.wv.vectors_ngrams, model.syn1neg)
        )
        model.wv.vectors_vocab, model.wv.vectors_ngrams, model.syn1neg = (
            matrix[:, : settings.dim] for matrix in self.weights
        )
        self.ngrams = np.concatenate(model.wv.buckets_word), np.cumsum([0, *map(len, model.wv.buckets_word)])

    def __call__(self, sentences: list[list[str]], rate: float) -> Callable[[], object]:
        from isocore.training.steps import subword_steps

        words, sentence = self.corpus.encode(sentences)
        kept = self.random.random(len(words)) < self.kept[words]
        words, sentence = words[kept], sentence[kept]
        places, reach = np.arange(len(words)), self.random.integers(1, self.settings.window + 1, len(words))
        starts = np.maximum(places - reach, np.searchsorted(sentence, sentence))
        stops = np.minimum(places + reach + 1, np.searchsorted(sentence, sentence, side="right"))
        predictions = np.sum(stops - starts - 1) if self.model.sg else len(words)
        noise = self.noise[self.random.integers(len(self.noise), size=(predictions, self.settings.negatives))]
        return partial(subword_steps, self.weights, self.ngrams, words, (starts, stops), noise, not self.model.sg, rate)


def _widened(weights: Matrix) -> Matrix:
    """Add columns of zeros, which stay zeros. A compiled loop takes 32 numbers at a time, and any rest one by one."""
    return np.pad(weights, [(0, 0), (0, -weights.shape[1] % 32)])
