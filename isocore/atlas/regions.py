"""Each topic's agreement, beside what would be expected of its words if topics made no difference."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from isocore.atlas.agreement import (
    MEANINGS,
    NEIGHBOURS,
    Agreement,
    Basis,
    by_neighbours,
    by_translations,
    testable_words,
)
from isocore.atlas.expectation import crowding_terms, departures, frequency_terms, predicted
from isocore.atlas.topics import find_topics
from isocore.core.arrays import Rows, Values
from isocore.core.display.numbers import show
from isocore.core.display.plurals import counted
from isocore.core.display.result import Part, Result
from isocore.core.errors import InputError
from isocore.core.progress import Progress, silent
from isocore.core.settings import choose
from isocore.evaluation.bli.result import AlignResult

LEAST_TESTED = 10
"""A set of words with fewer tested ones gets no score."""

_AMPLE_TESTED = 200


@dataclass(frozen=True)
class Region:
    """One topic of the source. Its scores are ``None`` if too few of its words could be tested."""

    name: str
    words: list[str]
    tested: int
    agreement: float | None = None
    low: float | None = None
    high: float | None = None
    chance: float | None = None
    by_frequency: float | None = None
    """What its words' frequency alone would predict."""
    expected: float | None = None
    """What their frequency and their crowding would predict together."""
    differs: str = ""
    """Either "better" or "worse" if it is further from ``expected`` than noise would put it."""


@dataclass(frozen=True, eq=False, repr=False)
class RegionsResult(Result):
    """The source's topics, the one that agrees best with the target first."""

    source_name: str
    target_name: str
    regions: tuple[Region, ...]
    beyond_noise: bool
    """Whether the regions, taken together, depart from what is expected of them."""
    region_of_word: Rows
    agreement: Agreement
    by_frequency: Values
    """For each tested word, as is ``expected``."""
    expected: Values

    @property
    def by(self) -> Basis:
        return self.agreement.by

    @property
    def meaning(self) -> str:
        return f"Agreement is {MEANINGS[self.by]}."

    @property
    def headline(self) -> str:
        values, chance = self.agreement.values, self.agreement.chance.mean()
        opening = f"Agreement is {values.mean():.2f} on {counted(len(values), 'word')} (chance {chance:.2f})."
        return f"{opening} {self._finding()}"

    def _finding(self) -> str:
        if self.agreement.is_near_chance:
            return "That is so low that the alignment has failed, and the order of the regions says nothing."
        if len(scored := [region for region in self.regions if region.agreement is not None]) < 2:
            return "Too few words could be tested to compare regions."
        if not self.beyond_noise:
            return "The regions' differences are within noise, given how rare and crowded their words are."
        if marked := [region for region in scored if region.differs]:
            better, worse = ([region for region in marked if region.differs == way] for way in ("better", "worse"))
            named = (
                f"“{region.name}” has {region.agreement:.2f} where {region.expected:.2f} is expected"
                for region in (*better[:1], *worse[-1:])
            )
            return f"Regions differ by more than noise: {', and '.join(named)}."
        surest = max(scored, key=lambda region: region.low or 0), min(scored, key=lambda region: region.high or 0)
        high, low = (f"{region.agreement:.2f} for “{region.name}”" for region in surest)
        return f"It is {high} and {low}. The regions differ by more than noise, though no single one surely does."

    def records(self) -> list[dict[str, Any]]:
        return [asdict(region) for region in self.regions]

    def parts(self) -> Iterator[Part]:
        def row(region: Region) -> list[str]:
            interval = "" if region.agreement is None else f"{region.low:.2f}–{region.high:.2f}"
            baselines = map(show, (region.chance, region.by_frequency, region.expected))
            return [region.name, f"{region.tested:,}", show(region.agreement), interval, *baselines, region.differs]

        yield f"{self.source_name} to {self.target_name}. {self.headline}"
        header = ["Region", "Tested", "Agreement", "95% interval", "Chance", "By frequency", "Expected", "Differs"]
        yield [header, *map(row, self.regions)]
        yield self.meaning


def default_basis(result: AlignResult) -> Basis:
    return "translations" if testable_words(result) >= _AMPLE_TESTED else "neighbours"


def find_regions(result: AlignResult, by: Basis | None = None, progress: Progress = silent) -> RegionsResult:
    by = by or default_basis(result)
    measure = choose({"translations": by_translations, "neighbours": by_neighbours}, by, "basis of agreement")
    if by == "translations" and testable_words(result) < LEAST_TESTED:
        raise InputError(
            f"Agreement by translations needs {LEAST_TESTED} words that have one. Measure it by neighbours."
        )
    if min(len(result.source), len(result.target)) <= NEIGHBOURS:
        raise InputError(f"Agreement needs more than {NEIGHBOURS} words in each space.")
    source, topics = result.source, find_topics(result.source)
    agreement = measure(result, progress)
    frequency, crowding = frequency_terms(source, agreement.rows), crowding_terms(source, agreement.rows)
    by_frequency = predicted(agreement.values, frequency)
    expected = predicted(agreement.values, np.hstack([frequency, crowding]))

    regions, groups = [], {}
    for topic, name in enumerate(topics.names):
        tested = np.flatnonzero(topics.of_word[agreement.rows] == topic)
        regions.append(
            Region(name, [source.words[row] for row in np.flatnonzero(topics.of_word == topic)], len(tested))
        )
        if len(tested) >= LEAST_TESTED:
            groups[topic] = tested
    beyond_noise, signs = departures(agreement, expected, list(groups.values()))
    for (topic, tested), sign in zip(groups.items(), signs.tolist(), strict=True):
        estimate = agreement.estimate(tested)
        regions[topic] = replace(
            regions[topic],
            agreement=estimate.value,
            low=estimate.low,
            high=estimate.high,
            chance=float(agreement.chance[tested].mean()),
            by_frequency=float(by_frequency[tested].mean()),
            expected=float(expected[tested].mean()),
            differs={1: "better", 0: "", -1: "worse"}[sign],
        )

    order = np.argsort([1 if region.agreement is None else -region.agreement for region in regions], kind="stable")
    ranked, region_of_word = tuple(regions[topic] for topic in order), np.argsort(order)[topics.of_word]
    names = source.name, result.target.name
    return RegionsResult(*names, ranked, beyond_noise, region_of_word, agreement, by_frequency, expected)
