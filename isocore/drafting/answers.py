"""What a person has said about translations: a word list's seeds, and answers to a draft's proposals."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeAlias

from isocore.core.lexicon import Lexicon
from isocore.core.space import Space
from isocore.evaluation.lexicon_audit import seems_swapped
from isocore.io.lexicons import Columns, choose_part, lexicon_from_table, read_parts
from isocore.io.lexicons.drafts import OwnCells, is_draft, read_draft
from isocore.io.streams import unpacked_name

Pair: TypeAlias = tuple[str, str]
Verdict: TypeAlias = Literal["accepted", "rejected"]
Role: TypeAlias = Literal["seed"] | Verdict
NO_LEXICON = Lexicon(())


@dataclass(frozen=True)
class Answers:
    """Verdicts on pairs, in the order given. Each is about that very spelling, and a later one overrules an earlier.

    >>> answers = Answers.of([("word", "palabra")], "accepted") + Answers.of([("Word", "palabra")], "rejected")
    >>> answers.pairs("accepted"), answers.changed([("word", "palabra", None)]).pairs("accepted")
    ((('word', 'palabra'),), ())
    """

    given: tuple[tuple[str, str, Verdict], ...] = ()

    @classmethod
    def of(cls, pairs: Iterable[Pair], verdict: Verdict) -> "Answers":
        return cls().changed((*pair, verdict) for pair in pairs)

    def __len__(self) -> int:
        return len(self.given)

    def __add__(self, later: "Answers") -> "Answers":
        return self.changed(later.given)

    @cached_property
    def verdicts(self) -> dict[Pair, Verdict]:
        return {(source, target): verdict for source, target, verdict in self.given}

    def pairs(self, verdict: Verdict) -> tuple[Pair, ...]:
        return tuple(pair for pair, given in self.verdicts.items() if given == verdict)

    def changed(self, changes: Iterable[tuple[str, str, Verdict | None]]) -> "Answers":
        """Return these with more answers. ``None`` takes one back."""
        verdicts = dict(self.verdicts)
        for source, target, verdict in changes:
            verdicts.pop((source, target), None)
            if verdict:
                verdicts[source, target] = verdict
        return Answers(tuple((*pair, verdict) for pair, verdict in verdicts.items()))

    def swapped(self) -> "Answers":
        return Answers(tuple((target, source, verdict) for source, target, verdict in self.given))


@dataclass(frozen=True)
class WordList:
    """All that one input says. Its ``seeds`` carry its name and its reader's notes, even where there are none."""

    seeds: Lexicon = NO_LEXICON
    answers: Answers = Answers()
    own_cells: OwnCells = field(default_factory=OwnCells)
    typed_over: tuple[Pair, ...] = ()
    """Entries of the user's that were corrected in the file, as they were before."""
    carried: bool = False
    """Whether a draft's file holds all that the input's file does, so that it may be written over that."""

    @classmethod
    def of(cls, lexicon: Lexicon, role: Role) -> "WordList":
        return cls(lexicon) if role == "seed" else cls(replace(lexicon, pairs=()), Answers.of(lexicon.pairs, role))

    @classmethod
    def read(
        cls,
        path: Path,
        role: Role = "seed",
        *,
        encoding: str = "utf-8",
        columns: Columns | None = None,
        sheet: str | None = None,
        language: str | None = None,
    ) -> "WordList":
        """Read a lexicon, whose pairs get ``role``, or a draft's file, whose rows keep their own statuses.

        A draft's proposals are left out: as seeds they would only confirm themselves.
        """
        kind, tables = read_parts(path, encoding, language)
        table = choose_part(kind, tables, sheet if kind == "sheet" else language)
        if not is_draft(table):
            return cls.of(lexicon_from_table(table, columns=columns), role)
        draft = read_draft(table)
        seeds = tuple(row.pair for row in draft.rows if row.status == "seed")
        answers = (
            (*row.pair, row.status) for row in draft.rows if row.status == "accepted" or row.status == "rejected"
        )
        lexicon = Lexicon(seeds, unpacked_name(table.name).stem, table.name, (*table.notes, *draft.notes))
        carried = draft.wholly_read and not table.in_company
        return cls(lexicon, Answers().changed(answers), draft.own_cells, tuple(draft.typed_over), carried)

    def oriented(self, source: Space, target: Space) -> "WordList":
        """Turn all of it round, if it fits two vocabularies far better that way."""
        if not seems_swapped(Lexicon((*self.seeds.pairs, *self.answers.verdicts)), source, target):
            return self
        note = "It fits far better with its columns the other way round, so it was used that way."
        seeds = replace(self.seeds, pairs=self.seeds.swapped().pairs, notes=(*self.seeds.notes, note))
        typed_over = tuple((right, left) for left, right in self.typed_over)
        return WordList(seeds, self.answers.swapped(), self.own_cells.swapped(), typed_over, self.carried)
