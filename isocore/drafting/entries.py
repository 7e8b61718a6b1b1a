"""A draft's entries: the user's own, and the proposals with what speaks for each."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from isocore.core.arrays import Values
from isocore.drafting.answers import Answers, Pair
from isocore.drafting.examples import Examples
from isocore.drafting.headwords import Headwords
from isocore.drafting.ranker import Shortlist
from isocore.io.lexicons.drafts import AS_DRAFTED, COLUMNS, HEADWORD, SUGGESTED, OwnCells, Status


class DraftEntry(NamedTuple):
    source: str
    target: str
    probability: float
    status: Status
    support: tuple[float, ...] = ()
    """For a proposal, that of each kind of evidence."""


@dataclass(frozen=True, eq=False)
class Proposals:
    """A shortlist with its words spelled out."""

    words: tuple[str, ...]
    targets: tuple[str, ...]
    """By their rows."""
    shortlist: Shortlist

    @classmethod
    def of(cls, shortlist: Shortlist, sources: tuple[str, ...], targets: tuple[str, ...]) -> "Proposals":
        used, rows = np.unique(shortlist.rows, return_inverse=True)
        renumbered = replace(shortlist, rows=rows.reshape(shortlist.rows.shape))
        return cls(tuple(sources[row] for row in shortlist.words), tuple(targets[row] for row in used), renumbered)

    @cached_property
    def by_word(self) -> dict[str, list[DraftEntry]]:
        shortlist, found = self.shortlist, {word: list[DraftEntry]() for word in self.words}
        cells = np.nonzero(shortlist.probabilities > 0)
        chances = shortlist.probabilities[cells].astype(float).round(4).tolist()
        support = (shortlist.support[cells].astype(float).round(1) + 0.0).tolist()
        for place, row, chance, kinds in zip(
            cells[0].tolist(), shortlist.rows[cells].tolist(), chances, support, strict=True
        ):
            found[self.words[place]].append(
                DraftEntry(self.words[place], self.targets[row], chance, "proposed", tuple(kinds))
            )
        return found


@dataclass(frozen=True, eq=False)
class Entries:
    seeds: tuple[Pair, ...]
    """All of the word list, as it was typed."""
    answers: Answers
    fitted_answers: Answers
    """Those that the proposals have learnt from."""
    proposals: Proposals
    before_answers: Proposals
    kinds: tuple[str, ...]
    """Of evidence, as in an entry's ``support``."""
    glossed: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The words that one of the user's sources stands for, if that is not simply itself."""
    own_cells: OwnCells = field(default_factory=OwnCells)
    headwords: Headwords = field(default_factory=Headwords)
    examples: Examples = field(default_factory=Examples)

    @cached_property
    def given(self) -> list[DraftEntry]:
        """The seeds and the answers."""
        statuses: dict[Pair, Status] = dict.fromkeys(self.seeds, "seed")
        statuses.update(self.answers.verdicts)
        return [DraftEntry(*pair, float(status != "rejected"), status) for pair, status in statuses.items()]

    @cached_property
    def confirmed(self) -> list[DraftEntry]:
        """The user's own translations: the seeds and the accepted entries."""
        return [entry for entry in self.given if entry.status != "rejected"]

    @cached_property
    def open_proposals(self) -> dict[str, list[DraftEntry]]:
        """Those that are not answered, of each word that has no translation from the user, the commonest first."""
        settled = {word for entry in self.confirmed for word in self.words_of(entry.source)}
        rejected = set(self.answers.pairs("rejected"))
        doubted = {word for word, _ in rejected}
        found = {word: self.candidates(word) for word in self.proposals.words if word not in settled}
        found |= {
            word: [entry for entry in found[word] if entry[:2] not in rejected] for word in doubted & found.keys()
        }
        return {word: entries for word, entries in found.items() if entries}

    def candidates(self, word: str) -> list[DraftEntry]:
        """Return a word's proposals: those from before its answers, unless they are all rejections that still stand."""
        return (self.before_answers if word in self._as_before else self.proposals).by_word.get(word, [])

    def words_of(self, source: str) -> tuple[str, ...]:
        return self.glossed.get(source, (source,))

    def headword(self, word: str) -> str:
        return self._own_headwords.get(word) or self.headwords.of(word)

    @cached_property
    def surest(self) -> list[DraftEntry]:
        """The first proposals, the surest first."""
        return sorted((entries[0] for entries in self.open_proposals.values()), key=lambda entry: -entry.probability)

    @cached_property
    def expected_precision(self) -> Values:
        """Among the surest proposal, the surest two, and so on."""
        return np.cumsum([entry.probability for entry in self.surest]) / np.arange(1, len(self.surest) + 1)

    def __iter__(self) -> Iterator[DraftEntry]:
        """Yield the user's own translations, the proposals, the seeds of test words, and last what was rejected."""
        yield from (entry for entry in self.confirmed if self.words_of(entry.source))
        for entries in self.open_proposals.values():
            yield from entries
        yield from (entry for entry in self.confirmed if not self.words_of(entry.source))
        yield from (entry for entry in self.given if entry.status == "rejected")

    @property
    def columns(self) -> tuple[str, ...]:
        return (*COLUMNS, *self.kinds, HEADWORD, *AS_DRAFTED, *self.own_cells.columns)

    def rows(self) -> Iterator[tuple[Any, ...]]:
        """Yield ``columns``. A pair that is no longer proposed stays if the user has written beside it."""
        entries, written = list(self), self.own_cells.by_pair()
        listed = {entry[:2] for entry in entries}
        entries += [
            DraftEntry(*pair, 0.0, "proposed")
            for pair in written
            if pair not in listed and written[pair].keys() - {HEADWORD}
        ]
        ranks, blank = Counter[str](), [None] * len(self.kinds)
        for source, target, probability, status, support in entries:
            ranks[source] += 1
            texts = written.get((source, target), {})
            drafted = "" if SUGGESTED in texts and status == "proposed" else target, self.headwords.of(source)
            more = self.headword(source), *drafted, *(texts.get(column, "") for column in self.own_cells.columns)
            yield source, target, ranks[source], probability, status, *(support or blank), *more

    @cached_property
    def _as_before(self) -> set[str]:
        overtaken = set(self.fitted_answers.verdicts) - set(self.answers.pairs("rejected"))
        return {word for source, _ in overtaken for word in self.words_of(source)} & set(self.before_answers.words)

    @cached_property
    def _own_headwords(self) -> dict[str, str]:
        return {source: text for source, _, column, text in self.own_cells.cells if column == HEADWORD}
