"""Our seeds and test as files for a peer, which would not drop repeats and leakage or ignore case as we do."""

from pathlib import Path

from benchmarks.data import Data
from isocore import Lexicon, Space
from isocore.core.lexicon import Pairs
from isocore.evaluation.bli.protocol import Fold, from_train_and_test


def cleaned(source: Space, target: Space, train: Lexicon, data: Data) -> tuple[Fold, Path, Path]:
    fold = from_train_and_test(source, target, train, data.lexicons("es")[1]).folds[0]

    def written(name: str, pairs: Pairs) -> Path:
        lines = (f"{source.words[a]} {target.words[b]}\n" for a, b in zip(pairs.source, pairs.target, strict=True))
        (path := data.scratch / name).write_text("".join(lines), encoding="utf-8")
        return path

    return fold, written("train.txt", fold.train), written("test.txt", fold.test)
