"""What ``isocore.align`` returns."""

from dataclasses import asdict, dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from isocore.core.alignment import Alignment
from isocore.core.arrays import Values
from isocore.core.provenance import Provenance
from isocore.core.space import Space
from isocore.evaluation.bli.protocol import Protocol
from isocore.evaluation.bli.ranking import Ranking, Translator
from isocore.evaluation.bli.scores import SCORE_TITLES, WITHOUT_COPIES, Bin, Estimate, score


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
    chance: Estimate | None = field(default=None, repr=False)
    """P@1 of the best rotation when the target's vectors are shuffled."""

    @property
    def p_at_1(self) -> float | None:
        return self._value("p_at_1")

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
        return self.ranking.words if self.ranking else 0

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
            "p_at_1_without_copies": self.p_at_1_without_copies,
            "shuffled_p_at_1": self.shuffled_p_at_1,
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

    def _value(self, key: str) -> float | None:
        return self.scores[key].value if self.scores else None


_LATEST: WeakKeyDictionary[AlignResult, Translator] = WeakKeyDictionary()
"""Each holds a copy of both spaces, so few are kept; and none keeps its result, whose spaces may be deleted."""


def _translator(result: AlignResult) -> Translator:
    if (found := _LATEST.get(result)) is None:
        if len(_LATEST) >= 2:
            _LATEST.clear()
        found = Translator.of(result.alignment, result.source.vectors, result.target.vectors, result.penalty)
    return _LATEST.setdefault(result, found)
