"""What a draft is given, and the seeds that follow from it."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import filterfalse

from isocore.core.lexicon import Lexicon, Pairs, Resolved
from isocore.core.lexicon.glosses import GlossReader
from isocore.core.normalize import DEFAULT_NORMALIZATION
from isocore.core.space import Space
from isocore.drafting.bitext import Bitext
from isocore.drafting.languages import Languages, Model, Vocabulary
from isocore.evaluation.bli.protocol import usable
from isocore.io.lexicons.drafts import Status
from isocore.workspace.cache import NOTHING_KEPT, Steps

NO_LEXICON = Lexicon(())
MOST_SEEDS = 50_000


@dataclass(frozen=True, eq=False, kw_only=True)
class Materials:
    source: Space
    target: Space
    train: Lexicon = NO_LEXICON
    test: Lexicon = NO_LEXICON
    accepted: Lexicon = NO_LEXICON
    rejected: Lexicon = NO_LEXICON
    bitext: Bitext | None = None
    models: tuple[Model | None, Model | None] = None, None
    normalize: str = DEFAULT_NORMALIZATION
    seed: int = 0
    steps: Steps = NOTHING_KEPT
    """Its key must cover the spaces, the bitext, the models and ``normalize``."""

    @cached_property
    def tested(self) -> Resolved:
        return (usable if self.test else Lexicon.resolve)(self.test, self.source, self.target)

    @cached_property
    def given(self) -> dict[tuple[str, str], Status]:
        """The user's own entries as they were typed. An answer overrules a seed, and a test word is no seed."""
        source = GlossReader(self.source)
        seeds = (pair for pair in self.train.pairs if not all(map(self._is_tested, source.words(pair[0]))))
        return _statuses(Lexicon(tuple(seeds)), self.accepted, self.rejected)

    @cached_property
    def glossed(self) -> dict[str, tuple[str, ...]]:
        """The words that each gloss among the sources of ``given`` stands for, other than test words."""
        source = GlossReader(self.source)
        found = ((typed, source.words(typed)) for typed, _ in self.given)
        return {typed: tuple(filterfalse(self._is_tested, words)) for typed, words in found if words != [typed]}

    @cached_property
    def languages(self) -> Languages:
        sides = zip((self.source, self.target), self.models, strict=True)
        source, target = (
            Vocabulary.of(space, [pair[side] for pair in self._teaching.pairs], self.normalize, model)
            for side, (space, model) in enumerate(sides)
        )
        return Languages(source, target, self.bitext, self.steps)

    @cached_property
    def seeds(self) -> Resolved:
        """The seeds and the accepted entries, as rows of ``languages``."""
        return self._teaching.resolve(self.languages.source.space, self.languages.target.space)

    def with_status(self, *statuses: Status) -> Lexicon:
        """Return some of the user's entries, with each gloss as its words."""
        return Lexicon(tuple(pair for pair, status in self._given_words.items() if status in statuses))

    @property
    def answers(self) -> tuple[tuple[str, str], ...]:
        """The accepted entries that can teach, in the order given."""
        return self._untested(self.with_status("accepted")).pairs

    def after(self, answers: int) -> "Materials":
        """Return these with only so many ``answers``, and no proposal rejected. A rejected seed stays out."""
        accepted = Lexicon(self.answers[:answers])
        return replace(self, train=self.with_status("seed"), accepted=accepted, rejected=NO_LEXICON)

    def right_answers(self, resolved: Resolved) -> Pairs:
        """Return a lexicon's pairs, in every spelling that it cannot tell apart."""
        if not resolved.any_case:
            return resolved.pairs
        words = self.languages.target.space.words
        rows = zip(resolved.pairs.source.tolist(), resolved.pairs.target.tolist(), strict=True)
        return Pairs.of((source, row) for source, target in rows for row in self.target.spellings(words[target]))

    @property
    def notes(self) -> tuple[str, ...]:
        notes = list(self.bitext.notes if self.bitext else ())
        train = self.train.in_words(self.source, self.target)
        if overlap := len(train) - len(self._untested(train)):
            notes.append(
                f"Pairs that were removed from the seeds, because their word is a test word: {overlap:,}. "
                "A proposal that repeats one counts as wrong, unless the test lists it too."
            )
        if len(self._teaching) == MOST_SEEDS:
            notes.append(f"All your entries are kept, and the first {MOST_SEEDS:,} were fitted on.")
        for own in (self.languages.source, self.languages.target):
            if made := int(own.has_vector[own.size :].sum()):
                notes.append(
                    f"Listed words that got their vector from the fastText model of {own.space.name}: {made:,}."
                )
        return tuple(notes)

    @cached_property
    def _teaching(self) -> Lexicon:
        """A pair teaches if either word has a vector."""
        pairs = self.answers + self.with_status("seed").pairs
        if not any(self.models):
            pairs = tuple(own for own in pairs if (self.source.find(own[0]), self.target.find(own[1])) != (None, None))
        return Lexicon(pairs[:MOST_SEEDS])

    @cached_property
    def _given_words(self) -> dict[tuple[str, str], Status]:
        lexicons = self.train, self.accepted, self.rejected
        train, accepted, rejected = (lexicon.in_words(self.source, self.target) for lexicon in lexicons)
        return _statuses(self._untested(train), accepted, rejected)

    def _untested(self, lexicon: Lexicon) -> Lexicon:
        return Lexicon(tuple(pair for pair in lexicon.pairs if not self._is_tested(pair[0])))

    def _is_tested(self, word: str) -> bool:
        return bool(self.test) and not self._tested_rows.isdisjoint(self.source.spellings(word))

    @cached_property
    def _tested_rows(self) -> set[int]:
        return set(self.tested.known_sources.tolist())


def _statuses(seeds: Lexicon, accepted: Lexicon, rejected: Lexicon) -> dict[tuple[str, str], Status]:
    lexicons: dict[Status, Lexicon] = {"seed": seeds, "accepted": accepted, "rejected": rejected}
    return {pair: status for status, lexicon in lexicons.items() for pair in lexicon.pairs}
