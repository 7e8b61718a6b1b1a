"""One pair's check from start to end: gather the evidence, judge it, and try what might help."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from isocore.alignment import METHODS
from isocore.core.cores import side_by_side
from isocore.core.lexicon import Pairs
from isocore.core.progress import Progress, part, silent
from isocore.core.settings import validate
from isocore.core.similarity import Retrieval
from isocore.core.space import Space
from isocore.diagnosis import thresholds
from isocore.diagnosis.advice import advise
from isocore.diagnosis.control import Control
from isocore.diagnosis.evidence import Evidence, HeldOut, are_one_language, with_shuffled_seeds
from isocore.diagnosis.health import examine
from isocore.diagnosis.lexicons import Lexicons, prepare
from isocore.diagnosis.remedies import SELF_LEARNING, SELF_LEARNING_SETTINGS, Trials, try_remedies
from isocore.diagnosis.result import Diagnosis, Help
from isocore.diagnosis.verdict import judge
from isocore.evaluation.comparison import compare
from isocore.evaluation.protocol import Protocol, on_one_fold
from isocore.evaluation.result import AlignResult, fit_and_score
from isocore.measures import run_measures
from isocore.measures.measure import LEAST_WORDS, MeasureSettings

_NO_PROTOCOL = Protocol(Pairs.of([]), (), None, None, {}, ())
_SEARCH_ATTEMPTS, _CONFIRMING_ATTEMPTS = 8, 3


@dataclass(frozen=True, eq=False)
class Examination:
    source: Space
    target: Space
    normalize: str
    retrieval: Retrieval
    seed: int

    def diagnose(
        self,
        lexicons: Lexicons,
        *,
        remedies: bool,
        tokens: int | None,
        control: Callable[[int, int], Control],
        progress: Progress = silent,
    ) -> Diagnosis:
        """``control`` gives the control language's score for a number of tokens and of seed pairs."""
        progress(0, "Looking at each space's health")
        prepared = prepare(self.source, self.target, lexicons, self.seed)
        protocol = prepared.protocol or _NO_PROTOCOL
        left, right = side_by_side([partial(examine, space, self.normalize) for space in (self.source, self.target)])
        progress(0.1, "Measuring the two shapes")
        shapes = self._measures(sum((fold.test for fold in protocol.folds), protocol.seeds))
        evidence = Evidence(
            (left, right), bool(lexicons.given), are_one_language(self.source, self.target), rsim=shapes.pop("rsim")
        )
        progress(0.3, "Translating held-out words")
        aligned = self._fit(protocol, "procrustes") if protocol.folds else None
        evidence = replace(evidence, held_out=HeldOut.of(aligned) if aligned else None)

        tried = Help()
        if evidence.held_out and evidence.held_out.words >= thresholds.LEAST_TEST_WORDS:
            chance = self._fit(with_shuffled_seeds(protocol, self.seed), "procrustes", "nn")
            evidence = replace(evidence, shuffled=HeldOut.of(chance))
            if self._might_improve(evidence) and (single := on_one_fold(protocol)):
                progress(0.35, "Trying self-learning")
                learnt = self._fit(single, SELF_LEARNING, **SELF_LEARNING_SETTINGS)
                if _rank(better := replace(evidence, held_out=HeldOut.of(learnt))) > _rank(evidence):
                    aligned, evidence = learnt, better
            if remedies:
                tried = self._try_remedies(protocol, tokens, control, part(progress, 0.45, 0.7))
        if not evidence.has_dictionary and judge(evidence)[0] != "degenerate":
            attempts = _CONFIRMING_ATTEMPTS if judge(evidence)[0] == "aligns" else _SEARCH_ATTEMPTS
            found = self._fit(_NO_PROTOCOL, "auto", "nn", part(progress, 0.7, 1), attempts=attempts)
            searched = replace(evidence, search=found.alignment.trust)
            aligned, evidence = found if _rank(searched) > _rank(evidence) else aligned, searched

        verdict, reasons = judge(evidence)
        advice = tuple(advise(verdict, evidence, tried))
        return Diagnosis(
            self.target.name,
            verdict,
            (*reasons, *prepared.findings),
            advice,
            evidence,
            aligned,
            shapes,
            prepared.audits,
            tried,
        )

    def _might_improve(self, evidence: Evidence) -> bool:
        """A rotation from scarce seeds says little about the spaces, so self-learning gets its chance."""
        return evidence.seeds_are_scarce and judge(evidence)[0] not in ("degenerate", "aligns")

    def _try_remedies(
        self, protocol: Protocol, tokens: int | None, control: Callable[[int, int], Control], progress: Progress
    ) -> Help:
        trials = Trials.of(self.source, self.target, protocol, self.normalize, self.retrieval, self.seed)
        measured, curve = try_remedies(trials, progress)
        return Help(measured, curve, tokens, control(tokens, curve[-1].seed_pairs) if tokens else None)

    def _fit(
        self,
        protocol: Protocol,
        method: str,
        retrieval: Retrieval | None = None,
        progress: Progress = silent,
        **settings: Any,
    ) -> AlignResult:
        options = METHODS[method].configure(None, {"normalize": self.normalize, **settings})
        how: dict[str, Any] = {"retrieval": retrieval or self.retrieval, "seed": self.seed, "progress": progress}
        return fit_and_score(self.source, self.target, protocol, method, options, **how)

    def _measures(self, pairs: Pairs) -> dict[str, float | None]:
        names = ("rsim", "evs", "gh")
        if min(len(self.source), len(self.target)) < LEAST_WORDS:
            return dict.fromkeys(names)
        settings = validate(MeasureSettings, {"normalize": self.normalize})
        results = run_measures(names, compare(self.source, self.target, pairs, settings), settings)
        return {name: results[name].scores()[name] if name in results else None for name in names}


def _rank(evidence: Evidence) -> int:
    return {"aligns": 2, "weak": 1}.get(judge(evidence)[0], 0)
