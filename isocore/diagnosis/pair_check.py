"""One pair's check from start to end: gather the evidence, judge it, and try what might help."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from isocore.alignment.method import MethodSettings
from isocore.core.display.finding import Finding
from isocore.core.errors import InputError
from isocore.core.kernel.cores import side_by_side
from isocore.core.kernel.similarity import Retrieval
from isocore.core.lexicon import Lexicon, Pairs
from isocore.core.progress import Progress, part, silent
from isocore.core.settings import validate
from isocore.diagnosis.evidence import BliScore, Evidence, are_one_language
from isocore.diagnosis.guards import GuardedPair
from isocore.diagnosis.health import with_hubness
from isocore.diagnosis.remedies.advice import a_draft_might_help, advise
from isocore.diagnosis.remedies.control import Control
from isocore.diagnosis.remedies.draft import try_draft
from isocore.diagnosis.remedies.more_text import MoreText
from isocore.diagnosis.remedies.trials import RemedyTrials, csls_is_slow, self_learning, try_remedies
from isocore.diagnosis.result import Diagnosis
from isocore.diagnosis.search import by_shape, joined, on_lookalikes, self_learnt
from isocore.diagnosis.verdict import judge
from isocore.evaluation.bli.experiment import Experiment
from isocore.evaluation.bli.protocol import Protocol, from_one_lexicon, from_train_and_test
from isocore.evaluation.bli.ranking import Policy, Ranking
from isocore.evaluation.bli.result import AlignResult
from isocore.evaluation.bli.scores import score
from isocore.evaluation.isomorphism import prepare_pair
from isocore.measures import run_measures
from isocore.measures.measure import LEAST_WORDS, MeasureSettings

_NO_PROTOCOL = Protocol(Pairs.of([]), (), None, None, {}, ())
_SEARCH_ATTEMPTS, _CONFIRMING_ATTEMPTS = 8, 3


@dataclass(frozen=True, eq=False)
class _Map:
    """The best map so far, with the evidence that includes its score."""

    experiment: Experiment | None
    """What the remedies change. A searched map has none, as no `align` command repeats it."""
    aligned: AlignResult | None
    evidence: Evidence
    chance: Ranking | None = None

    def after(self, experiment: Experiment | None, aligned: AlignResult, chance: Ranking | None) -> "_Map":
        if not (aligned.ranking and chance):
            return _Map(experiment, aligned, self.evidence)
        held_out = BliScore.of(aligned.alignment.method, aligned.protocol, aligned.ranking, chance)
        if not self.evidence.has_dictionary:  # words that are only nearly alike are too often no translations
            held_out = replace(held_out, without_copies=None)
        evidence = replace(self.evidence, held_out=held_out, self_learning=None)
        return _Map(experiment, replace(aligned, chance=score(chance)["p_at_1"]), evidence, chance)


@dataclass(frozen=True, eq=False, kw_only=True)
class PairCheck:
    """The settings of a check, and its steps for one pair."""

    normalize: str
    retrieval: Retrieval
    seed: int
    keep_leakage: bool
    remedies: bool
    own_control: Callable[[int, int], Control] | None
    """Gives a control's score for a number of tokens and of seed pairs, in place of the recorded one."""

    def diagnose(self, pair: GuardedPair, tokens: int | None, progress: Progress = silent) -> Diagnosis:
        protocol, findings = self._protocol(pair)
        settings = validate(MethodSettings, {"normalize": self.normalize})
        policy = Policy(retrieval=self.retrieval)
        headline = Experiment(pair.source, pair.target, protocol, "procrustes", settings, policy, self.seed)
        progress(0, "Measuring the two shapes")
        evidence, shapes = self._shapes(pair)

        best, chance, known = _Map(headline, None, evidence), None, dict[str, Ranking]()
        if protocol.folds:
            progress(0.3, "Translating held-out words")
            chance = headline.chance()
            best = best.after(headline, headline.result(), chance)
        if chance and _self_learning_might_decide(best.evidence):
            learning = self_learning(headline)
            learnt = known["self-learning"] = learning.ranking(part(progress, 0.35, 0.4))
            held_out = BliScore.of(learning.method, protocol, learnt, chance)
            if _grade(replace(best.evidence, held_out=held_out)) > _grade(best.evidence):
                best = best.after(learning, learning.result(ranking=learnt), chance)
            else:
                best = replace(best, evidence=replace(best.evidence, self_learning=held_out))
        searching = not evidence.has_dictionary and min(len(pair.source), len(pair.target)) > 0
        if searching and judge(best.evidence)[0] != "degenerate":
            best = _searched(headline, best, chance, part(progress, 0.4, 0.9))

        evidence, tried = best.evidence, RemedyTrials(tokens=tokens)
        verdict, reasons = judge(evidence)
        if evidence.scored and verdict != "degenerate":
            test = next(reversed(pair.lexicons.given), None)
            tried = self._help(best, known, test, tokens, part(progress, *((0.9, 1) if searching else (0.4, 0.7))))
            if self.remedies and a_draft_might_help(verdict, evidence) and not tried.csls_skipped:
                tried = replace(tried, draft=try_draft(pair, self.normalize, self.seed, part(progress, 0.7, 1)))
        advice = tuple(advise(verdict, evidence, tried))
        parts = evidence, best.aligned, shapes, pair.audits, tried, pair.reading_notes, best.chance
        return Diagnosis(pair.target.name, verdict, (*reasons, *findings), advice, *parts)

    def _protocol(self, pair: GuardedPair) -> tuple[Protocol, tuple[Finding, ...]]:
        """Return the seeds and the test, with the findings on them.

        A lone lexicon is split, whichever argument named it.
        """
        spaces, given = (pair.source, pair.target), pair.lexicons.given
        try:
            if len(given) == 2:
                protocol = from_train_and_test(*spaces, *given, keep_leakage=self.keep_leakage)
            else:
                protocol = from_one_lexicon(*spaces, given[0] if given else Lexicon.stand_in(*spaces), self.seed)
        except InputError as error:
            return _NO_PROTOCOL, (*pair.findings, *[Finding("unusable-lexicon", str(error))] * bool(given))
        return protocol, (*pair.findings, *(Finding("leakage", note) for note in protocol.notes if protocol.overlap))

    def _shapes(self, pair: GuardedPair) -> tuple[Evidence, dict[str, float | None]]:
        """Return the evidence that needs no map, and EVS and GH, as ``measure`` has them."""
        spaces, names = (pair.source, pair.target), ("rsim", "evs", "gh")
        sides = zip(pair.health, spaces, strict=True)
        left, right = side_by_side([partial(with_hubness, *side, self.normalize) for side in sides])
        scores: dict[str, float | None] = dict.fromkeys(names)
        if min(map(len, spaces)) >= LEAST_WORDS:
            given = pair.lexicons.given or [Lexicon.stand_in(*spaces)]
            pairs = sum((lexicon.resolve(*spaces).pairs for lexicon in given), Pairs.of([]))
            settings = validate(MeasureSettings, {"normalize": self.normalize})
            results = run_measures(names, prepare_pair(*spaces, pairs, settings), settings)
            scores |= {name: result.scores()[name] for name, result in results.items()}
        return Evidence(
            (left, right), bool(pair.lexicons.given), are_one_language(*spaces), rsim=scores.pop("rsim")
        ), scores

    def _help(
        self, best: _Map, known: dict[str, Ranking], test: Lexicon | None, tokens: int | None, progress: Progress
    ) -> RemedyTrials:
        headline, evidence, tried = best.experiment, best.evidence, RemedyTrials(tokens=tokens)
        assert best.aligned and best.aligned.ranking
        if self.remedies and headline:
            ranking = best.aligned.ranking
            measured = try_remedies(headline, ranking, known, doubtful=not _grade(evidence), progress=progress)
            tried = RemedyTrials(*measured, tokens, csls_skipped=csls_is_slow(headline))
        if tokens and (self.own_control or not evidence.one_language):
            return replace(tried, more_text=MoreText.of(best.aligned, test, tokens, self.own_control))
        return tried


