"""Parallel text as two sequences of word numbers."""

import hashlib
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, count, islice, permutations
from pathlib import Path
from typing import TypeAlias

import numpy as np
import regex

from isocore.core.arrays import Rows, Values
from isocore.core.errors import InputError
from isocore.core.space import Space, frozen
from isocore.core.spelling import fold, lower
from isocore.io.parallel import read_parallel
from isocore.io.streams import unpacked_name
from isocore.text.orthography import Orthography
from isocore.text.slips import lengths_disagree
from isocore.text.tokens import TokenizerName, looks_unsegmented, row_finder, tokenizer

Spaces: TypeAlias = tuple[Space | None, Space | None]
"""The source's space and the target's, where there is one."""

MOST_PASSAGES = 300_000
_LEAST_COVERAGE = 0.2
_SAMPLED_PASSAGES = 1_000
_SAMPLED_CHARACTERS = 500_000
_INSIDE_A_SENTENCE = regex.compile(r"(?<=[\p{Ll},] )[\p{Lu}\p{Ll}][\p{L}\p{M}'’ʼ-]*+")


@dataclass(frozen=True, eq=False)
class TextSide:
    """One language of a parallel text."""

    name: str
    passages: tuple[str, ...]
    words: tuple[str, ...]
    """The most frequent first."""
    tokens: Rows
    """The words of each passage in turn, by their places among ``words``."""
    starts: Rows
    """Where each passage starts among ``tokens``, and where the last one ends."""
    capitalised: Values
    """For each word, the share of its uses inside a sentence that have a capital. NaN if it has no such use."""

    @classmethod
    def of(cls, name: str, passages: Sequence[str], split: Callable[[str], list[str]]) -> "TextSide":
        numbers = defaultdict[str, int](count().__next__)
        tokens, starts = array("i"), array("i", [0])
        for passage in passages:
            tokens.extend(map(numbers.__getitem__, split(passage)))
            starts.append(len(tokens))
        if not tokens:
            raise InputError(f"{name}: no words were found in it.")
        order, spellings = np.argsort(-np.bincount(tokens), kind="stable"), list(numbers)
        words = tuple(spellings[number] for number in order)
        renumbered = np.argsort(order).astype(np.int32)[np.asarray(tokens)]
        return cls(name, tuple(passages), words, renumbered, np.asarray(starts), _capitalised(words, passages))

    def sentences(self) -> list[list[str]]:
        return [[self.words[word] for word in passage] for passage in np.split(self.tokens, self.starts[1:-1])]

    def take(self, places: Sequence[int]) -> "TextSide":
        """Return some of the passages as a text of their own."""
        words = dict(zip(self.passages, self.sentences(), strict=True))
        return TextSide.of(self.name, [self.passages[place] for place in places], words.__getitem__)

    @property
    def counts(self) -> Rows:
        return np.bincount(self.tokens, minlength=len(self.words))

    @property
    def vocabulary(self) -> Space:
        """The words as a space with no dimensions, to look them up in. It is named as the file is, less its ending."""
        return Space(self.words, frozen(np.zeros((len(self.words), 0), np.float32)), unpacked_name(self.name).stem)

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256("\n".join(self.passages).encode(errors="replace")).hexdigest()


