"""What ``isocore.measure`` and ``isocore.inspect`` return."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from isocore.core.display.numbers import show
from isocore.core.display.plurals import counted
from isocore.core.display.result import Part, Result, noted
from isocore.core.errors import InputError
from isocore.core.provenance import Provenance, provenance
from isocore.core.space import Space
from isocore.measures import MEASURES, SCORES
from isocore.measures.geometry import DESCRIPTIONS, Geometry
from isocore.measures.measure import CHANCE, Detail

R = TypeVar("R")

_SIZES = {"evs_words": "EVS on {:,} words", "gh_words": "GH on {:,} words", "rsim_pairs": "RSIM on {:,} pairs"}


def _score(key: str) -> Any:
    return property(lambda self: self.scores[key], doc=SCORES[key].meaning)


@dataclass(frozen=True, eq=False, repr=False)
class MeasureResult(Result):
    """The measures of two spaces. A score that was not computed is ``None``."""

    source: Space
    target: Space
    details: dict[str, Detail]
    settings: dict[str, Any]
    notes: tuple[str, ...]
    provenance: Provenance

    @cached_property
    def scores(self) -> dict[str, Any]:
        """Every score, by its name in the JSON output."""
        computed = {key: value for result in self.details.values() for key, value in result.scores().items()}
        return dict.fromkeys(SCORES) | computed

    evs, evs_smallest, gh, rsim, rsim_sorted = map(_score, ("evs", "evs_smallest", "gh", "rsim", "rsim_sorted"))

    def chance(self, key: str) -> float | None:
        """Return what a paired score would be by chance."""
        return self.scores.get(CHANCE.format(key))

    def detail(self, kind: type[R]) -> R:
        for result in self.details.values():
            if isinstance(result, kind):
                return result
        name = next(name for name, measure in MEASURES.items() if measure.compute.__annotations__["return"] is kind)
        cause = " ".join(self.notes) if name in self.settings["measures"] else "Name it in `only`."
        raise InputError(f'This needs the measure "{name}", which was not computed. {cause}')

    def records(self) -> list[dict[str, Any]]:
        """Return a row for each score that was computed."""
        return [
            {"measure": key, "value": self.scores[key], "chance": self.chance(key), "more_alike": score.alike}
            for key, score in SCORES.items()
            if self.scores[key] is not None
        ]

    def parts(self) -> Iterator[Part]:
        yield f"{self.source.name} against {self.target.name}, {self.settings['normalize']}"
        rows = (row.values() for row in self.records())
        yield [["Measure", "Score", "By chance", "More alike when"]] + [
            [SCORES[key].title, show(value), show(chance), alike] for key, value, chance, alike in rows
        ]
        yield "; ".join(text.format(self.scores[key]) for key, text in _SIZES.items() if key in self.scores)
        yield from noted(self.notes)

    def to_dict(self) -> dict[str, Any]:
        """Return the object that ``isocore measure --json`` prints."""
        spaces = {"source": self.source.summary(), "target": self.target.summary()}
        about = {"settings": self.settings, "notes": list(self.notes), "provenance": self.provenance}
        return {**self.scores, **spaces, **about}


@dataclass(frozen=True, eq=False, repr=False)
class InspectResult(Result):
    """One space's geometry and health, as it was read and after preprocessing."""

    space: Space
    raw: Geometry
    preprocessed: Geometry
    settings: dict[str, Any]

    @property
    def provenance(self) -> Provenance:
        return provenance([self.space])

    def records(self) -> list[dict[str, Any]]:
        raw, preprocessed = self.raw.scores(), self.preprocessed.scores()
        return [{"measure": key, "raw": raw[key], "preprocessed": preprocessed[key]} for key in DESCRIPTIONS]

    def parts(self) -> Iterator[Part]:
        yield f"{self.space.name}: {counted(len(self.space), 'word')}, {counted(self.space.dimension, 'dimension')}"
        yield f"First words: {' '.join(self.space.words[:10])}"
        rows = ([DESCRIPTIONS[key][0], *map(show, values)] for key, *values in map(dict.values, self.records()))
        yield [["", "As read", self.settings["normalize"]], *rows]
        yield from noted(self.space.notes)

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
