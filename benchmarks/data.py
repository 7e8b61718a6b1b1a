"""What a benchmark is given: the data folder, a scratch folder, and the peers' checkouts."""

import lzma
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from tempfile import mkdtemp
from unittest.mock import patch

import isocore
from benchmarks.pairs import Pair
from isocore import Lexicon, Space
from isocore.io.assets import ASSETS
from isocore.studies import check_spec, read_spec
from isocore.studies.engine.runs import StudyRun, gather
from isocore.studies.engine.study import CellFolders, Inputs
from isocore.studies.hartmann.algorithms import AlgorithmsSpec, variant_run

GIVEN_ALGORITHMS = ("sgns", "cbow", "fasttext", "ppmi-svd")
WORDS = 10_000

LEXICONS = {
    "es": ("en-es/en-es.train.5000.muse.trans", "en-es/en-es.test.2000.muse.trans"),
    "ja": ("en-ja/en-ja.train.5000.wiki.trans", "en-ja/en-ja.test.2000.wiki.trans"),
}


@dataclass(frozen=True)
class Data:
    """The spaces of the data folder, and those trained from it as a study would, which the workspace caches."""

    folder: Path
    scratch: Path
    peers: dict[str, Path]
    peer_python: str
    quick: bool

    def unpacked(self, language: str) -> Path:
        if not (path := self.scratch / f"{language}.vec").exists():
            path.write_bytes(lzma.decompress((self.folder / "vectors" / f"{path.name}.xz").read_bytes()))
        return path

    def lexicon_files(self, language: str) -> list[Path]:
        return [self.folder / "lexicons" / name for name in LEXICONS[language]]

    def given(self, name: str) -> Space:
        return _read(self.folder / f"{name}.vec.xz")

    def lexicons(self, language: str) -> tuple[Lexicon, ...]:
        return tuple(isocore.read_lexicon(path) for path in self.lexicon_files(language))

    @contextmanager
    def empty_workspace(self) -> Iterator[None]:
        """Let nothing that an earlier fit has kept shorten this one."""
        with patch.dict(os.environ, ISOCORE_HOME=mkdtemp(dir=self.scratch)):
            yield

    @property
    def inputs(self) -> Inputs:
        return Inputs(self.folder, isocore.Workspace(), "utf-8")

    def trained(self, run: StudyRun) -> Space:
        folders = CellFolders(self.scratch, isocore.Workspace().root / "cache" / "training")
        if not run.items(folders):
            gather(folders, run)
        return run.final(folders)

    def recorded(self, name: str) -> Space:
        """Return the first 4,000 words of a space that a recorded study trained on the novels."""
        return isocore.Workspace().space(f"recorded/{name}")

    def given_pairs(self) -> Iterator[Pair]:
        for one, other in product(GIVEN_ALGORITHMS, repeat=2):
            yield Pair.hidden(
                f"{one} to {other}", self.given(f"algorithms/{one}.a"), self.given(f"algorithms/{other}.b")
            )

    def own_pairs(self) -> Iterator[Pair]:
        """Yield the five algorithms of the recorded Table 1, each against each."""
        spec = check_spec(read_spec(ASSETS / "studies" / "algorithms" / "spec.toml"))
        assert isinstance(spec, AlgorithmsSpec)
        for one, other in product(spec.variants, repeat=2):
            runs = variant_run(spec, one, "a", self.inputs), variant_run(spec, other, "b", self.inputs)
            source, target = (self.trained(run).head(WORDS) for run in runs)
            yield Pair.hidden(f"our {one.name} to {other.name}", source, target)


_read = cache(isocore.read_space)
