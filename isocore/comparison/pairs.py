"""Scoring many pairs by the same measures and methods, with each space prepared once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from operator import itemgetter
from typing import Any

from isocore.alignment import METHODS
from isocore.alignment.method import MethodSettings
from isocore.comparison.rows import OneWay, PairRow
from isocore.comparison.significance import holm, mcnemar
from isocore.core.display.plurals import counted
from isocore.core.errors import InputError
from isocore.core.kernel.cores import side_by_side
from isocore.core.lexicon import Lexicon, Pairs
from isocore.core.normalize import normalized
from isocore.core.progress import Progress
from isocore.core.space import Space, frozen
from isocore.diagnosis.evidence import are_one_language
from isocore.diagnosis.guards import GuardedPair
from isocore.evaluation.bli.experiment import Experiment
from isocore.evaluation.bli.protocol import Protocol, from_one_lexicon, from_train_and_test
from isocore.evaluation.bli.ranking import Policy, Ranking
from isocore.evaluation.bli.scores import THIN_BIN, WITHOUT_COPIES, score
from isocore.evaluation.isomorphism import prepare_pair
from isocore.measures import MEASURES, run_measures
from isocore.measures.measure import CHANCE, LEAST_WORDS, Cloud, MeasureSettings


@dataclass(frozen=True, eq=False)
class Prepared:
    """A space after preprocessing. Its cloud keeps what is measured of it alone."""

    space: Space
    cloud: Cloud

    @classmethod
    def of(cls, space: Space, normalize: str) -> "Prepared":
        vectors = frozen(normalized(space.vectors, normalize))
        return cls(replace(space, vectors=vectors), Cloud.of_all(vectors))


@dataclass(frozen=True)
class Comparison:
    """What is done with every pair."""

    methods: Sequence[str]
    measures: Sequence[str]
    normalize: str
    policy: Policy
    seed: int
    both_ways: bool

    def rows(self, pairs: Sequence[GuardedPair], progress: Progress) -> list[PairRow]:
        """Return a row for each pair and method, with the corrected p-value of its test against the pair's best."""
        spaces = dict.fromkeys(space for pair in pairs for space in (pair.source, pair.target))
        prepared = {space: Prepared.of(space, self.normalize) for space in spaces}
        calls = [partial(self._pair, pair, prepared[pair.source], prepared[pair.target]) for pair in pairs]
        found = side_by_side(calls, lambda done: progress(done / len(calls), f"Pair {done + 1} of {len(calls)}"))
        # The best is chosen by the same scores, so the family is every two methods of every pair.
        tests = [
            (rows, a, b, mcnemar(ranked[a], ranked[b])) for rows, ranked in found for a, b in combinations(ranked, 2)
        ]
        for (rows, one, other, _), corrected in zip(tests, holm([test[-1] for test in tests]), strict=True):
            if rows[one].best or rows[other].best:
                worse = other if rows[one].best else one
                rows[worse] = replace(rows[worse], p_value=corrected)
        return [row for rows, _ in found for row in rows.values()]

    def _pair(
        self, pair: GuardedPair, left: Prepared, right: Prepared
    ) -> tuple[dict[str, PairRow], dict[str, Ranking]]:
        lexicons = pair.lexicons.given
        given = lexicons or [Lexicon.stand_in(pair.source, pair.target)]
        shared: dict[str, Any] = {
            "source": left.space.name,
            "target": right.space.name,
            "lexicon": " + ".join(lexicon.name for lexicon in given),
            "lookalikes": not lexicons and not are_one_language(pair.source, pair.target),
            "measures": self._measured(pair, given, left, right),
        }
        forward, rankings = self._translated(left.space, right.space, lexicons)
        best = max(rankings, key=lambda name: itemgetter("p_at_1", "mrr")(forward[name].record()), default=None)
        swapped = [lexicon.swapped() for lexicon in lexicons]
        back = self._translated(right.space, left.space, swapped)[0] if self.both_ways else {}
        rows = {
            name: PairRow(**shared, method=name, forward=forward[name], back=back.get(name), best=name == best)
            for name in self.methods
        }
        return rows, rankings

    def _translated(
        self, source: Space, target: Space, lexicons: list[Lexicon]
    ) -> tuple[dict[str, OneWay], dict[str, Ranking]]:
        """Return by method its scores from source to target, or the reason why it has none, and its ranking."""
        try:
            protocol = _protocol(source, target, lexicons or [Lexicon.stand_in(source, target)], self.seed)
        except InputError as error:
            return {name: OneWay(reason=str(error)) for name in self.methods}, {}
        settings = MethodSettings(normalize="none")
        rotation = Experiment(source, target, protocol, "procrustes", settings, self.policy, self.seed)
        chance, scores, rankings = score(rotation.chance())["p_at_1"].value, {}, {}
        for name in self.methods:
            try:
                rankings[name], facts = _ranked(rotation.by(name))
            except InputError as error:
                scores[name] = OneWay(reason=str(error))
            else:
                scores[name] = _scored(replace(facts, shuffled_p_at_1=chance), rankings[name])
        return scores, rankings

    def _measured(
        self, pair: GuardedPair, given: list[Lexicon], left: Prepared, right: Prepared
    ) -> dict[str, float | None]:
        if min(len(left.space), len(right.space)) < LEAST_WORDS:
            return {}
        pairs = sum((lexicon.resolve(pair.source, pair.target).pairs for lexicon in given), Pairs.of([]))
        settings = MeasureSettings(normalize="none")
        prepared = prepare_pair(left.space, right.space, pairs, settings, clouds=(left.cloud, right.cloud))
        found = {
            key: value
            for detail in run_measures(self.measures, prepared, settings).values()
            for key, value in detail.scores().items()
        }
        keys = (
            key
            for name in self.measures
            for score_key in MEASURES[name].scores
            for key in (score_key, CHANCE.format(score_key))
        )
        return {key: found[key] for key in keys if key in found}


