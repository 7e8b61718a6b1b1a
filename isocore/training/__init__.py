"""Ways to train a space: a module and a table entry for each algorithm."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from isocore.core.display.numbers import show
from isocore.core.errors import InputError
from isocore.core.progress import Progress, silent
from isocore.core.settings import choose
from isocore.io.corpora import read_corpus
from isocore.text.tokens import tokenizer
from isocore.training.algorithm import Algorithm, Run, Snapshot, TrainSettings
from isocore.training.corpus import Corpus, orthography_in, prepare
from isocore.training.fasttext import FASTTEXT
from isocore.training.glove import GLOVE
from isocore.training.hyperwords_sgns import HYPERWORDS_SGNS
from isocore.training.ppmi_svd import PPMI_SVD
from isocore.training.subword_svd import SUBWORD_SVD
from isocore.training.word2vec import CBOW, SGNS

ALGORITHMS: dict[str, Algorithm[Any]] = {
    "subword-svd": SUBWORD_SVD,
    "fasttext": FASTTEXT,
    "sgns": SGNS,
    "cbow": CBOW,
    "glove": GLOVE,
    "ppmi-svd": PPMI_SVD,
    "hyperwords-sgns": HYPERWORDS_SGNS,
}

Half = Literal["a", "b"]

_FAR_ABOVE = 1.25


@dataclass(frozen=True)
class Trainer:
    """An algorithm with its settings and the engine that will run it."""

    algorithm: str
    engine: str
    settings: TrainSettings
    seed: int

    @classmethod
    def choose(
        cls, algorithm: str, settings: TrainSettings, *, engine: str | None, snapshots: bool, seed: int
    ) -> "Trainer":
        entry = ALGORITHMS[algorithm]
        if engine is not None:
            choose(entry.engines, engine, f"{entry.title} engine")
        able = entry.pausable if snapshots else tuple(entry.engines)
        if not able:
            raise InputError(f"{entry.title} is computed in one step, so it has no run to take snapshots of.")
        if engine is not None and engine not in able:
            raise InputError(f"The {engine} engine cannot pause for snapshots. Use `engine='{able[0]}'`.")
        return cls(algorithm, engine or able[0], settings, seed)

    def read(
        self,
        path: Path,
        scratch: Path,
        *,
        encoding: str = "utf-8",
        size: int | None = None,
        half: Half | None = None,
        progress: Progress = silent,
    ) -> Corpus:
        """Prepare a corpus: all of it or one ``half``, and of that all or a random sample of ``size`` tokens."""
        orthography = orthography_in(path, encoding, self.settings.tokenizer, self.settings.letters)
        split = tokenizer(self.settings.tokenizer, orthography)
        passages = read_corpus(path, encoding=encoding, lemmas=self.settings.lemmas, progress=progress)
        sentences = (sentence for passage in passages for sentence in split(passage.text))
        corpus = prepare(
            sentences if half is None else _every_other(sentences, half),
            scratch,
            name=path.name,
            min_count=self.settings.min_count,
            shuffle_seed=self.seed if self.settings.shuffle or size is not None else None,
            size=size,
            hold_out=ALGORITHMS[self.algorithm].has_loss,
        )
        corpus = corpus.lemmatized(self.settings.lemmatizer, self.settings.min_count)
        return replace(corpus, notes=tuple(orthography.notes()))

    def describe(self) -> dict[str, Any]:
        return {"algorithm": self.algorithm, "engine": self.engine, **self.settings.model_dump(), "seed": self.seed}

    def total_tokens(self, corpus: Corpus) -> int:
        return corpus.tokens * getattr(self.settings, "epochs", 1)

    def train(self, corpus: Corpus, stops: Iterable[int] = (), progress: Progress = silent) -> Iterator[Snapshot]:
        """Yield a snapshot at each stop that comes before the end, and then the finished model."""
        early = tuple(sorted({stop for stop in stops if stop < self.total_tokens(corpus)}))
        engine = ALGORITHMS[self.algorithm].engines[self.engine]
        return map(_with_warning, engine(Run(corpus, early, self.seed, progress), self.settings))


def _with_warning(snapshot: Snapshot) -> Snapshot:
    """Add a note to a snapshot's space if its loss is far above that of an untrained model."""
    name, value = ("held-out loss", snapshot.loss) if snapshot.objective is None else ("objective", snapshot.objective)
    if value is None or snapshot.untrained is None or value <= _FAR_ABOVE * snapshot.untrained:
        return snapshot
    note = (
        f"Training went wrong: the {name} is {show(value)}, and an untrained model has {show(snapshot.untrained)}. "
        "Lower the rate or, for a tiny corpus, the epochs."
    )
    return replace(snapshot, space=replace(snapshot.space, notes=(note,)))


def _every_other(sentences: Iterable[list[str]], half: Half) -> Iterator[list[str]]:
    return islice(sentences, "ab".index(half), None, 2)