def _searched(rotation: Experiment, best: _Map, chance: Ranking | None, progress: Progress) -> _Map:
    """Search without a dictionary, and keep the best map. Within one language, the shared words are a dictionary."""
    attempts = _CONFIRMING_ATTEMPTS if judge(best.evidence)[0] == "aligns" else _SEARCH_ATTEMPTS
    found = by_shape(rotation, attempts).result(part(progress, 0, 0.8))
    searched = replace(best, evidence=replace(best.evidence, search=found.alignment.trust))
    if best.evidence.one_language or not (lookalikes := on_lookalikes(rotation)):
        alone = searched.after(None, found, chance)
        return alone if found.trusted and _grade(alone.evidence) > _grade(best.evidence) else searched
    if found.trusted:
        return searched.after(None, joined(lookalikes, found), lookalikes.chance())
    if not (spelled := self_learnt(lookalikes, part(progress, 0.8, 1))).trusted:
        return searched
    searched = replace(searched, evidence=replace(searched.evidence, spelling=spelled.alignment.trust))
    return searched.after(None, spelled, lookalikes.chance())


def _self_learning_might_decide(evidence: Evidence) -> bool:
    """Say whether to try self-learning: before a pair fails or stays undecided, or is weak on scarce seeds."""
    verdict = judge(evidence)[0]
    open_to_it = verdict in ("fails", "undecided") or (verdict == "weak" and evidence.seeds_are_scarce)
    return evidence.scored is not None and open_to_it


def _grade(evidence: Evidence) -> int:
    return {"aligns": 2, "weak": 1}.get(judge(evidence)[0], 0)