@dataclass(frozen=True, eq=False)
class Bitext:
    """Passage ``i`` of ``source`` and passage ``i`` of ``target`` translate each other."""

    source: TextSide
    target: TextSide
    notes: tuple[str, ...] = ()

    @classmethod
    def read(
        cls,
        paths: tuple[Path, ...],
        spaces: Spaces = (None, None),
        encoding: str = "utf-8",
        split: TokenizerName = "words",
    ) -> "Bitext":
        """Read one file of pairs, or two texts. A side that has a space is split into that space's words."""
        notes: list[str] = []
        pairs = filter(all, read_parallel(paths, encoding, notes, partial(_sides_for, spaces, split)))
        if not (used := list(islice(pairs, MOST_PASSAGES))):
            raise InputError(f"{' and '.join(path.name for path in paths)}: no passage has text on both sides.")
        if more := sum(1 for _ in pairs):
            notes.append(f"Only the first {MOST_PASSAGES:,} of the {len(used) + more:,} parallel passages were used.")
        sides = zip((paths[0].name, paths[-1].name), zip(*used, strict=True), spaces, strict=True)
        source, target = (_side(name, passages, space, split) for name, passages, space in sides)
        if lengths_disagree(*(array("i", map(len, side.passages)) for side in (source, target))):
            notes.append(
                f"Long passages of {source.name} are not the long ones of its translation, so the two may not be "
                "aligned."
            )
        return cls(source, target, tuple(notes))

    def take(self, places: Sequence[int]) -> "Bitext":
        return Bitext(self.source.take(places), self.target.take(places), self.notes)

    def swapped(self) -> "Bitext":
        return Bitext(self.target, self.source, self.notes)


def _side(name: str, passages: Sequence[str], space: Space | None, split: TokenizerName) -> TextSide:
    if (
        space
        and (share := _coverage(space, split, passages[:: len(passages) // _SAMPLED_PASSAGES + 1])) < _LEAST_COVERAGE
    ):
        raise InputError(
            f"Only {share:.0%} of the words in {name} are words of {space.name}. In `documents` the source's text "
            "comes first, and each must be split into words as its space's text was: see `tokenizer`."
        )
    side = TextSide.of(name, passages, _splitter(passages, space, split))
    if split == "words" and looks_unsegmented(list(side.words)):
        raise InputError(
            f"{name} has no spaces between its words. For Japanese, use `tokenizer='japanese'`. "
            "Put spaces between the words of any other language."
        )
    return side


def _splitter(passages: Sequence[str], space: Space | None, split: TokenizerName) -> Callable[[str], list[str]]:
    """Return a function from a passage to its words: those of the space where it has them, else as training splits."""
    orthography = Orthography.shown_by("\n".join(passages)[:_SAMPLED_CHARACTERS] * (split == "words"))
    sentences = tokenizer(split, orthography)
    if space is None:
        return lambda passage: list(chain(*sentences(passage)))
    find, spell = row_finder(space, split), str if split == "as-is" else lower

    @cache
    def words(piece: str) -> list[str]:
        known = [spell(space.words[row]) for row in find(piece) if row is not None]
        return known if len(known) == len(find(piece)) else list(chain(*sentences(piece)))

    return lambda passage: list(chain.from_iterable(map(words, passage.split())))


def _coverage(space: Space, split: TokenizerName, passages: Sequence[str]) -> float:
    """Return the share of the passages' words that a space has."""
    rows = row_finder(space, split)(" ".join(passages))
    return 1 - rows.count(None) / len(rows) if rows else 0


def _sides_for(spaces: Spaces, split: TokenizerName, sides: Sequence[Iterator[str]]) -> tuple[int, int]:
    """Return the two sides of a file of pairs that fit the spaces best; in a tie, the first."""
    samples = [list(islice(side, _SAMPLED_PASSAGES)) for side in sides]
    left, right = ([_coverage(space, split, sample) if space else 0 for sample in samples] for space in spaces)
    source, target = max(permutations(range(len(sides)), 2), key=lambda chosen: left[chosen[0]] + right[chosen[1]])
    return source, target


def _capitalised(words: Sequence[str], passages: Sequence[str]) -> Values:
    uses, capitals = Counter[str](), Counter[str]()
    for spelling, times in Counter(chain.from_iterable(map(_INSIDE_A_SENTENCE.findall, passages))).items():
        uses[word := fold(spelling)] += times
        capitals[word] += times * spelling[0].isupper()
    return np.array([capitals[word] / uses[word] if uses[word] else np.nan for word in map(fold, words)], np.float32)
