"""The cells in which two spaces of one language meet: their geometry, and one run of one method."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from isocore.alignment import METHODS
from isocore.core.alignment import Trace
from isocore.core.errors import InputError
from isocore.core.lexicon import Pairs
from isocore.core.similarity import Retrieval
from isocore.core.space import Space
from isocore.evaluation.experiment import Experiment
from isocore.evaluation.induction import Policy
from isocore.evaluation.landscape import Strongest, loss_path
from isocore.evaluation.protocol import Fold, Protocol
from isocore.evaluation.scores import THIN_BIN
from isocore.measures.geometry import centroid_cosine, geometry
from isocore.measures.measure import Cloud
from isocore.studies.study import Row, Site
from isocore.studies.supply import Supply

PATH_PREFIX = "path_"


@dataclass(frozen=True)
class Meeting:
    supplies: tuple[Supply, Supply]
    columns: Row
    max_words: int

    def __str__(self) -> str:
        return " and ".join(supply.label for supply in self.supplies)

    def spaces(self, site: Site) -> tuple[Space, Space]:
        return self.supplies[0].final(site).head(self.max_words), self.supplies[1].final(site).head(self.max_words)

    def rows(self, site: Site, values: list[Row], **conditions: Any) -> list[Row]:
        source, target = (supply.items(site)[-1] for supply in self.supplies)
        about = {"tokens": target.details.get("corpus_tokens"), "source": source.name, "target": target.name}
        blank = dict.fromkeys(("normalize", "method", "seed", "step", "measure", "value", "count"))
        return [about | self.columns | blank | conditions | row for row in values]


@dataclass(frozen=True)
class WordTest:
    """Each word is its own translation. All meetings use the same words: those that all of the study's spaces have."""

    supplies: tuple[Supply, ...]
    seed_words: int
    test_words: int
    retrieval: Retrieval

    def fold(self, site: Site, meeting: Meeting) -> Fold:
        vocabularies = [supply.final(site).words[: meeting.max_words] for supply in self.supplies]
        shared = set.intersection(*map(set, vocabularies))
        words = [word for word in vocabularies[0] if word in shared][: self.seed_words + self.test_words]
        seeds = len(words) * self.seed_words // (self.seed_words + self.test_words)
        if len(words) - seeds < THIN_BIN or not seeds:
            raise InputError(f"The study's spaces share only {len(words)} words, too few for seeds and a test.")
        source, target = meeting.spaces(site)
        pairs = Pairs.of((source.row_of(word), target.row_of(word)) for word in words)
        return Fold(pairs[:seeds], pairs[seeds:])


@dataclass(frozen=True)
class Trial:
    method: str
    settings: dict[str, Any]
    seed: int
    with_path: bool


def describe(site: Site, meeting: Meeting) -> list[Row]:
    """Measure the vectors as they were trained (section 2.3). ``step`` is the last rank of a band of words."""
    source, target = (geometry(Cloud.whole(space.vectors)) for space in meeting.spaces(site))
    rows: list[Row] = [{"measure": "centroid_cosine", "value": centroid_cosine(source.centroid, target.centroid)}]
    rows += [{"measure": name, "value": target.scores()[name]} for name in ("mean_inner_product", "mean_cosine")]
    bands = target.by_frequency()
    for rank, band in zip(np.cumsum([len(band) for band in bands]).tolist(), bands, strict=True):
        rows.append({"measure": "mean_inner_product", "step": rank, "value": float(band.mean()), "count": len(band)})
    return meeting.rows(site, rows)


def run_trial(site: Site, meeting: Meeting, trial: Trial, test: WordTest) -> list[Row]:
    spaces, fold, method = meeting.spaces(site), test.fold(site, meeting), METHODS[trial.method]
    seeds = fold.train if method.needs == "seed pairs" else Pairs.of([])
    strongest = Strongest()
    protocol, settings = Protocol(seeds, (fold,), 1.0, 0, {}, ()), method.configure(None, trial.settings)
    experiment = Experiment(*spaces, protocol, trial.method, settings, Policy(retrieval=test.retrieval), trial.seed)
    result = experiment.result(observe=strongest if method.scored_on_the_way else None)
    rows: list[Row] = [
        {"measure": name, "value": result.scores[name].value, "count": result.queries} for name in ("p_at_1", "p_at_10")
    ]
    if trust := result.alignment.trust:
        rows.append({"measure": "trusted", "value": float(trust.trusted)})
        rows += [{"measure": item.name, "value": item.value} for item in trust.evidence]
    rows += _steps(result.alignment.trace)
    if trial.with_path and strongest.alignment and spaces[0].dimension == spaces[1].dimension:
        rows += _steps(loss_path(*spaces, strongest.alignment, fold), PATH_PREFIX)
    return meeting.rows(site, rows, normalize=trial.settings["normalize"], method=trial.method, seed=trial.seed)


def _steps(trace: Trace, prefix: str = "") -> Iterator[Row]:
    for name, values in trace.items():
        for step, value in zip(trace["step"], values, strict=True) if name != "step" else ():
            yield {"measure": prefix + name, "step": step, "value": round(value, 4)}
