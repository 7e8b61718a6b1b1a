"""Each algorithm, with its default settings, on two halves of the English novels: do the two spaces align?"""

from collections.abc import Iterator
from pathlib import Path

import isocore
from benchmarks.figure import Figure
from isocore.studies.study import Inputs, Site
from isocore.studies.supply import Side, Training, gather, supply_for
from isocore.training import ALGORITHMS, Half

SEED_WORDS, TEST_WORDS = slice(0, 2_000), slice(2_000, 3_500)


def supervised_score(source: isocore.Space, target: isocore.Space) -> float:
    train, test = ([(word, word) for word in source.words[ranks]] for ranks in (SEED_WORDS, TEST_WORDS))
    return isocore.align(source, target, train=train, test=test, retrieval="csls").p_at_1 or 0.0


def trained_half(data: Path, scratch: Path, algorithm: str, half: Half) -> isocore.Space:
    """Train as a study does, so that the workspace's cache spares a second run."""
    workspace = isocore.Workspace()
    side = Side(corpus="corpora/novels.en.txt.xz", half=half)
    training = Training(algorithm=algorithm, settings={"tokenizer": "as-is"})
    supply = supply_for(f"{algorithm}-{half}", side, training, Inputs(data, workspace, "utf-8"), "ab".index(half))
    site = Site(scratch, workspace.root / "cache" / "training")
    gather(site, supply)
    return supply.final(site)


def run(data: Path, scratch: Path) -> Iterator[Figure]:
    for algorithm in reversed(ALGORITHMS):
        score = supervised_score(
            trained_half(data, scratch, algorithm, "a"), trained_half(data, scratch, algorithm, "b")
        )
        yield Figure(f"{algorithm}: P@1 between the halves", score, at_least=0.7)
