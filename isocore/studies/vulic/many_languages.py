"""Figure 1 of Vulić et al. (2020): one source against many targets, by the size of each target's corpus."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from pydantic import Field, model_validator

from isocore.core.arrays import Values
from isocore.core.kernel.similarity import Retrieval
from isocore.measures.rsim import pearson
from isocore.studies.engine.runs import SpaceSpec, run_for
from isocore.studies.engine.spec import FIXED_SEED, Count, Files, Methods, Normalizations, SeedCounts
from isocore.studies.engine.study import Cell, Inputs, Study
from isocore.studies.vulic.curve_points import Point
from isocore.studies.vulic.learning_curves import ScoredSpec, dictionaries


class TargetSpec(SpaceSpec):
    name: str = Field(min_length=1, max_length=60)
    tokens: Count | None = Field(None, description="The size of the corpus behind a finished space.")
    train: Files = Field(min_length=1)
    test: Files = []

    @model_validator(mode="after")
    def _has_a_size(self) -> Self:
        if self.corpus is None and self.tokens is None:
            raise ValueError("a finished space needs tokens, the size of its corpus")
        return self


class ManyLanguagesSpec(ScoredSpec):
    targets: list[TargetSpec] = Field(min_length=2)
    methods: Methods = ["rcsls"]
    seed_pairs: SeedCounts = [5_000]
    normalize: Normalizations = ["iterative"]
    retrieval: Retrieval = "csls"

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        if len({target.name for target in self.targets}) < len(self.targets):
            raise ValueError("Each target needs a name of its own")
        return self


@dataclass(frozen=True)
class LogFit:
    """``score = intercept + slope × log₁₀ tokens``, by least squares."""

    slope: float
    intercept: float
    pearson: float | None
    spearman: float | None


def fit_log(tokens: Values, scores: Values) -> LogFit | None:
    """Return the fit, or ``None`` without three languages and two different sizes."""
    from scipy.stats import rankdata

    if len(tokens) < 3 or np.ptp(tokens) == 0:
        return None
    logs = np.log10(tokens)
    slope, intercept = np.polyfit(logs, scores, 1)
    return LogFit(float(slope), float(intercept), pearson(logs, scores), pearson(rankdata(logs), rankdata(scores)))


def _plan(spec: ManyLanguagesSpec, inputs: Inputs) -> list[list[Cell]]:
    source = run_for("source", spec.source, spec.training, inputs, FIXED_SEED)
    runs, scores = [source.cell()], []
    for target in spec.targets:
        run = run_for(f"target-{target.name}", target, spec.training, inputs, 0)
        columns = {"seed": 0, "language": target.name} | ({"tokens": target.tokens} if target.tokens else {})
        point = Point("target", run, -1, source, run, (run,), True, columns)
        scoring = spec.scoring(dictionaries(target.train, target.test, inputs))
        runs.append(run.cell())
        scores.append(scoring.cell(f"Score {target.name}", point))
    return [runs, scores]


MANY_LANGUAGES = Study(
    title="Many languages",
    summary="Sets each language's score against the size of its corpus.",
    paper="Vulić et al., Figure 1",
    model=ManyLanguagesSpec,
    table="languages",
    measures=("mrr_per_pair", "mrr"),
    plan=_plan,
)
