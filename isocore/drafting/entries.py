"""A draft's entries: the user's own, and the proposals with what speaks for each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from isocore.core.arrays import Values
from isocore.drafting.ranker import Shortlist
from isocore.io.lexicons.drafts import COLUMNS, Status


@dataclass(frozen=True, eq=False)
class Entries:
    given: tuple[tuple[str, str, Status], ...]
    """The seeds and the answers, as they were typed."""
    words: tuple[str, ...]
    """The source words of ``shortlist``, the most frequent first."""
    targets: tuple[str, ...]
    """By their rows."""
    shortlist: Shortlist
    kinds: tuple[str, ...]
    """Of evidence, as in ``shortlist.support``."""
    glossed: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The words that a source in ``given`` stands for, if it is a gloss."""

    @property
    def columns(self) -> tuple[str, ...]:
        return (*COLUMNS, *self.kinds)

    @cached_property
    def surest_first(self) -> Values:
        """The probabilities of the first proposals."""
        return np.sort(self.shortlist.probabilities[:, 0].astype(float))[::-1]

    @cached_property
    def expected_precision(self) -> Values:
        """Among the surest proposal, the surest two, and so on."""
        return np.cumsum(self.surest_first) / np.arange(1, len(self.words) + 1)

    def answered(self, answers: Mapping[tuple[str, str], Status]) -> "Entries":
        """Return these with other answers, and nothing fitted again."""
        seeds: dict[tuple[str, str], Status] = {own[:2]: "seed" for own in self.given if own[2] == "seed"}
        return replace(self, given=tuple((*pair, status) for pair, status in (seeds | dict(answers)).items()))

    def words_of(self, source: str) -> tuple[str, ...]:
        """Return a source of ``given`` as it was typed, and the words that it stands for."""
        return source, *self.glossed.get(source, ())

    def rows(self) -> Iterator[tuple[Any, ...]]:
        """Yield ``columns``: the user's own translations, the proposals, and last what was rejected."""
        ranks: dict[str, int] = {}

        def ranked(source: str, target: str, *rest: object) -> tuple[Any, ...]:
            ranks[source] = ranks.get(source, 0) + 1
            return source, target, ranks[source], *rest

        blank = [None] * len(self.kinds)
        yield from (ranked(*own[:2], 1.0, own[2], *blank) for own in self.given if own[2] != "rejected")
        answered = {(word, target) for source, target, _ in self.given for word in self.words_of(source)}
        settled = {word for source in ranks for word in self.words_of(source)}
        for word, target, probability, support in self._proposals(slice(None)):
            if word not in settled and (word, target) not in answered:
                yield ranked(word, target, probability, "proposed", *support)
        yield from (ranked(*own[:2], 0.0, own[2], *blank) for own in self.given if own[2] == "rejected")

    def proposals(self, place: int) -> list[tuple[str, float, list[float]]]:
        """Return the candidates of ``words[place]``, each with its probability and the support of each kind."""
        return [own[1:] for own in self._proposals(slice(place, place + 1))]

    def _proposals(self, places: slice) -> Iterator[tuple[str, str, float, list[float]]]:
        own, words = self.shortlist, self.words[places]
        cells = np.nonzero(own.probabilities[places] > 0)
        return zip(
            [words[place] for place in cells[0].tolist()],
            [self.targets[row] for row in own.rows[places][cells].tolist()],
            own.probabilities[places][cells].astype(float).round(4).tolist(),
            (own.support[places][cells].astype(float).round(1) + 0.0).tolist(),
            strict=True,
        )
