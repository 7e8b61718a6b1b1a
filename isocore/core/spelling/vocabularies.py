"""What the words of a whole vocabulary show: that they are sorted, or tagged with affixes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from isocore.core.spelling import bare, fold

_PREFIX = re.compile(r"^(/[^/]+/[^/]+/|[^\W\d_]{1,10}[/:_])(?=.)")
_SUFFIX = re.compile(r"(?<=.)([_|#/][A-Za-z][A-Za-z0-9$]{0,9}|-[nvjar])$")
_MOST_TAGS = 20
_WORDS_PER_TAG = 5
_SAMPLED_WORDS = 2_000
_SORTED_BY_CHANCE = 50  # a shorter list may be alphabetical by accident
_SORTED_CORRELATION = 0.95  # languages differ in where a few letters go


def are_alphabetical(words: Sequence[str]) -> bool:
    """Say whether words are sorted, by code point or as a dictionary would have them."""
    if len(words) < _SORTED_BY_CHANCE:
        return False
    sample = _sample(words)
    orders = (np.argsort([key(word) for word in sample], kind="stable") for key in (str, fold, bare))
    return any(abs(np.corrcoef(order, np.arange(len(order)))[0, 1]) > _SORTED_CORRELATION for order in orders)


@dataclass(frozen=True)
class Affixes:
    """What most words of a vocabulary start or end with: a language's code, or a few part-of-speech tags."""

    prefix: str
    suffixes: tuple[str, ...]

    @classmethod
    def of(cls, words: Sequence[str]) -> "Affixes":
        """Find them.

        >>> Affixes.of([f"/c/ru/{word}" for word in "абвгде"])
        Affixes(prefix='/c/ru/', suffixes=())
        """
        sample = _sample(words)

        def common(pattern: re.Pattern[str], most: int) -> tuple[str, ...]:
            found = Counter(match[1] for word in sample if (match := pattern.search(word)))
            tags = dict(found.most_common(min(most, len(sample) // _WORDS_PER_TAG)))
            return tuple(tags) if 2 * sum(tags.values()) > len(sample) else ()

        return cls("".join(common(_PREFIX, 1)), common(_SUFFIX, _MOST_TAGS))

    def __bool__(self) -> bool:
        return bool(self.prefix or self.suffixes)

    def __str__(self) -> str:
        tags = ", ".join(f'"{suffix}"' for suffix in self.suffixes[:3]) + ", …" * (len(self.suffixes) > 3)
        parts = [f'the prefix "{self.prefix}"'] * bool(self.prefix) + [f"a suffix ({tags})"] * bool(self.suffixes)
        return " and ".join(parts)

    def dropped_from(self, word: str) -> str:
        stem = word.removeprefix(self.prefix)
        return (_SUFFIX.sub("", stem) if self.suffixes else stem) or word


def _sample(words: Sequence[str]) -> Sequence[str]:
    return words[:: len(words) // _SAMPLED_WORDS + 1]
