"""A text's nested random samples, and its words in random order, each as a space by Subword SVD."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, pairwise
from pathlib import Path

import numpy as np

from isocore.core.errors import InputError
from isocore.core.progress import Progress, silent
from isocore.core.space import Space, frozen
from isocore.training import Trainer
from isocore.training.algorithm import Snapshot
from isocore.training.corpus import Corpus
from isocore.training.subword_svd import SUBWORD_SVD, SubwordSvdSettings

ALGORITHM = "subword-svd"
LEAST_SAMPLE = 5_000

_MIXED_TOKENS = 1_000_000
_INSPECTED_TOKENS = 100_000
_ORDERED_FROM = 1.1


@dataclass(frozen=True, eq=False)
class TextSamples:
    trainer: Trainer
    corpus: Corpus
    path: Path
    encoding: str

    @classmethod
    def read(
        cls,
        path: Path,
        scratch: Path,
        encoding: str,
        tokenizer: str,
        seed: int,
        progress: Progress = silent,
        name: str = "",
    ) -> "TextSamples":
        settings = SUBWORD_SVD.configure(None, {"tokenizer": tokenizer})
        trainer = Trainer.choose(ALGORITHM, settings, engine=None, snapshots=False, seed=seed)
        corpus = replace(trainer.read(path, scratch, encoding=encoding, progress=progress), name=name or path.name)
        if corpus.tokens < 2 * LEAST_SAMPLE:
            raise InputError(
                f"{corpus.name} has {corpus.tokens:,} tokens. A learning curve needs {2 * LEAST_SAMPLE:,}."
            )
        return cls(trainer, corpus, path, encoding)

    @cached_property
    def vocabulary(self) -> Space:
        """The words that the whole text's space has, with no dimensions."""
        words = self.corpus.words[: SubwordSvdSettings().max_words]
        return Space(words, frozen(np.zeros((len(words), 0), np.float32)), self.corpus.name)

    def shares(self, halvings: int) -> list[float]:
        """Return a half of the text, a quarter and so on, the smallest first."""
        return [0.5**times for times in range(halvings, 0, -1) if self.corpus.tokens >= LEAST_SAMPLE * 2**times]

    def train(self, corpus: Corpus) -> Snapshot:
        trained = next(self.trainer.train(corpus))
        return replace(trained, space=replace(trained.space, name=corpus.name))

    def sample(self, share: float) -> Corpus:
        """Return about that share of the sentences. Each sample lies inside every larger one."""
        dice = random.Random(self.trainer.seed)
        return self._of(sentence for sentence in self.corpus.sentences() if dice.random() < share)

    def lemmatized(self, lemmatizer: str) -> Corpus:
        return self.corpus.lemmatized(lemmatizer, self.trainer.settings.min_count)

    def mixed(self) -> Corpus:
        """Return the same words dealt out to the sentences at random. Only their spelling and frequency are left."""
        return self._of(chain.from_iterable(map(self._mixed, self.corpus.chunks(_MIXED_TOKENS))))

    def has_word_order(self) -> bool:
        """Say whether pairs of neighbours recur more often than among the same words in random order."""
        sentences = next(self.corpus.chunks(_INSPECTED_TOKENS))
        return _recurring_pairs(sentences) > _ORDERED_FROM * _recurring_pairs(self._mixed(sentences))

    def _mixed(self, sentences: list[list[str]]) -> list[list[str]]:
        words = np.array(list(chain.from_iterable(sentences)), object)
        mixed = np.random.default_rng(self.trainer.seed).permutation(words).tolist()
        return [mixed[start:stop] for start, stop in pairwise(np.cumsum([0, *map(len, sentences)]).tolist())]

    def _of(self, sentences: Iterator[list[str]]) -> Corpus:
        return self.corpus.rewritten(sentences, self.trainer.settings.min_count)


def _recurring_pairs(sentences: list[list[str]]) -> int:
    pairs = [pair for sentence in sentences for pair in pairwise(sentence)]
    return len(pairs) - len(set(pairs))
