"""Comparing spellings: letter case, accents, and the affixes that tag a whole vocabulary."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

APOSTROPHE = "'"

_PLAIN_MARKS = str.maketrans(
    {"’": "'", "‘": "'", "‐": "-", "‑": "-", "\N{SOFT HYPHEN}": None, "\N{ARABIC TATWEEL}": None}
)
_ODD_MARK = re.compile(f"[{re.escape(''.join(map(chr, _PLAIN_MARKS)))}]")
_APOSTROPHE_LETTERS = str.maketrans(dict.fromkeys("ʼʻꞌꞋ´", APOSTROPHE) | {"꞉": ":", "ː": ":"})
_DOTTED_I = "i\N{COMBINING DOT ABOVE}"  # what Python makes of the Turkish capital İ
# Combining classes: the nukta, Hebrew and Arabic points, and marks that stand around a letter. The vowel signs of
# Indic scripts and of Thai are in none of these, and tell syllables apart.
_ACCENT_CLASSES = frozenset([7, *range(10, 36), *range(200, 241)])
_PREFIX = re.compile(r"^(/[^/]+/[^/]+/|[^\W\d_]{1,10}[/:_])(?=.)")
_SUFFIX = re.compile(r"(?<=.)([_|#/][A-Za-z][A-Za-z0-9$]{0,9}|-[nvjar])$")
_COARSE = re.compile(r"\w*(fuck|shit|porn)\w*|ass|bitch|cock|cum|dick|pussy|slut|tits|anal", re.IGNORECASE)
_MOST_TAGS = 20
_WORDS_PER_TAG = 5
_SAMPLED_WORDS = 2_000
_SORTED_BY_CHANCE = 50  # a shorter list may be alphabetical by accident
_SORTED_CORRELATION = 0.95  # languages differ in where a few letters go


def lower(text: str) -> str:
    """Return text in lower case, with composed accents.

    >>> lower("İzmir")
    'izmir'
    """
    return unicodedata.normalize("NFC", text.lower().replace(_DOTTED_I, "i"))


def plain_marks(text: str) -> str:
    """Return text with the keyboard's apostrophe and hyphen, and without the marks that only shape a line."""
    return _ODD_MARK.sub(lambda mark: mark[0].translate(_PLAIN_MARKS), text)  # far quicker than translating all


def canonical(word: str) -> str:
    """Return the form under which two ways of typing one spelling meet: any apostrophe, and composed accents.

    >>> canonical("ka’ma") == canonical("kaʼma") == "ka'ma"
    True
    """
    return word if word.isascii() else unicodedata.normalize("NFC", plain_marks(word).translate(_APOSTROPHE_LETTERS))


def fold(word: str) -> str:
    """Return the ``canonical`` form, under which spellings that differ in case meet too."""
    return word.lower() if word.isascii() else lower(canonical(word).casefold())


def folds(word: str) -> tuple[str, ...]:
    """Return ``fold`` of a word and, as a capital I may be the Turkish ı, that reading too."""
    return (fold(word), fold(word.replace("I", "ı"))) if "I" in word else (fold(word),)


def has_capitals(words: Iterable[str]) -> bool:
    return (text := "".join(words)) != text.lower()


def bare(word: str) -> str:
    """Return a word without case, accents or punctuation.

    >>> bare("Ch'áska"), bare("கு") == bare("கை")
    ('chaska', False)
    """
    return "".join(filter(_is_bare, unicodedata.normalize("NFKD", fold(word))))


@cache
def _is_bare(letter: str) -> bool:
    spelled = unicodedata.category(letter)[0] in "LMN" and letter not in "ʼʻ"
    return spelled and unicodedata.combining(letter) not in _ACCENT_CLASSES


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


def is_coarse(word: str) -> bool:
    """English vectors from the web have these among their commonest words. They are no examples for a class."""
    return _COARSE.fullmatch(word) is not None
