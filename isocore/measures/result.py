"""What ``isocore.measure`` and ``isocore.inspect`` return."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from isocore.core.errors import InputError
from isocore.core.provenance import Provenance, provenance
from isocore.core.space import Space
from isocore.measures import SCORES
from isocore.measures.geometry import Geometry
from isocore.measures.measure import CHANCE, Result

R = TypeVar("R")


@dataclass(frozen=True, eq=False)
class MeasureResult:
    """The measures of two spaces. A score that was not computed is ``None``."""

    source: Space
    target: Space
    details: dict[str, Result] = field(repr=False)
    settings: dict[str, Any]
    notes: tuple[str, ...]
    provenance: Provenance = field(repr=False)

    @cached_property
    def scores(self) -> dict[str, Any]:
        """Every score, by its name in the JSON output."""
        computed = {key: value for result in self.details.values() for key, value in result.scores().items()}
        return dict.fromkeys(SCORES) | computed

    @property
    def evs(self) -> float | None:
        return self.scores["evs"]

    @property
    def evs_smallest(self) -> float | None:
        return self.scores["evs_smallest"]

    @property
    def gh(self) -> float | None:
        return self.scores["gh"]

    @property
    def rsim(self) -> float | None:
        return self.scores["rsim"]

    @property
    def rsim_sorted(self) -> float | None:
        return self.scores["rsim_sorted"]

    def chance(self, key: str) -> float | None:
        """Return what a paired score would be by chance."""
        return self.scores.get(CHANCE.format(key))

    def detail(self, kind: type[R]) -> R:
        for result in self.details.values():
            if isinstance(result, kind):
                return result
        raise InputError(f"This needs a measure that was not computed. {' '.join(self.notes)}".strip())

    def to_dict(self) -> dict[str, Any]:
        """Return the object that ``isocore measure --json`` prints."""
        spaces = {"source": self.source.summary(), "target": self.target.summary()}
        about = {"settings": self.settings, "notes": list(self.notes), "provenance": self.provenance}
        return {**self.scores, **spaces, **about}


@dataclass(frozen=True, eq=False)
class InspectResult:
    """One space's geometry and health, as it was read and after preprocessing."""

    space: Space
    raw: Geometry = field(repr=False)
    preprocessed: Geometry = field(repr=False)
    settings: dict[str, Any]

    @property
    def provenance(self) -> Provenance:
        return provenance([self.space])

    def to_dict(self) -> dict[str, Any]:
        """Return the object that ``isocore inspect --json`` prints."""
        return {
            **self.space.summary(),
            "first_words": list(self.space.words[:10]),
            "raw": self.raw.scores(),
            "preprocessed": self.preprocessed.scores(),
            "settings": self.settings,
            "notes": list(self.space.notes),
            "provenance": self.provenance,
        }
