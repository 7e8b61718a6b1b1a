"""The seeds, the answers and the test, as rows of the two languages."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import filterfalse

import numpy as np

from isocore.core.arrays import Rows
from isocore.core.lexicon import Lexicon, Pairs, Resolved
from isocore.core.lexicon.glosses import GlossReader
from isocore.core.space import Space
from isocore.core.spelling import canonical
from isocore.drafting.answers import NO_LEXICON, Answers, Pair
from isocore.drafting.languages import Languages, Model
from isocore.evaluation.bli.protocol import usable

MOST_SEEDS = 50_000


@dataclass(frozen=True, eq=False)
class Supervision:
    """An answer overrules a seed, and a test word teaches nothing."""

    given: Languages
    train: Lexicon = NO_LEXICON
    test: Lexicon = NO_LEXICON
    answers: Answers = field(default_factory=Answers)
    models: tuple[Model | None, Model | None] = None, None
    seed: int = 0

    @cached_property
    def languages(self) -> Languages:
        """The given ones, with a row for every word that teaches."""
        source, target = (
            side.with_words((pair[column] for pair in self._teaching.pairs), self.models[column])
            for column, side in enumerate((self.given.source, self.given.target))
        )
        return replace(self.given, source=source, target=target)

    @cached_property
    def seeds(self) -> Resolved:
        """The accepted pairs and the ``listed`` ones."""
        return self._teaching.resolve(*self.languages.spaces)

    @cached_property
    def tested(self) -> Resolved:
        return (usable if self.test else Lexicon.resolve)(self.test, *self.given.spaces)

    @cached_property
    def listed(self) -> Lexicon:
        """The word list's pairs that teach, with each gloss as its words."""
        verdicts = self.answers.verdicts
        unanswered = Lexicon(tuple(pair for pair in self.train.pairs if pair not in verdicts))
        return Lexicon(tuple(pair for pair in dict.fromkeys(self._untested(unanswered)) if pair not in verdicts))

    @cached_property
    def accepted(self) -> tuple[Pair, ...]:
        """The accepted pairs that teach, in the order given."""
        return self._untested(Lexicon(self.answers.pairs("accepted")))

    @cached_property
    def rejected(self) -> Pairs:
        source, target = self.given.spaces
        rows = ((_exactly(source, word), _exactly(target, other)) for word, other in self.answers.pairs("rejected"))
        return Pairs.of((left, right) for left, right in rows if left is not None and right is not None)

    @cached_property
    def settled(self) -> Rows:
        """The source words that the word list translates, which get no proposals."""
        return self.listed.resolve(*self.given.spaces).known_sources

    @cached_property
    def answered(self) -> Rows:
        return Lexicon(self.accepted).resolve(*self.given.spaces).known_sources

    @cached_property
    def uncheckable(self) -> Rows:
        """The source words against whose listed translations no proposal can be checked.

        Those are all phrases or, for a word of the text where there are not two spaces, words that the text never uses.
        """
        source, target = self.given.spaces
        pairs = self._teaching.pairs + self.test.in_words(source, target).pairs
        rows = [(row, other) for word, other in pairs for row in source.spellings(word)]
        rendered = (self.given.source.counts > 0) & (not self.given.both_embedded)
        checkable = [
            row for row, other in rows if target.find(other) is not None or not (" " in other or rendered[row])
        ]
        return np.setdiff1d([row for row, _ in rows], checkable).astype(np.intp)

    @cached_property
    def glossed(self) -> dict[str, tuple[str, ...]]:
        """The words that each of the user's sources stands for, if not simply itself. A test word is none."""
        reader = GlossReader(self.given.source.space)
        answered = {word for word, _ in self.answers.pairs("accepted")}
        found = {typed: reader.words(typed) for typed in (*(word for word, _ in self.train.pairs), *answered)}
        stands_for = {
            typed: words if typed in answered else filterfalse(self._is_tested, words) for typed, words in found.items()
        }
        return {typed: words for typed in found if (words := tuple(stands_for[typed])) != (typed,)}

    def before(self, accepted: int) -> "Supervision":
        """Return it as after so many ``accepted`` pairs, with no proposal rejected. A rejected seed stays out."""
        return replace(self, train=self.listed, answers=Answers.of(self.accepted[:accepted], "accepted"))

    def right_answers(self, resolved: Resolved) -> Pairs:
        """Return a lexicon's pairs, in every spelling that it cannot tell apart."""
        if not resolved.any_case:
            return resolved.pairs
        target = self.languages.target.space
        rows = zip(resolved.pairs.source.tolist(), resolved.pairs.target.tolist(), strict=True)
        return Pairs.of((word, row) for word, other in rows for row in target.spellings(target.words[other]))

    @property
    def notes(self) -> tuple[str, ...]:
        notes = []
        if self.test and (overlap := len(self.train.in_words(*self.given.spaces)) - len(self._untested(self.train))):
            notes.append(
                f"Seed pairs that are kept but were not learnt from, because their word is a test word: {overlap:,}. "
                "A proposal that repeats one counts as wrong, unless the test lists it too."
            )
        if len(self.uncheckable):
            absent = "" if self.given.both_embedded else ", or words that the text never uses"
            notes.append(
                f"Listed words that are left out of the scores and the precisions: {len(self.uncheckable):,}. "
                f"Their translations are all phrases{absent}."
            )
        if len(self._teaching) == MOST_SEEDS:
            notes.append(f"All your entries are kept, and the first {MOST_SEEDS:,} were fitted on.")
        for side in (self.languages.source, self.languages.target):
            if made := int(side.has_vector[side.size :].sum()):
                notes.append(
                    f"Listed words that got their vector from the parts of words in {side.space.name}: {made:,}."
                )
        return tuple(notes)

    @cached_property
    def _teaching(self) -> Lexicon:
        """A pair teaches if either word is known, or can get a vector."""
        source, target = self.given.spaces
        pairs = self.accepted + self.listed.pairs
        if not any(self.models):
            pairs = tuple(pair for pair in pairs if (source.find(pair[0]), target.find(pair[1])) != (None, None))
        return Lexicon(pairs[:MOST_SEEDS])

    def _untested(self, lexicon: Lexicon) -> tuple[Pair, ...]:
        return tuple(pair for pair in lexicon.in_words(*self.given.spaces).pairs if not self._is_tested(pair[0]))

    def _is_tested(self, word: str) -> bool:
        return bool(self.test) and not self._tested_rows.isdisjoint(self.given.source.space.spellings(word))

    @cached_property
    def _tested_rows(self) -> set[int]:
        return set(self.tested.known_sources.tolist())


def _exactly(space: Space, word: str) -> int | None:
    row = space.find(word)
    return row if row is not None and canonical(space.words[row]) == canonical(word) else None
