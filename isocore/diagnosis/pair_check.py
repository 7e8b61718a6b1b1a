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
from isocore.diagnosis.remedies.control import Control, recorded_control
from isocore.diagnosis.remedies.draft import try_draft
from isocore.diagnosis.remedies.trials import RemedyTrials, csls_is_slow, self_learning, try_remedies
from isocore.diagnosis.result import Diagnosis
from isocore.diagnosis.verdict import judge
from isocore.evaluation.bli.experiment import Experiment
from isocore.evaluation.bli.protocol import Protocol, from_one_lexicon, from_train_and_test
from isocore.evaluation.bli.ranking import Policy, Ranking
from isocore.evaluation.bli.scores import PLAIN, score
from isocore.evaluation.isomorphism import prepare_pair
from isocore.measures import run_measures
from isocore.measures.measure import LEAST_WORDS, MeasureSettings

_NO_PROTOCOL = Protocol(Pairs.of([]), (), None, None, {}, ())
_SEARCH_ATTEMPTS, _CONFIRMING_ATTEMPTS = 8, 3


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

        aligned, tried = None, RemedyTrials(tokens=tokens)
        if protocol.folds:
            progress(0.3, "Translating held-out words")
            aligned, chance, known = headline.result(), headline.chance(), dict[str, Ranking]()
            assert aligned.ranking is not None
            ranking = aligned.ranking
            evidence = replace(evidence, held_out=BliScore.of(headline, ranking, chance))
            if _self_learning_might_decide(evidence):
                learning = self_learning(headline)
                learnt = known["self-learning"] = learning.ranking(part(progress, 0.35, 0.45))
                held_out = BliScore.of(learning, learnt, chance)
                if _grade(better := replace(evidence, held_out=held_out)) > _grade(evidence):
                    headline, ranking, evidence, aligned = learning, learnt, better, learning.result(ranking=learnt)
                else:
                    evidence = replace(evidence, self_learning=held_out)
            aligned = replace(aligned, chance=score(chance)["p_at_1"])
            if evidence.scored and judge(evidence)[0] != "degenerate":
                tried = self._help(headline, ranking, known, evidence, tokens, part(progress, 0.45, 0.7))
                if self.remedies and a_draft_might_help(judge(evidence)[0], evidence) and not tried.csls_skipped:
                    tried = replace(tried, draft=try_draft(pair, self.normalize, self.seed, part(progress, 0.7, 1)))
        if (
            not evidence.has_dictionary
            and min(len(pair.source), len(pair.target))
            and judge(evidence)[0] != "degenerate"
        ):
            attempts = _CONFIRMING_ATTEMPTS if judge(evidence)[0] == "aligns" else _SEARCH_ATTEMPTS
            search = replace(headline.by("auto", attempts=attempts), protocol=_NO_PROTOCOL, policy=PLAIN)
            found = search.result(part(progress, 0.7, 1))
            searched = replace(evidence, search=found.alignment.trust)
            aligned, evidence = found if _grade(searched) > _grade(evidence) else aligned, searched

        verdict, reasons = judge(evidence)
        advice = tuple(advise(verdict, evidence, tried))
        parts = evidence, aligned, shapes, pair.audits, tried, pair.reading_notes
        return Diagnosis(pair.target.name, verdict, (*reasons, *findings), advice, *parts)

    def _protocol(self, pair: GuardedPair) -> tuple[Protocol, tuple[Finding, ...]]:
        """A lone lexicon is split, whichever argument named it."""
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
        self,
        headline: Experiment,
        ranking: Ranking,
        known: dict[str, Ranking],
        evidence: Evidence,
        tokens: int | None,
        progress: Progress,
    ) -> RemedyTrials:
        tried = RemedyTrials(tokens=tokens)
        if self.remedies:
            measured = try_remedies(headline, ranking, known, doubtful=not _grade(evidence), progress=progress)
            tried = RemedyTrials(*measured, tokens, csls_skipped=csls_is_slow(headline))
        control = self.own_control or (None if evidence.one_language else recorded_control)
        seed_pairs = min(len(fold.train) for fold in headline.protocol.folds)
        return replace(tried, control=control(tokens, seed_pairs)) if tokens and control else tried


def _self_learning_might_decide(evidence: Evidence) -> bool:
    """No pair fails before self-learning has had its turn, and a rotation from scarce seeds says little."""
    verdict = judge(evidence)[0]
    open_to_it = verdict in ("fails", "undecided") or (verdict == "weak" and evidence.seeds_are_scarce)
    return evidence.scored is not None and open_to_it


def _grade(evidence: Evidence) -> int:
    return {"aligns": 2, "weak": 1}.get(judge(evidence)[0], 0)
