"""Fitting and scoring a map under a protocol, and what ``isocore.align`` returns."""

from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from typing import Any

import numpy as np

from isocore.alignment import METHODS, Observer, fit_alignment
from isocore.alignment.method import MethodSettings
from isocore.core.alignment import Alignment
from isocore.core.arrays import Values
from isocore.core.lexicon import Pairs
from isocore.core.progress import Progress, part, silent
from isocore.core.similarity import Retrieval
from isocore.core.space import Space
from isocore.evaluation.induction import Ranking, Translator
from isocore.evaluation.protocol import Protocol
from isocore.evaluation.scores import SCORE_TITLES, Bin, Estimate, score, score_by_frequency
from isocore.evaluation.watching import Watch


@dataclass(frozen=True, eq=False)
class AlignResult:
    """A map and its scores on held-out words. A score that was not computed is ``None``."""

    source: Space
    target: Space
    alignment: Alignment = field(repr=False)
    protocol: Protocol = field(repr=False)
    ranking: Ranking | None = field(repr=False)
    scores: dict[str, Estimate]
    """Each score with its 95% interval, by its name in the JSON output."""
    bins: tuple[Bin, ...] = field(repr=False)
    penalty: Values | None = field(repr=False)
    """CSLS's penalty for each target word, kept because it takes a pass over all pairs of words."""
    settings: dict[str, Any]
    notes: tuple[str, ...]

    @property
    def p_at_1(self) -> float | None:
        return self._value("p_at_1")

    @property
    def p_at_5(self) -> float | None:
        return self._value("p_at_5")

    @property
    def p_at_10(self) -> float | None:
        return self._value("p_at_10")

    @property
    def mrr(self) -> float | None:
        return self._value("mrr")

    @property
    def mrr_per_pair(self) -> float | None:
        return self._value("mrr_per_pair")

    @property
    def coverage(self) -> float | None:
        return self.protocol.coverage

    @property
    def trusted(self) -> bool | None:
        """For a method that uses no dictionary, whether its map can be believed. ``alignment.trust`` says why."""
        return self.alignment.trust.trusted if self.alignment.trust else None

    @property
    def queries(self) -> int:
        return len(np.unique(self.ranking.source)) if self.ranking else 0

    @property
    def translator(self) -> Translator:
        return _translator(self)

    def translate(self, word: str, count: int = 10) -> list[tuple[str, float]]:
        """Return the best translations of a source word, each with its cosine."""
        found = self.translator.candidates(np.array([self.source.row_of(word)]), count)
        return list(zip((self.target.words[row] for row in found.rows[0]), found.scores[0].tolist(), strict=True))

    def to_dict(self) -> dict[str, Any]:
        """Return the object that ``isocore align --json`` prints."""
        counted = None if self.p_at_1 is None or self.coverage is None else self.p_at_1 * self.coverage
        return {
            **{key: self._value(key) for key in SCORE_TITLES},
            "coverage": self.coverage,
            "trusted": self.trusted,
            "trust": self.alignment.trust and [asdict(item) for item in self.alignment.trust.evidence],
            "p_at_1_counting_uncovered": counted,
            "intervals": {key: [value.low, value.high] for key, value in self.scores.items()} or None,
            "by_frequency": [asdict(band) for band in self.bins] or None,
            "queries": self.queries,
            "seed_pairs": len(self.protocol.seeds),
            "folds": len(self.protocol.folds),
            "overlap": self.protocol.overlap,
            "dropped": self.protocol.dropped,
            "source": self.source.summary(),
            "target": self.target.summary(),
            "settings": self.settings,
            "notes": list(self.notes),
        }

    def _value(self, key: str) -> float | None:
        return self.scores[key].value if self.scores else None


@lru_cache(maxsize=2)  # each holds a copy of both spaces
def _translator(result: AlignResult) -> Translator:
    return replace(Translator.of(result.alignment, result.source, result.target, "nn"), penalty=result.penalty)


def fit_and_score(
    source: Space,
    target: Space,
    protocol: Protocol,
    method: str,
    settings: MethodSettings,
    *,
    retrieval: Retrieval = "nn",
    seed: int = 0,
    progress: Progress = silent,
    observe: Observer | None = None,
) -> AlignResult:
    """Fit the map on the protocol's seeds, and rank each fold's test words with a map that has not seen them."""
    share = 1 / (1 + len(protocol.folds) * protocol.cross_validated)

    def fit(seeds: Pairs, number: int, observer: Observer | None = None) -> Alignment:
        report = part(progress, number * share, (number + 0.7) * share)
        report(0, "Fitting the map")
        return fit_alignment(source, target, seeds, method, settings, seed=seed, progress=report, observe=observer)

    def searchable(alignment: Alignment, number: int) -> Translator:
        report = part(progress, (number + 0.7) * share, (number + 1) * share)
        return Translator.of(alignment, source, target, retrieval, report)

    if METHODS[method].scored_on_the_way and protocol.folds:
        watch = Watch(source, target, protocol.folds[0].test, observe)
        alignment = watch.annotated(fit(protocol.seeds, 0, watch))
    else:
        alignment = fit(protocol.seeds, 0, observe)
    translator = searchable(alignment, 0)
    rankings = [
        (searchable(fit(fold.train, number), number) if protocol.cross_validated else translator).rank(fold.test)
        for number, fold in enumerate(protocol.folds, 1)
    ]
    ranking = Ranking.join(rankings) if rankings else None
    return AlignResult(
        source,
        target,
        alignment,
        protocol,
        ranking,
        score(ranking, seed) if ranking else {},
        score_by_frequency(ranking, len(source), seed) if ranking and source.frequency_ordered else (),
        translator.penalty,
        {"method": method, **alignment.settings, "retrieval": retrieval, "seed": seed},
        protocol.notes + alignment.notes,
    )
