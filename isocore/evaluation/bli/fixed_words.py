"""The fixed test: every test word that the source space has. One whose translation a target lacks is wrong.

It does not depend on the target, so a sample of a text, the whole text and a later, larger one meet the same test.
"""

import zlib
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from isocore.alignment import METHODS
from isocore.core.arrays import Rows
from isocore.core.display.plurals import counted
from isocore.core.errors import InputError
from isocore.core.kernel.similarity import Retrieval
from isocore.core.lexicon import Lexicon
from isocore.core.normalize import DEFAULT_NORMALIZATION
from isocore.core.space import Space
from isocore.core.spelling import fold
from isocore.evaluation.bli.experiment import Experiment
from isocore.evaluation.bli.protocol import Protocol, from_train_and_test
from isocore.evaluation.bli.ranking import MISSING, Policy, Ranking
from isocore.evaluation.bli.scores import THIN_BIN, Estimate, mean_share

RANK_BANDS = {"1–500": 500, "501–1,500": 1_500, "1,501–4,000": 4_000, "4,001–10,000": 10_000, "10,001 and over": np.inf}
"""Bands of source words by frequency, each with its last rank."""


@dataclass(frozen=True)
class MapRecipe:
    """How two spaces are mapped and searched."""

    method: str = "vecmap"
    retrieval: Retrieval = "nn"
    normalize: str = DEFAULT_NORMALIZATION
    settings: tuple[tuple[str, int], ...] = ()

    def experiment(self, source: Space, target: Space, protocol: Protocol, seed: int = 0) -> Experiment:
        settings = METHODS[self.method].configure(None, {"normalize": self.normalize, **dict(self.settings)})
        return Experiment(source, target, protocol, self.method, settings, Policy(retrieval=self.retrieval), seed)


@dataclass(frozen=True, eq=False)
class FixedScore:
    ranks: Rows
    """Of each test word's best translation, or ``MISSING``."""
    seed_pairs: int
    """How many the two spaces have."""
    p_at_1: float | None
    """The plain P@1, which ``align`` gives: on the test words that have a translation in the two spaces."""

    @property
    def hits(self) -> np.ndarray:
        return self.ranks == 1

    @property
    def precision(self) -> Estimate:
        """P@1 on the fixed test, with its 95% interval."""
        return mean_share(self.hits.astype(float))

    @property
    def mrr(self) -> float:
        return float(np.sum(1 / self.ranks[self.ranks != MISSING]) / len(self.ranks))

    @property
    def coverage(self) -> float:
        return float(np.mean(self.ranks != MISSING))


def third_of(word: str, seed: int, purpose: str = "test") -> int:
    """Deal a word to 0, 1 or 2 at random, but alike in every lexicon and space."""
    return zlib.crc32(zlib.crc32(fold(word).encode(errors="replace")).to_bytes(4) + f"{seed}{purpose}".encode()) % 3


@dataclass(frozen=True, eq=False)
class FixedWords:
    source: Space
    seeds: Lexicon
    test: Lexicon
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if len(self.rows) < THIN_BIN:
            found = counted(len(self.rows), "test word")
            raise InputError(f"{self.source.name} has only {found} of {self.test.name}. A score needs {THIN_BIN}.")

    @classmethod
    def split(cls, source: Space, target: Space, lexicon: Lexicon, seed: int) -> "FixedWords":
        """Test on a third of a lexicon's source words, with all their translations.

        A pair that has one of those translations is no seed, or a wide map would get its synonyms right by rote.
        """
        pairs = lexicon.in_words(source, target).pairs
        test = tuple(pair for pair in pairs if not third_of(pair[0], seed))
        answers = {fold(other) for word, other in test if source.find(word) is not None}
        seeds = tuple(pair for pair in pairs if third_of(pair[0], seed) and fold(pair[1]) not in answers)
        unused = len(pairs) - len(seeds) - len(test)
        note = (
            f"{lexicon.name} was split by its source words. {unused:,} of its {len(pairs):,} pairs were used on "
            "neither side, as they would give a test word's translation away."
        )
        notes = (note,) if unused else ()
        return cls(source, replace(lexicon, pairs=seeds), replace(lexicon, pairs=test, notes=()), notes)

    @cached_property
    def rows(self) -> Rows:
        """The test words' rows in the source."""
        return self.test.resolve(self.source, self.source).known_sources

    @property
    def bands(self) -> np.ndarray:
        return bands_of(self.rows)

    def protocol(self, source: Space, target: Space) -> Protocol | None:
        """Return the seeds and the test as ``align`` has them, unless these spaces lack either."""
        try:
            return from_train_and_test(source, target, self.seeds, self.test)
        except InputError:
            return None

    def score(
        self, source: Space, target: Space, recipe: MapRecipe, protocol: Protocol | None, seed: int
    ) -> FixedScore:
        if protocol is None or not protocol.seeds:
            return FixedScore(np.full(len(self.rows), MISSING), 0, None)
        return self.scored(source, recipe.experiment(source, target, protocol, seed).ranking(), len(protocol.seeds))

    def scored(self, source: Space, ranking: Ranking, seed_pairs: int) -> FixedScore:
        """Turn a ranking into a score on the fixed test.

        ``source`` may be another space of the source's language. The test words that it lacks are wrong too.
        """
        best = ranking.best()
        ranks = dict(zip(best.source.tolist(), best.rank.tolist(), strict=True))
        rows = (source.find(self.source.words[row]) for row in self.rows)
        return FixedScore(
            np.array([ranks.get(row, MISSING) for row in rows]), seed_pairs, float(np.mean(best.rank == 1))
        )


def bands_of(rows: Rows) -> np.ndarray:
    """Return the name of each source row's band."""
    return np.array(list(RANK_BANDS))[np.searchsorted(list(RANK_BANDS.values()), rows, side="right")]


def band_counts(source: Space, rows: Rows) -> dict[str, int]:
    """Count test words by their band. A source that is not in order of frequency has no bands."""
    return dict(Counter(bands_of(rows).tolist())) if source.frequency_ordered else {}
