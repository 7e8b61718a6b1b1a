"""One row of a comparison: a pair of spaces under one method."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from isocore.evaluation.bli.scores import Estimate
from isocore.measures.measure import CHANCE


@dataclass(frozen=True, kw_only=True)
class OneWay:
    """A method's scores in one direction, or the ``reason`` why it has none."""

    p_at_1: Estimate | None = None
    shuffled_p_at_1: float | None = None
    p_at_1_without_copies: float | None = None
    mrr: Estimate | None = None
    trusted: bool | None = None
    test_words: int | None = None
    seed_pairs: int | None = None
    reason: str | None = None

    def record(self) -> dict[str, Any]:
        """Return its fields, with an estimate's interval as ``KEY_low`` and ``KEY_high``."""
        flat: dict[str, Any] = {}
        for key, value in asdict(self).items():
            if key in ("p_at_1", "mrr"):
                flat |= {key + end: value and value[part] for end, part in _ENDINGS.items()}
            else:
                flat[key] = value
        return flat


_ENDINGS = {"": "value", "_low": "low", "_high": "high"}


@dataclass(frozen=True, kw_only=True)
class PairRow:
    source: str
    target: str
    method: str
    lexicon: str
    lookalikes: bool
    """Whether it was tested on words that two languages spell alike, which is no real test."""
    measures: dict[str, float | None]
    """With their levels of chance. They are the same in both directions."""
    forward: OneWay
    back: OneWay | None
    """From the target to the source, where all spaces meet each other."""
    best: bool
    p_value: float | None = None
    """Of the test against the pair's best method, corrected."""

    @property
    def lexicon_title(self) -> str:
        return "lookalikes only" if self.lookalikes else self.lexicon.replace(" (reversed)", "")

    @property
    def tested_on(self) -> str:
        return self.lexicon_title + (f" ({self.forward.test_words:,} words)" if self.forward.test_words else "")

    def reversed(self) -> "PairRow | None":
        spaces: dict[str, Any] = {"source": self.target, "target": self.source}
        return replace(self, **spaces, forward=self.back, back=None, best=False, p_value=None) if self.back else None

    def value(self, score: str) -> float | None:
        return self.measures[score] if score in self.measures else self.forward.record().get(score)

    def chance(self, score: str) -> float | None:
        return self.forward.shuffled_p_at_1 if score == "p_at_1" else self.measures.get(CHANCE.format(score))

    def record(self) -> dict[str, Any]:
        """Return it flat, with the way back as ``reverse_KEY``."""
        about = {key: value for key, value in vars(self).items() if key not in ("measures", "forward", "back")}
        back = {f"reverse_{key}": value for key, value in self.back.record().items()} if self.back else {}
        return about | self.measures | self.forward.record() | back
