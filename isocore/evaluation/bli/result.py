"""What ``isocore.align`` returns."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from isocore.alignment.unsupervised.trust import describe
from isocore.core.alignment import Alignment
from isocore.core.arrays import Values
from isocore.core.display.numbers import show
from isocore.core.display.plurals import counted
from isocore.core.display.result import Part, Result, noted
from isocore.core.provenance import Provenance
from isocore.core.space import Space
from isocore.evaluation.bli.carrying import KeptNeighbours
from isocore.evaluation.bli.protocol import Protocol
from isocore.evaluation.bli.ranking import Ranking, Translator
from isocore.evaluation.bli.scores import SCORE_MEANINGS, SCORE_TITLES, WITHOUT_COPIES, Bin, Estimate, score


def _score(key: str) -> Any:
    return property(lambda self: self.scores[key].value if self.scores else None, doc=SCORE_MEANINGS[key])


@dataclass(frozen=True, eq=False, repr=False)
class AlignResult(Result):
    """A map and its scores on held-out words. A score that was not computed is ``None``."""

    source: Space
    target: Space
    alignment: Alignment
    protocol: Protocol
    ranking: Ranking | None
    scores: dict[str, Estimate]
    """Each score with its 95% interval, by its name in the JSON output."""
    bins: tuple[Bin, ...]
    penalty: Values | None
    """CSLS's penalty for each target word, kept because it takes a pass over all pairs of words."""
    settings: dict[str, Any]
    notes: tuple[str, ...]
    chance: Estimate | None = None
    """P@1 of the best rotation when the target's vectors are shuffled."""
    kept_neighbours: KeptNeighbours | None = None

    p_at_1, p_at_5, p_at_10, mrr, mrr_per_pair = map(_score, ("p_at_1", "p_at_5", "p_at_10", "mrr", "mrr_per_pair"))

    @property
    def p_at_1_without_copies(self) -> float | None:
        scores = score(self.ranking, WITHOUT_COPIES) if self.ranking else {}
        return scores["p_at_1"].value if scores else None

    @property
    def shuffled_p_at_1(self) -> float | None:
        return self.chance.value if self.chance else None

    @property
    def provenance(self) -> Provenance | None:
        return self.alignment.provenance

    @property
    def coverage(self) -> float | None:
        return self.protocol.coverage

    @property
    def trusted(self) -> bool | None:
        """For a method that uses no dictionary, whether its map can be believed. ``alignment.trust`` says why."""
        return self.alignment.trust.trusted if self.alignment.trust else None

    @property
    def queries(self) -> int:
        return self.ranking.words if self.ranking else 0

    @property
    def translator(self) -> Translator:
        return _translator(self)

    def translate(self, word: str, count: int = 10) -> list[tuple[str, float]]:
        """Return the best translations of a source word, each with its cosine."""
        found = self.translator.candidates(np.array([self.source.row_of(word)]), count)
        return list(zip((self.target.words[row] for row in found.rows[0]), found.scores[0].tolist(), strict=True))

    def records(self) -> list[dict[str, Any]]:
        """Return a row for each score: on all test words, then in each band of frequency ranks."""
        bands = [("all", self.queries, self.scores), *((band.label, band.queries, band.scores) for band in self.bins)]
        return [
            {"bin": label, "words": words, "measure": key, **asdict(value)}
            for label, words, scores in bands
            for key, value in (scores or {}).items()
        ]

    def parts(self) -> Iterator[Part]:
        def row(label: str, words: int, scores: dict[str, Estimate] | None) -> list[str]:
            return [label, f"{words:,}", *(show(scores[key].value if scores else None) for key in SCORE_TITLES)]

        seeds = (
            f"from {counted(len(self.protocol.seeds), 'seed pair')}" if self.protocol.seeds else "with no dictionary"
        )
        yield f"{self.source.name} to {self.target.name} by {self.alignment.method}, {seeds}"
        if self.alignment.trust:
            yield describe(self.alignment.trust)
        if self.scores:
            margins = [
                "95% interval",
                "",
                *(f"{estimate.low:.2f}–{estimate.high:.2f}" for estimate in self.scores.values()),
            ]
            bands = (row(band.label, band.queries, band.scores) for band in self.bins)
            yield [
                ["Source rank", "Words", *SCORE_TITLES.values()],
                row("All", self.queries, self.scores),
                margins,
                *bands,
            ]
            unlike = "" if (value := self.p_at_1_without_copies) is None else f"; without copies {show(value)}"
            yield f"P@1 by chance {show(self.shuffled_p_at_1)}{unlike}"
            yield f"Coverage {self.coverage:.3f}; retrieval by {self.settings['retrieval']}"
        if self.kept_neighbours:
            yield str(self.kept_neighbours)
        yield from noted(self.notes)

    def to_dict(self) -> dict[str, Any]:
        """Return the object that ``isocore align --json`` prints."""
        counted = None if self.p_at_1 is None or self.coverage is None else self.p_at_1 * self.coverage
        return {
            **{key: getattr(self, key) for key in SCORE_TITLES},
            "p_at_1_without_copies": self.p_at_1_without_copies,
            "shuffled_p_at_1": self.shuffled_p_at_1,
            "kept_neighbours": self.kept_neighbours and asdict(self.kept_neighbours),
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
            "provenance": self.provenance,
        }


_LATEST: WeakKeyDictionary[AlignResult, Translator] = WeakKeyDictionary()
"""Each holds a copy of both spaces, so few are kept; and none keeps its result, whose spaces may be deleted."""


def _translator(result: AlignResult) -> Translator:
    if (found := _LATEST.get(result)) is None:
        if len(_LATEST) >= 2:
            _LATEST.clear()
        found = Translator.of(result.alignment, result.source.vectors, result.target.vectors, result.penalty)
    return _LATEST.setdefault(result, found)
