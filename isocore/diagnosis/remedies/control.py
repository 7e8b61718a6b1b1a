"""The matched control: what a language that aligns well scores with as little text and as few seeds."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from isocore.alignment.method import MethodSettings
from isocore.core.arrays import DataFrame
from isocore.core.display.plurals import counted
from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.normalize import DEFAULT_NORMALIZATION
from isocore.core.progress import Progress, part
from isocore.core.space import Space
from isocore.diagnosis.health import direction_share
from isocore.evaluation.bli.experiment import Experiment
from isocore.evaluation.bli.protocol import from_one_lexicon
from isocore.evaluation.bli.scores import THIN_BIN
from isocore.io.assets import ASSETS
from isocore.io.temporary import scratch_folder
from isocore.studies.engine.fixed_test import ALL_WORDS
from isocore.studies.tables.result import StudyResult
from isocore.training import Trainer
from isocore.training.fasttext import FASTTEXT
from isocore.workspace import entries
from isocore.workspace.snapshots import snapshots_in

GRID_STUDY = "es-grid"
DURATION_STUDY = "es-duration"


@dataclass(frozen=True)
class Control:
    language: str
    tokens: int
    seed_pairs: int
    precision: float
    """P@1 by Procrustes and cosine, on the test words that its space has, as a pair's own score is."""
    origin: str
    curve: tuple[tuple[int, float], ...] = ()
    """The same at other corpus sizes."""


@dataclass(frozen=True)
class RecordedSnapshot:
    """A snapshot of the recorded Spanish run."""

    share_trained: float
    precision: float
    final_precision: float


def recorded_control(tokens: int, seed_pairs: int) -> Control:
    """Read Spanish's score off the recorded grid, between its points in log tokens and log seed pairs.

    Outside the grid the nearest edge is taken, and the result's ``tokens`` say so.
    """
    grid = _scores(GRID_STUDY)
    curve = tuple(
        (int(size), float(np.interp(np.log(seed_pairs), np.log(np.maximum(rows["usable_seeds"], 1)), rows["p_at_1"])))
        for size, rows in grid.groupby("tokens")
    )
    sizes, scores = np.array(curve).T
    reached = int(np.clip(tokens, sizes[0], sizes[-1]))
    precision = float(np.interp(np.log(reached), np.log(sizes), scores))
    return Control("Spanish", reached, seed_pairs, precision, f"the recorded study {GRID_STUDY}", curve)


def trained_control(
    source: Space,
    corpus: Path,
    lexicon: Lexicon,
    tokens: int,
    seed_pairs: int,
    *,
    name: str,
    encoding: str,
    progress: Progress,
) -> Control:
    """Train fastText as the grid does on a sample of the user's own control language, and align ``source`` with it."""
    trainer = Trainer.choose("fasttext", FASTTEXT.configure(), engine="gensim", snapshots=False, seed=0)
    with scratch_folder() as scratch:
        sample = trainer.read(corpus, scratch, encoding=encoding, size=tokens, progress=part(progress, 0, 0.1))
        *_, finished = trainer.train(sample, (), part(progress, 0.1, 1))
    space, source = replace(finished.space, name=name), source.without_zero_rows()
    protocol = from_one_lexicon(source, space, lexicon, 0).limited(seed_pairs)
    result = Experiment(source, space, protocol, "procrustes", MethodSettings()).result()
    if result.queries < THIN_BIN:
        raise InputError(
            f"The control has only {counted(result.queries, 'test word')} in {lexicon.name}. A score needs {THIN_BIN}."
        )
    seeds = len(protocol.folds[0].train)
    return Control(name, sample.tokens, seeds, result.scores["p_at_1"].value, "fastText, trained just now")


def most_similar_snapshot(share_of_directions: float) -> RecordedSnapshot:
    """Return the recorded snapshot that uses about as many of its directions, and what it went on to score."""
    snapshots = _recorded_snapshots()
    return snapshots[min(snapshots, key=lambda share: abs(share - share_of_directions))]


@cache
def _recorded_snapshots() -> dict[float, RecordedSnapshot]:
    """Return the recorded run's snapshots by the share of their directions that they use."""
    scores = _scores(DURATION_STUDY)
    scores = scores[(scores["method"] == "vecmap") & (scores["seed_pairs"] == scores["seed_pairs"].max())]
    precision = dict(zip(scores["target"], scores["p_at_1"], strict=True))
    run = [item for item in snapshots_in(ASSETS / "studies" / DURATION_STUDY) if item.name in precision]
    return {
        direction_share(entries.open_space(item).vectors): RecordedSnapshot(
            item.details["tokens"] / run[-1].details["tokens"], precision[item.name], precision[run[-1].name]
        )
        for item in run
    }


@cache
def _scores(name: str) -> DataFrame:
    """Return a recorded study's first run, a row for each point, method and number of seed pairs."""
    table = StudyResult(ASSETS / "studies" / name, {}).table
    table = table[(table["bin"] == ALL_WORDS) & (table["seed"] == 0) & (table["normalize"] == DEFAULT_NORMALIZATION)]
    return table.pivot_table("value", ["tokens", "target", "method", "seed_pairs"], "measure").reset_index()
