"""The cells of an algorithm study: two variants' geometry, and one alignment of them by one method."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from isocore.alignment import METHODS
from isocore.core.alignment import Trace
from isocore.core.display.plurals import counted
from isocore.core.errors import InputError
from isocore.core.kernel.similarity import Retrieval
from isocore.core.lexicon import Pairs
from isocore.core.space import Space
from isocore.evaluation.bli.experiment import Experiment
from isocore.evaluation.bli.protocol import Fold, Protocol
from isocore.evaluation.bli.ranking import Policy
from isocore.evaluation.bli.scores import THIN_BIN
from isocore.evaluation.loss_landscape import BestByCriterion, loss_path
from isocore.measures.geometry import centroid_cosine, geometry
from isocore.measures.measure import Cloud
from isocore.studies.engine.fixed_test import Dictionaries, FixedTest
from isocore.studies.engine.runs import StudyRun
from isocore.studies.engine.study import CellFolders, Row

PATH_PREFIX = "path_"


@dataclass(frozen=True)
class VariantPair:
    """The two runs that are aligned, with what the table says about them."""

    runs: tuple[StudyRun, StudyRun]
    columns: Row
    max_words: int

    def __str__(self) -> str:
        return " and ".join(run.label for run in self.runs)

    def spaces(self, folders: CellFolders) -> tuple[Space, Space]:
        return self.runs[0].final(folders).head(self.max_words), self.runs[1].final(folders).head(self.max_words)

    def rows(self, folders: CellFolders, values: list[Row], **conditions: Any) -> list[Row]:
        source, target = (run.items(folders)[-1] for run in self.runs)
        about = {"tokens": target.details.get("corpus_tokens"), "source": source.name, "target": target.name}
        blank = dict.fromkeys(("normalize", "method", "seed", "step", "measure", "value", "count"))
        return [about | self.columns | blank | conditions | row for row in values]


@dataclass(frozen=True)
class WordTest:
    """Each word is its own translation. All pairs use the same words: those that all of the study's spaces have."""

    runs: tuple[StudyRun, ...]
    seed_words: int
    test_words: int
    retrieval: Retrieval

    def fold(self, folders: CellFolders, pair: VariantPair) -> Fold:
        vocabularies = [run.final(folders).words[: pair.max_words] for run in self.runs]
        shared = set.intersection(*map(set, vocabularies))
        words = [word for word in vocabularies[0] if word in shared][: self.seed_words + self.test_words]
        seeds = len(words) * self.seed_words // (self.seed_words + self.test_words)
        if len(words) - seeds < THIN_BIN or not seeds:
            raise InputError(
                f"The study's spaces share only {counted(len(words), 'word')}, too few for seeds and a test."
            )
        source, target = pair.spaces(folders)
        pairs = Pairs.of((source.row_of(word), target.row_of(word)) for word in words)
        return Fold(pairs[:seeds], pairs[seeds:])


@dataclass(frozen=True)
class LexiconTest:
    """Between two languages: the lexicons' pairs that a pair of spaces has."""

    dictionaries: Dictionaries
    retrieval: Retrieval

    def fold(self, folders: CellFolders, pair: VariantPair) -> Fold:
        fixed = FixedTest.of(*pair.spaces(folders), self.dictionaries)
        return Fold(fixed.seeds, fixed.test, fixed.any_case)


@dataclass(frozen=True)
class Trial:
    """One alignment of a pair: its method, settings and seed."""

    method: str
    settings: dict[str, Any]
    seed: int
    with_path: bool


def describe(folders: CellFolders, pair: VariantPair) -> list[Row]:
    """Measure the vectors as they were trained (section 2.3). ``step`` is the last rank of a band of words."""
    source, target = (geometry(Cloud.of_all(space.vectors)) for space in pair.spaces(folders))
    rows: list[Row] = [{"measure": "centroid_cosine", "value": centroid_cosine(source.centroid, target.centroid)}]
    rows += [{"measure": name, "value": target.scores()[name]} for name in ("mean_inner_product", "mean_cosine")]
    bands = target.by_frequency()
    for rank, band in zip(np.cumsum([len(band) for band in bands]).tolist(), bands, strict=True):
        rows.append({"measure": "mean_inner_product", "step": rank, "value": float(band.mean()), "count": len(band)})
    return pair.rows(folders, rows)


def run_trial(folders: CellFolders, pair: VariantPair, trial: Trial, test: WordTest | LexiconTest) -> list[Row]:
    spaces, fold, method = pair.spaces(folders), test.fold(folders, pair), METHODS[trial.method]
    seeds = fold.train if method.needs == "seed pairs" else Pairs.of([])
    best = BestByCriterion()
    protocol, settings = Protocol(seeds, (fold,), 1.0, 0, {}, ()), method.configure(None, trial.settings)
    experiment = Experiment(*spaces, protocol, trial.method, settings, Policy(retrieval=test.retrieval), trial.seed)
    result = experiment.result(observe=best if method.scored_on_the_way else None)
    rows: list[Row] = [
        {"measure": name, "value": result.scores[name].value, "count": result.queries} for name in ("p_at_1", "p_at_10")
    ]
    if trust := result.alignment.trust:
        rows.append({"measure": "trusted", "value": float(trust.trusted)})
        rows += [{"measure": item.name, "value": item.value} for item in trust.evidence]
    rows += _steps(result.alignment.trace)
    if trial.with_path and best.alignment and spaces[0].dimension == spaces[1].dimension:
        rows += _steps(loss_path(*spaces, best.alignment, fold), PATH_PREFIX)
    return pair.rows(folders, rows, normalize=trial.settings["normalize"], method=trial.method, seed=trial.seed)


def _steps(trace: Trace, prefix: str = "") -> Iterator[Row]:
    for name, values in trace.items():
        for step, value in zip(trace["step"], values, strict=True) if name != "step" else ():
            yield {"measure": prefix + name, "step": step, "value": round(value, 4)}
