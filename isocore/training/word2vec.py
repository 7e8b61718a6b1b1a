"""Skip-gram with negative sampling and CBOW (Mikolov et al., 2013), by gensim."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from pydantic import Field

from isocore.core.arrays import Matrix, Values
from isocore.core.space import Space
from isocore.training.algorithm import QUICK, SMALL_CORPUS, VULIC, Algorithm, EpochSettings, Run, Snapshot
from isocore.training.corpus import Corpus
from isocore.training.loop import decayed_rate, learn
from isocore.training.loss import HeldOutText, held_out_examples

TrainBatch = Callable[[list[list[str]], float], Callable[[], object]]
"""Returns the work of learning from sentences at a rate, which another thread does."""


class Word2VecSettings(EpochSettings):
    negatives: int = Field(5, ge=1, le=100, description="Random words set against each true one.")
    subsample: float = Field(1e-4, ge=0, lt=1, description="Words more frequent than this share are thinned out.")
    smoothing: float = Field(0.75, ge=0, le=1, description="Random words are drawn by their count to this power.")

    def for_gensim(self, seed: int) -> dict[str, Any]:
        return {
            "vector_size": self.dim,
            "window": self.window,
            "min_count": 1,
            "negative": self.negatives,
            "sample": self.subsample,
            "ns_exponent": self.smoothing,
            "sorted_vocab": 0,  # it is sorted already, and gensim would reverse the ties
            "seed": seed,
        }

    def examples(self, corpus: Corpus, *, cbow: bool) -> HeldOutText:
        return held_out_examples(
            corpus,
            window=self.window,
            negatives=self.negatives,
            exponent=self.smoothing,
            subsample=self.subsample,
            cbow=cbow,
        )


@dataclass
class GensimLearner:
    """Feeds a gensim model batch by batch, with the rate that the whole run has at that point.

    gensim's ``train`` can only run to its end, so this calls the compiled routine beneath it.
    """

    model: Any
    train_batch: TrainBatch
    vectors: Callable[[], Matrix]
    run: Run
    settings: Word2VecSettings
    input_rows: Values | None = None
    """How many input rows make up each word's vector."""

    def __post_init__(self) -> None:
        self._held_out = self.settings.examples(self.run.corpus, cbow=not self.model.sg)
        self._sentences = (sentence for _ in range(self.settings.epochs) for sentence in self.run.corpus.sentences())
        self._rest: list[str] = []

    def batch(self, start: int, stop: int) -> Callable[[], object]:
        sentences, missing = [], stop - start
        while missing:
            sentence = self._rest or next(self._sentences)
            sentences.append(sentence[:missing])
            self._rest = sentence[missing:]
            missing -= len(sentences[-1])
        return self.train_batch(sentences, decayed_rate(self.settings, self.run, start))

    def weights(self) -> Matrix:
        return self.model.syn1neg

    def snapshot(self, tokens: int) -> Snapshot:
        vectors = self.vectors()
        loss = self._held_out.loss(vectors, self.model.syn1neg, self.input_rows)
        return Snapshot(tokens, Space(self.run.corpus.words, vectors), loss, untrained=self._held_out.untrained_loss)


def give_vocabulary(model: Any, corpus: Corpus) -> None:
    model.build_vocab_from_freq(dict(zip(corpus.words, corpus.counts.tolist(), strict=True)))


def _train(run: Run, settings: Word2VecSettings, *, cbow: bool) -> Iterator[Snapshot]:
    from gensim.models import Word2Vec
    from gensim.models.word2vec_inner import train_batch_cbow, train_batch_sg

    model = Word2Vec(sg=int(not cbow), **settings.for_gensim(run.seed))
    give_vocabulary(model, run.corpus)

    def train_batch(sentences: list[list[str]], rate: float) -> Callable[[], object]:
        work, hidden = np.zeros((2, settings.dim), dtype=np.float32)
        if cbow:
            return partial(train_batch_cbow, model, sentences, rate, work, hidden, False)
        return partial(train_batch_sg, model, sentences, rate, work, False)

    return learn(GensimLearner(model, train_batch, model.wv.vectors.copy, run, settings), run, settings)


QUICK_PREDICTIVE = QUICK | {"subsample": 1e-3}
SMALL_CORPUS_PREDICTIVE = SMALL_CORPUS | {"subsample": 1e-3}
VULIC_PREDICTIVE = VULIC | {"rate": 0.025, "negatives": 15}

SGNS = Algorithm(
    title="SGNS",
    summary="word2vec's skip-gram: a word predicts each of its neighbours.",
    model=Word2VecSettings,
    presets={"quick": QUICK_PREDICTIVE, "small": SMALL_CORPUS_PREDICTIVE, "vulic": VULIC_PREDICTIVE},
    engines={"gensim": partial(_train, cbow=False)},
    pausable=("gensim",),
    token_seconds=lambda window: 2.2e-6 * (window + 1) / 6,
)

CBOW = Algorithm(
    title="CBOW",
    summary="word2vec's continuous bag of words: the neighbours' mean predicts the word.",
    model=Word2VecSettings,
    presets={**SGNS.presets, "hartmann": {"dim": 300, "window": 8, "negatives": 25, "subsample": 1e-4}},
    engines={"gensim": partial(_train, cbow=True)},
    pausable=("gensim",),
    token_seconds=lambda window: 0.8e-6,
)
