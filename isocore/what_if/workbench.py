"""The spaces that a setup needs, and its score on the seeds, on the test and by chance."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import Any, TypeVar

import numpy as np

from isocore.core.arrays import Values
from isocore.core.errors import InputError
from isocore.core.lexicon import Pairs
from isocore.core.space import Space, frozen
from isocore.drafting.drafter import Drafter
from isocore.drafting.evaluation import rank_test_words
from isocore.drafting.languages import Languages, Model
from isocore.drafting.supervision import Supervision
from isocore.evaluation.bli.fixed_words import FixedScore, FixedWords, third_of
from isocore.evaluation.bli.protocol import Fold, Protocol
from isocore.evaluation.text_samples import TextSamples
from isocore.io.temporary import scratch_folder
from isocore.text.lemmas import NO_LEMMATIZER
from isocore.training import ALGORITHMS, Trainer
from isocore.training.algorithm import Snapshot
from isocore.what_if.setup import Setup
from isocore.word_alignment.bitext import Bitext, Spaces

T = TypeVar("T")

_CHOOSING_WORDS = 4_000
"""The source words that take part in a choice, beside the seeds. CSLS with all of them would take most of the time."""
_ONE_FOLD_FROM = 4_000  # seed pairs


@dataclass(frozen=True, eq=False)
class Workbench:
    fixed: FixedWords
    samples: TextSamples
    snapshot: Snapshot
    source_samples: TextSamples | None
    parallel: Callable[[Spaces], Bitext] | None
    """Reads the parallel text for a draft."""
    usual: Setup
    _made: dict[Any, Any] = field(default_factory=dict)
    _locks: dict[Any, Lock] = field(default_factory=dict)

    @property
    def seed(self) -> int:
        return self.samples.trainer.seed

    def describe(self, setup: Setup) -> str:
        return setup.describe(self.source_samples.corpus.name if self.source_samples else None)

    def on_test(self, setup: Setup) -> FixedScore:
        if setup.draft:
            return self._drafted(setup)
        return self.fixed.score(*self.spaces(setup), setup.map, self._protocol(setup), self.seed)

    def on_seeds(self, setup: Setup) -> float:
        """Return the sum of the reciprocal ranks of held-out seeds. It is steadier than a count of hits."""
        return float(self.reciprocal_ranks(setup).sum())

    def reciprocal_ranks(self, setup: Setup) -> Values:
        """Return 1/rank for each seed that the setup's spaces have, held out with a third of the others."""
        return self._once(("on seeds", setup), lambda: self._reciprocal_ranks(setup))

    def by_chance(self, setup: Setup) -> FixedScore:
        """Score a setup's map on the same text with its words in random order."""

        def score() -> FixedScore:
            mixed = self._once("mixed", lambda: self.samples.train(self.samples.mixed()).space)
            source, target = self.spaces(setup)[0], _narrowed(mixed, setup.dim)
            protocol = self._once(("mixed", setup.same_subject), lambda: self.fixed.protocol(source, target))
            return self.fixed.score(source, target, setup.map, protocol, self.seed)

        return self._once(("by chance", setup), score)

    def with_fewer_seeds(self, halvings: int, least: int) -> list[FixedScore]:
        """Return the scores with the first half of the seed pairs, the first quarter and so on, the fewest first."""
        if not (protocol := self._protocol(self.usual)):
            return []
        counts = (count for times in range(halvings, 0, -1) if (count := len(protocol.seeds) >> times) >= least)
        spaces = self.spaces(self.usual)
        return [self.fixed.score(*spaces, self.usual.map, protocol.limited(count), self.seed) for count in counts]

    def spaces(self, setup: Setup) -> tuple[Space, Space]:
        source = _narrowed(self._own_source().space, setup.dim) if setup.same_subject else self.fixed.source
        return source, _narrowed(self._target(setup).space, setup.dim)

    def _own_source(self) -> Snapshot:
        samples = self.source_samples
        assert samples
        return self._once("source", lambda: samples.train(samples.corpus))

    def _target(self, setup: Setup) -> Snapshot:
        if setup.epochs:
            return self._once((setup.algorithm, setup.epochs), lambda: self._trained_in_epochs(setup))
        if setup.lemmatizer != NO_LEMMATIZER:
            return self._once(setup.lemmatizer, lambda: self.samples.train(self.samples.lemmatized(setup.lemmatizer)))
        return self.snapshot

    def _trained_in_epochs(self, setup: Setup) -> Snapshot:
        entry, arguments = ALGORITHMS[setup.algorithm], setup.training(self.samples.trainer.settings.tokenizer)
        settings, engine = entry.configure(arguments["preset"], arguments["settings"]), entry.preferred.get("small")
        trainer = Trainer.choose(setup.algorithm, settings, engine=engine, snapshots=False, seed=self.seed)
        with scratch_folder() as scratch:  # of its own, as two slow options run side by side
            *_, finished = trainer.train(trainer.read(self.samples.path, scratch, encoding=self.samples.encoding))
        return finished

    def _protocol(self, setup: Setup) -> Protocol | None:
        words = setup.same_subject, setup.lemmatizer, setup.epochs
        return self._once(words, lambda: self.fixed.protocol(*self.spaces(setup)))

    def _reciprocal_ranks(self, setup: Setup) -> Values:
        if not (protocol := self._protocol(setup)):
            return np.zeros(1)
        source, target = self.spaces(setup)
        rows = np.union1d(np.arange(min(len(source), _CHOOSING_WORDS)), protocol.seeds.source)
        source, seeds = source.take(rows), Pairs(np.searchsorted(rows, protocol.seeds.source), protocol.seeds.target)
        words = [source.words[row] for row in seeds.source]
        thirds = np.array([third_of(word, self.seed, "choice") for word in words])
        asked = np.array([self.fixed.source.find(word) is not None for word in words])
        ample = len(getattr(self._protocol(self.usual), "seeds", ())) >= _ONE_FOLD_FROM
        any_case = protocol.folds[0].any_case
        tests = (seeds[(thirds == third) & asked] for third in range(1 if ample else 3))
        # A seed with a held-out word's translation would reward looking it up.
        folds = (
            Fold(seeds[(thirds != third) & ~np.isin(seeds.target, test.target)], test, any_case)
            for third, test in enumerate(tests)
        )
        if not (usable := tuple(fold for fold in folds if fold.train and fold.test)):
            return np.zeros(1)
        ranking = setup.map.experiment(source, target, replace(protocol, folds=usable), self.seed).ranking()
        return 1 / ranking.best().rank

    def _drafted(self, setup: Setup) -> FixedScore:
        spaces = self.spaces(setup)
        languages = Languages.of(spaces, self.parallel and self.parallel(spaces), setup.map.normalize)
        models = (
            _model(self._own_source(), setup.dim) if setup.same_subject else None,
            _model(self._target(setup), setup.dim),
        )
        supervision = Supervision(languages, self.fixed.seeds, self.fixed.test, models=models, seed=self.seed)
        if not (ranking := rank_test_words(Drafter(supervision))):
            raise InputError("No test word can be checked.")
        return self.fixed.scored(spaces[0], ranking, len(supervision.seeds.pairs))

    def _once(self, key: Any, make: Callable[[], T]) -> T:
        """Return ``make()``, computed once for a key. A thread that needs what another is making waits for it."""
        with self._locks.setdefault(key, Lock()):
            if key not in self._made:
                self._made[key] = make()
        return self._made[key]


def _narrowed(space: Space, dim: int) -> Space:
    return space if dim >= space.dimension else replace(space, vectors=frozen(space.vectors[:, :dim].copy()))


def _model(trained: Snapshot, dim: int) -> Model:
    subwords = trained.subwords
    assert subwords
    return lambda words: subwords.vectors_of(words)[:, :dim]
