"""Scoring many pairs by the same measures and methods, with each space prepared once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from typing import Any, TypeAlias

from isocore.alignment import METHODS
from isocore.alignment.method import MethodSettings
from isocore.comparison.significance import holm, mcnemar
from isocore.core.errors import InputError
from isocore.core.kernel.cores import side_by_side
from isocore.core.lexicon import Lexicon, Pairs
from isocore.core.normalize import normalized
from isocore.core.progress import Progress
from isocore.core.space import Space, frozen
from isocore.diagnosis.guards import GuardedPair
from isocore.evaluation.bli.experiment import Experiment
from isocore.evaluation.bli.protocol import Protocol, from_one_lexicon, from_train_and_test
from isocore.evaluation.bli.ranking import Policy, Ranking
from isocore.evaluation.bli.scores import THIN_BIN, WITHOUT_COPIES, score
from isocore.evaluation.isomorphism import prepare_pair
from isocore.measures import MEASURES, run_measures
from isocore.measures.measure import CHANCE, LEAST_WORDS, Cloud, MeasureSettings

Row: TypeAlias = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Prepared:
    """A space after preprocessing. Its cloud keeps what is measured of it alone."""

    space: Space
    cloud: Cloud

    @classmethod
    def of(cls, space: Space, normalize: str) -> "Prepared":
        vectors = frozen(normalized(space.vectors, normalize))
        return cls(replace(space, vectors=vectors), Cloud.whole(vectors))


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """What is done with every pair."""

    methods: Sequence[str]
    measures: Sequence[str]
    normalize: str
    policy: Policy
    seed: int

    def rows(self, pairs: Sequence[GuardedPair], progress: Progress) -> list[Row]:
        """Return a row for each pair and method, with the corrected p-value of its test against the pair's best."""
        spaces = dict.fromkeys(space for pair in pairs for space in (pair.source, pair.target))
        prepared = {space: Prepared.of(space, self.normalize) for space in spaces}
        calls = [partial(self._pair, pair, prepared[pair.source], prepared[pair.target]) for pair in pairs]
        found = side_by_side(calls, lambda done: progress(done / len(calls), f"Pair {done + 1} of {len(calls)}"))
        # The best is chosen by the same scores, so the family is every two methods of every pair.
        tests = [
            (rows[a], rows[b], mcnemar(ranked[a], ranked[b]))
            for rows, ranked in found
            for a, b in combinations(ranked, 2)
        ]
        for (one, other, _), corrected in zip(tests, holm([test[2] for test in tests]), strict=True):
            if one["best"] or other["best"]:
                (other if one["best"] else one)["p_value"] = corrected
        return [row for rows, _ in found for row in rows.values()]

    def _pair(self, pair: GuardedPair, left: Prepared, right: Prepared) -> tuple[dict[str, Row], dict[str, Ranking]]:
        given = pair.lexicons.given or [Lexicon.stand_in(pair.source, pair.target)]
        shared = {"lexicon": " + ".join(own.name for own in given), **self._measured(pair, given, left, right)}
        rows = {
            name: {"source": left.space.name, "target": right.space.name, "method": name, **shared}
            for name in self.methods
        }
        try:
            protocol = _protocol(pair, given, self.seed)
        except InputError as error:
            return {name: row | {"reason": str(error)} for name, row in rows.items()}, {}
        rotation = Experiment(
            left.space, right.space, protocol, "procrustes", MethodSettings(normalize="none"), self.policy, self.seed
        )
        chance, rankings = score(rotation.chance())["p_at_1"].value, {}
        for name, row in rows.items():
            try:
                rankings[name], facts = _ranked(rotation.by(name))
            except InputError as error:
                row["reason"] = str(error)
            else:
                row |= _scores(rankings[name]) | {"shuffled_p_at_1": chance} | facts
        best = max(rankings, key=lambda name: (rows[name]["p_at_1"], rows[name]["mrr"]), default=None)
        return {name: row | {"best": name == best} for name, row in rows.items()}, rankings

    def _measured(self, pair: GuardedPair, given: list[Lexicon], left: Prepared, right: Prepared) -> Row:
        if min(len(left.space), len(right.space)) < LEAST_WORDS:
            return {}
        pairs = sum((lexicon.resolve(pair.source, pair.target).pairs for lexicon in given), Pairs.of([]))
        settings = MeasureSettings(normalize="none")
        prepared = prepare_pair(left.space, right.space, pairs, settings, clouds=(left.cloud, right.cloud))
        found = {
            key: value
            for own in run_measures(self.measures, prepared, settings).values()
            for key, value in own.scores().items()
        }
        keys = (key for name in self.measures for own in MEASURES[name].scores for key in (own, CHANCE.format(own)))
        return {key: found[key] for key in keys if key in found}


def _protocol(pair: GuardedPair, given: list[Lexicon], seed: int) -> Protocol:
    spaces = pair.source, pair.target
    protocol = from_train_and_test(*spaces, *given) if len(given) == 2 else from_one_lexicon(*spaces, given[0], seed)
    if (words := sum(len(set(fold.test.source.tolist())) for fold in protocol.folds)) < THIN_BIN:
        raise InputError(f"There are {words} test words, and a score needs {THIN_BIN}. Give a `lexicon` for this pair.")
    return protocol


def _ranked(experiment: Experiment) -> tuple[Ranking, Row]:
    """Every method is tested on the same words, also one that takes no seeds."""
    needs, protocol = METHODS[experiment.method].needs, experiment.protocol
    if needs == "seed pairs":
        return experiment.ranking(), {"seed_pairs": min(len(fold.train) for fold in protocol.folds)}
    alike = Lexicon.identical(experiment.source, experiment.target).resolve(experiment.source, experiment.target).pairs
    protocol = protocol.with_seeds(alike if needs == "identical strings" else Pairs.of([]))
    if needs == "identical strings" and not protocol.seeds:
        raise InputError("No word that the two spaces spell alike is left outside the test.")
    result = replace(experiment, protocol=protocol).result()
    assert result.ranking is not None
    return result.ranking, {"seed_pairs": len(protocol.seeds), "trusted": result.trusted}


def _scores(ranking: Ranking) -> Row:
    found, unlike, row = score(ranking), score(ranking, WITHOUT_COPIES), dict[str, Any]()
    for key in ("p_at_1", "mrr"):
        row |= {key: found[key].value, f"{key}_low": found[key].low, f"{key}_high": found[key].high}
    return row | {"p_at_1_without_copies": unlike["p_at_1"].value if unlike else None, "test_words": ranking.words}
