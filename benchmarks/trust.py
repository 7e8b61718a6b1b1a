"""Where good and bad maps lie on trust's two scales, and how often it is wrong, on pairs that did not set it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

import isocore
from benchmarks.data import Data
from benchmarks.figure import Figure
from benchmarks.pairs import Pair
from isocore import Space
from isocore.alignment import with_trust
from isocore.alignment.unsupervised.trust import MEANINGS
from isocore.api.study import open_study, page_of
from isocore.evaluation.bli.result import AlignResult
from isocore.studies.tables.algorithms import PAIR, AlgorithmTable

GOOD_FROM, BAD_BELOW = 0.8, 0.2
_SEED_PAIRS = (30, 45, 120, 2_000)
_TWO_LANGUAGES = "recorded/languages-algorithms"


@dataclass(frozen=True)
class Run:
    name: str
    share: float
    """Its P@1 as a share of the supervised one; 0 on a hopeless pair."""
    evidence: dict[str, float]
    trusted: bool


def runs_on(pair: Pair, *, hopeless: bool = False) -> Iterator[Run]:
    """The searches mostly find all or nothing. Maps from a few seeds, judged as if they had none, lie between."""

    def run(method: str, result: AlignResult) -> Run:
        trust = result.alignment.trust or with_trust(result.alignment, result.source, result.target, 0).trust
        assert trust is not None
        share = 0.0 if hopeless else (result.p_at_1 or 0.0) / pair.supervised
        return Run(f"{pair.name} by {method}", share, {sign.name: sign.value for sign in trust.evidence}, trust.trusted)

    for method in ("auto", "vecmap-unsupervised"):
        yield run(method, pair.align(method)[0])
    for count in () if hopeless else _SEED_PAIRS:
        yield run(f"{count} seeds", pair.align("procrustes", train=pair.train, seed_pairs=count)[0])


def hopeless_pairs(space: Space, other: Space) -> Iterator[Pair]:
    random, count = np.random.default_rng(0), len(space)
    directions = np.linalg.svd(other.vectors, full_matrices=False)[2]
    targets = {
        "Gaussian noise": random.standard_normal(space.vectors.shape),
        "itself with each column shuffled": random.permuted(space.vectors, axis=0),
        "three directions of another space": other.vectors[:count] @ directions[:3].T @ directions[:3],
    }
    for name, vectors in targets.items():
        yield Pair.hidden(f"{space.name} to {name}", space, Space.from_array(vectors, space.words))


def strong(data: Data) -> Iterator[Run]:
    for pair in islice(data.given_pairs(), 0, None, 5):
        yield from runs_on(pair)
    spaces = data.given("vectors/en"), data.given("vectors/es")
    yield from runs_on(Pair.hidden("vectors, en to es", *spaces, data.lexicons("es")))


def weak(data: Data) -> Iterator[Run]:
    """Yield runs on pairs that barely align, or not at all."""
    english, spanish = data.recorded("es-size/source"), data.recorded("es-size/target-seed0")
    lexicons, spaces = data.lexicons("es"), (data.given("vectors/en"), data.given("vectors/ja"))
    yield from runs_on(Pair.hidden("vectors, en to ja", *spaces, data.lexicons("ja")))
    for tokens in ("20M", "10M"):
        snapshot = data.recorded(f"es-duration/target-seed0-{tokens}")
        yield from runs_on(Pair.hidden(f"novels, en to es after {tokens}", english, snapshot, lexicons))
    for name in ("CBOW", "GloVe"):
        other = data.recorded(f"algorithms/{name}-a")
        yield from runs_on(Pair.hidden(f"novels, en by {name} to es", other, spanish, lexicons))
    yield from runs_on(Pair.hidden("en novels to en vectors", english, data.given("vectors/en")))
    for pair in hopeless_pairs(spanish, english):
        yield from runs_on(pair, hopeless=True)
    yield from (run for run in recorded() if run.name.startswith(_TWO_LANGUAGES))


def recorded() -> Iterator[Run]:
    """Yield the dictionary-free runs of the recorded studies that also ran Procrustes."""
    for item in isocore.Workspace().study_items().values():
        if item.name.startswith("recorded/") and page_of(item) == "game" and (study := open_study(item)):
            for split in study.conditions["split"] if "procrustes" in study.conditions["method"] else ():
                for pair, runs in AlgorithmTable.of(study, split).runs().groupby(PAIR):
                    supervised = runs["p_at_1"][runs["method"] == "procrustes"].iloc[0]
                    for run in runs.dropna(subset="trusted").to_dict("records"):
                        evidence = {name: run[name] for name in MEANINGS}
                        name = f"{item.name}, {pair} by {run['method']}"
                        yield Run(name, run["p_at_1"] / supervised, evidence, bool(run["trusted"]))


def errors(title: str, runs: list[Run]) -> Iterator[Figure]:
    good, bad = [run for run in runs if run.share >= GOOD_FROM], [run for run in runs if run.share < BAD_BELOW]
    yield Figure(f"{title}: share trusted of {len(good)} good runs", np.mean([run.trusted for run in good]).item(), 0.9)
    yield Figure(f"{title}: trusted of {len(bad)} bad runs", sum(run.trusted for run in bad), at_most=0)
    for name in MEANINGS:
        yield Figure(f"  lowest {name} of a good run", min(run.evidence[name] for run in good))
        yield Figure(f"  highest {name} of a bad run", max(run.evidence[name] for run in bad))
    for run in (*(run for run in good if not run.trusted), *(run for run in bad if run.trusted)):
        yield Figure(f"  wrong: {run.name}", run.share)


def run(data: Data) -> Iterator[Figure]:
    yield from errors("strong pairs", list(strong(data)))
    yield from errors("weak pairs", list(weak(data)))
    yield from errors("studies of one language", [run for run in recorded() if not run.name.startswith(_TWO_LANGUAGES)])
