"""One what-if from start to end: the curve, the verdict, the options and the forecast."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from isocore.core.kernel.cores import side_by_side
from isocore.core.lexicon import Lexicon
from isocore.core.progress import Progress, part
from isocore.core.provenance import provenance
from isocore.core.space import Space
from isocore.diagnosis.guards import GuardedPair, Lexicons
from isocore.diagnosis.pair_check import PairCheck
from isocore.diagnosis.remedies.control import LANGUAGES, NOVELS, TESTAMENTS, recorded_control
from isocore.evaluation.bli.fixed_words import FixedWords, band_counts
from isocore.evaluation.forecast import Forecast
from isocore.evaluation.text_samples import TextSamples
from isocore.io.files import File
from isocore.what_if.curve import CurveObserver, measure_curve
from isocore.what_if.options import OptionTrials, offers, ranked
from isocore.what_if.outlook import usual_goals
from isocore.what_if.result import Checked, Texts, WhatIfResult
from isocore.what_if.setup import Setup
from isocore.what_if.testament import Testament
from isocore.what_if.workbench import Workbench
from isocore.word_alignment.bitext import Bitext, Spaces

_SEED_HALVINGS, _LEAST_SEEDS = 4, 10
_SLOW_TRIALS = 2  # these start first, so that no core is idle at the end


@dataclass(frozen=True, eq=False, kw_only=True)
class Inquiry:
    texts: Texts
    fixed: FixedWords
    samples: TextSamples
    source_samples: TextSamples | None
    parallel: Callable[[Spaces], Bitext] | None
    """Reads the parallel text for two spaces."""
    usual: Setup
    draft_on_links: Callable[[], str] | None
    """Gives a draft's headline, if the test is made of word links. A draft would only repeat those."""
    lexicons: tuple[Lexicon, ...]
    files: tuple[File, ...]
    """Those of the parallel text."""

    def run(
        self,
        sizes: tuple[int, ...],
        goal: float | None,
        requested: Sequence[str],
        progress: Progress,
        observe: CurveObserver | None,
    ) -> WhatIfResult:
        """Measure the curve and the options, and fit the forecast. The caller adds the settings and commands."""
        fixed, samples, on_links = self.fixed, self.samples, self.draft_on_links is not None
        on_all, curve = measure_curve(samples, fixed, self.usual.map, part(progress, 0, 0.3), observe)
        bench = Workbench(fixed, samples, on_all, self.source_samples, self.parallel, self.usual)
        score, ordered = curve[-1].score, samples.has_word_order()
        options = OptionTrials(bench, score, may_draft=not on_links)
        trials = options.trials(requested) if ordered else []
        others: list[Callable[[], Any]] = [
            self.draft_on_links if self.draft_on_links and ordered else lambda: None,
            lambda: self._checked(bench, options.best_spaces() if ordered else self.usual),
            lambda: self.parallel and Testament.of(self.parallel((None, None))),
            lambda: bench.by_chance(self.usual),
            lambda: (*bench.with_fewer_seeds(_SEED_HALVINGS, _LEAST_SEEDS), score),
        ]
        calls: list[Callable[[], Any]] = [*trials[:_SLOW_TRIALS], *others, *trials[_SLOW_TRIALS:]]
        found = side_by_side(calls, lambda done: progress(0.3 + 0.7 * done / len(calls), "Trying what would help"))
        results = dict(zip(calls, found, strict=True))
        draft, checked, testament, chance, seed_curve = (results[call] for call in others)
        matched = on_all.tokens, score.seed_pairs, band_counts(fixed.source, fixed.rows), self.usual.map.method
        inputs: list[Space | Lexicon] = [fixed.source, fixed.seeds, fixed.test]
        corpora = (File.at(read.path) for read in (samples, self.source_samples) if read)
        return WhatIfResult(
            source=fixed.source.name,
            name=samples.corpus.name,
            texts=self.texts,
            seeds=fixed.seeds,
            test=fixed.test,
            word_list=Lexicon(tuple(pair for listed in self.lexicons for pair in listed.pairs), self.lexicons[0].name),
            usual=self.usual,
            checked=checked,
            curve=curve,
            seed_curve=seed_curve,
            chance=chance,
            forecast=Forecast.of([point.score for point in curve], seed_curve, grows=ordered, on_links=on_links),
            sizes=sizes,
            goals=usual_goals(score.precision.value) if goal is None else (goal,),
            options=ranked(results[trial] for trial in trials),
            offers=tuple(offers(self.usual, on_all.tokens, requested)) if ordered else (),
            recorded=tuple(recorded_control(*matched, TESTAMENTS if on_links else NOVELS, name) for name in LANGUAGES),
            testament=testament,
            draft=draft,
            notes=(
                *(f"{given.name}: {note}" for given in inputs for note in given.notes),
                *fixed.notes,
                *samples.corpus.notes,
            ),
            settings={},
            provenance=provenance([fixed.source, *self.lexicons, *corpora, *self.files]),
        )

    def _checked(self, bench: Workbench, setup: Setup) -> Checked:
        normalize, lexicons = self.usual.map.normalize, Lexicons(self.fixed.seeds, self.fixed.test)
        seed = self.samples.trainer.seed
        check = PairCheck(
            normalize=normalize, retrieval="nn", seed=seed, keep_leakage=False, remedies=False, own_control=None
        )
        found = check.diagnose(GuardedPair.of(*bench.spaces(setup), lexicons, normalize, drop_affixes=False), None)
        changes = None if setup == self.usual else bench.describe(setup)
        return Checked(found.verdict or "undecided", found.meaning, found.scores()["p_at_1"], changes)