def _protocol(source: Space, target: Space, given: list[Lexicon], seed: int) -> Protocol:
    spaces = source, target
    protocol = from_train_and_test(*spaces, *given) if len(given) == 2 else from_one_lexicon(*spaces, given[0], seed)
    if (words := sum(len(set(fold.test.source.tolist())) for fold in protocol.folds)) < THIN_BIN:
        raise InputError(f"It has {counted(words, 'test word')}, and a score needs {THIN_BIN}. Give it a `lexicon`.")
    return protocol


def _ranked(experiment: Experiment) -> tuple[Ranking, OneWay]:
    """Rank the pair's test words by one method. They are the same words for a method that takes no seeds."""
    needs, protocol = METHODS[experiment.method].needs, experiment.protocol
    if needs == "seed pairs":
        return experiment.ranking(), OneWay(seed_pairs=min(len(fold.train) for fold in protocol.folds))
    alike = Lexicon.identical(experiment.source, experiment.target).resolve(experiment.source, experiment.target).pairs
    protocol = protocol.with_seeds(alike if needs == "identical strings" else Pairs.of([]))
    if needs == "identical strings" and not protocol.seeds:
        raise InputError("No word that the two spaces spell alike is left outside the test.")
    result = replace(experiment, protocol=protocol).result()
    assert result.ranking is not None
    return result.ranking, OneWay(seed_pairs=len(protocol.seeds), trusted=result.trusted)


def _scored(facts: OneWay, ranking: Ranking) -> OneWay:
    found, unlike = score(ranking), score(ranking, WITHOUT_COPIES)
    without_copies = unlike["p_at_1"].value if unlike else None
    return replace(
        facts, p_at_1=found["p_at_1"], mrr=found["mrr"], p_at_1_without_copies=without_copies, test_words=ranking.words
    )
