"""Word pairs, and the rows they name in two spaces."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from isocore.core.arrays import Rows
from isocore.core.errors import InputError
from isocore.core.lexicon.glosses import GlossReader
from isocore.core.space import Space
from isocore.core.spelling import canonical, fold, has_capitals

SPELLED_ALIKE_NAME = "words spelled alike"

_MOST_STAND_INS = 6_000  # more seeds than this add time, and rare words that say little about the map


@dataclass(frozen=True, eq=False)
class Pairs:
    """Row ``source[i]`` of one space translates to row ``target[i]`` of the other."""

    source: Rows
    target: Rows

    @classmethod
    def of(cls, rows: Iterable[tuple[int, int]]) -> "Pairs":
        table = np.array(list(rows), dtype=np.intp).reshape(-1, 2)
        return cls(table[:, 0], table[:, 1])

    def __len__(self) -> int:
        return len(self.source)

    def __getitem__(self, selection: slice | Rows | NDArray[np.bool_]) -> "Pairs":
        return Pairs(self.source[selection], self.target[selection])

    def __add__(self, other: "Pairs") -> "Pairs":
        return Pairs(np.concatenate([self.source, other.source]), np.concatenate([self.target, other.target]))

    def among(self, other: "Pairs") -> NDArray[np.bool_]:
        """Say of each pair whether it is one of the other's. This one's two arrays may be any that broadcast."""
        these, theirs = ((pairs.source.astype(np.int64) << 32) + pairs.target for pairs in (self, other))
        return np.isin(these, theirs)

    def without_sources(self, rows: Rows) -> "Pairs":
        return self[~np.isin(self.source, rows)]

    def one_to_one(self) -> "Pairs":
        """Keep, in order, each pair of which neither word has been kept before."""
        kept: dict[int, int] = {}
        taken: set[int] = set()
        for source, target in zip(self.source.tolist(), self.target.tolist(), strict=True):
            if source not in kept and target not in taken:
                kept[source] = target
                taken.add(target)
        return Pairs.of(kept.items())

    def first(self, count: int) -> "Pairs":
        """Return ``count`` pairs in order, taking each word's first translation before any word's second."""
        later = ~np.isin(np.arange(len(self)), np.unique(self.source, return_index=True)[1])
        return self[np.argsort(later, kind="stable")[:count]]


@dataclass(frozen=True, eq=False)
class Resolved:
    """A lexicon looked up in two spaces."""

    pairs: Pairs
    """The distinct usable pairs, in the lexicon's order."""
    dropped: dict[str, int]
    """How many pairs of words were not used, by reason."""
    known_sources: Rows
    """The row of every source word that the source space has, with or without a usable translation."""
    source_words: int
    """How many distinct source words the lexicon has."""
    any_case: bool
    """Whether a translation is right in any letter case, as the lexicon has no capitals and the target has."""

    @property
    def coverage(self) -> float:
        """The share of distinct source words that have a usable translation."""
        return len(np.unique(self.pairs.source)) / max(self.source_words, 1)


@dataclass(frozen=True)
class Lexicon:
    """Translation pairs ``(source word, target word)``. A word may have several translations.

    Either side may be a gloss, such as "to eat" or "(a) house; home". It keeps its wording, and counts as its words.

    >>> Lexicon({"sun": "sol", "day": ["día", "jornada"]}).pairs
    (('sun', 'sol'), ('day', 'día'), ('day', 'jornada'))
    """

    pairs: tuple[tuple[str, str], ...] = field(repr=False)
    name: str = "lexicon"
    origin: str = ""
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.pairs, tuple):
            object.__setattr__(self, "pairs", tuple(_word_pairs(self.pairs)))

    @classmethod
    def identical(cls, source: Space, target: Space) -> "Lexicon":
        """Pair the words that both spaces spell alike, in the source's order."""
        shared = set(map(canonical, target.words))
        return cls(tuple((word, word) for word in source.words if canonical(word) in shared), SPELLED_ALIKE_NAME)

    @classmethod
    def stand_in(cls, source: Space, target: Space) -> "Lexicon":
        """Return what is split into seeds and a test where there is no dictionary: frequent words spelled alike."""
        return cls(cls.identical(source, target).pairs[:_MOST_STAND_INS], SPELLED_ALIKE_NAME)

    def __len__(self) -> int:
        return len(self.pairs)

    def swapped(self) -> "Lexicon":
        pairs = tuple((target, source) for source, target in self.pairs)
        return Lexicon(pairs, f"{self.name} (reversed)", self.origin, self.notes)

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(json.dumps(self.pairs).encode()).hexdigest()

    def in_words(self, source: Space, target: Space) -> "Lexicon":
        """Return it with a pair for each word that its glosses stand for in two spaces."""
        left, right = GlossReader(source), GlossReader(target)
        pairs = (pair for one, other in self.pairs for pair in product(left.words(one), right.words(other)))
        return Lexicon(tuple(pairs), self.name, self.origin, self.notes)

    def resolve(self, source: Space, target: Space) -> Resolved:
        """Find each pair's rows. Pairs that name the same two rows count once.

        A column without capitals cannot tell a space's spellings apart, so it names the most frequent one.
        """
        pairs = self.in_words(source, target).pairs
        columns = ([pair[column] for pair in pairs] for column in (0, 1))
        caseless = [
            not has_capitals(words) and space.has_capitals
            for words, space in zip(columns, (source, target), strict=True)
        ]
        usable: dict[tuple[int, int], None] = {}
        dropped: Counter[str] = Counter()
        known: set[int] = set()
        unknown: set[str] = set()
        for source_word, target_word in pairs:
            left, right = _row(source, source_word, caseless[0]), _row(target, target_word, caseless[1])
            if left is None:
                unknown.add(fold(source_word))
                dropped["neither word found" if right is None else "source word not found"] += 1
                continue
            known.add(left)
            if right is None:
                dropped["target word not found"] += 1
            elif (left, right) in usable:
                dropped["repeated"] += 1
            else:
                usable[left, right] = None
        rows = np.array(sorted(known), dtype=np.intp)
        return Resolved(Pairs.of(usable), dict(dropped), rows, len(known) + len(unknown), caseless[1])


def _row(space: Space, word: str, caseless: bool) -> int | None:
    return next(iter(space.spellings(word)), None) if caseless else space.find(word)


def _word_pairs(given: Any) -> Iterator[tuple[str, str]]:
    """Read a data frame's two columns, a mapping to one translation or several, or pairs."""
    rows = given.to_numpy() if hasattr(given, "columns") else given.items() if hasattr(given, "items") else given
    for row in rows:
        source, targets = row if isinstance(row, tuple | list | np.ndarray) and len(row) == 2 else (None, None)
        for target in targets if isinstance(targets, tuple | list | set) else [targets]:
            if not (isinstance(source, str) and isinstance(target, str)):
                raise InputError(
                    f"A lexicon is pairs of words, or a dict from a word to its translations, not {row!r}."
                )
            yield str(source), str(target)
