"""Comparing spellings: apostrophes, letter case and accents."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

APOSTROPHE = "'"

_PLAIN_MARKS = str.maketrans(
    {"’": "'", "‘": "'", "´": "'", "‐": "-", "‑": "-", "\N{SOFT HYPHEN}": None, "\N{ARABIC TATWEEL}": None}
)
_ODD_MARK = re.compile(f"[{re.escape(''.join(map(chr, _PLAIN_MARKS)))}]")
_APOSTROPHE_LETTERS = str.maketrans(dict.fromkeys("ʼʻꞌꞋ", APOSTROPHE) | {"꞉": ":", "ː": ":"})
_DOTTED_I = "i\N{COMBINING DOT ABOVE}"  # what Python makes of the Turkish capital İ
_SMALL_CHEROKEE = re.compile("[\\uab70-\\uabbf\\u13f8-\\u13fd]+")  # it is written in what Unicode calls its capitals
# Combining classes: the nukta, Hebrew and Arabic points, and marks that stand around a letter. The vowel signs of
# Indic scripts and of Thai are in none of these, and tell syllables apart.
_ACCENT_CLASSES = frozenset([7, *range(10, 36), *range(200, 241)])


def lower(text: str) -> str:
    """Return text in lower case, with composed accents.

    >>> lower("İzmir ᎠᎴ")
    'izmir ᎠᎴ'
    """
    lowered = unicodedata.normalize("NFC", text.lower().replace(_DOTTED_I, "i"))
    return lowered if lowered.isascii() else _SMALL_CHEROKEE.sub(lambda letters: letters[0].upper(), lowered)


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
    """Return a word without case, accents or punctuation. The + that is a vowel in Wixarika stays.

    >>> bare("Ch'áska"), bare("m+k+"), bare("கு") == bare("கை")
    ('chaska', 'm+k+', False)
    """
    return "".join(filter(_is_bare, unicodedata.normalize("NFKD", fold(word))))


@cache
def _is_bare(letter: str) -> bool:
    spelled = (unicodedata.category(letter)[0] in "LMN" and letter not in "ʼʻ") or letter == "+"
    return spelled and unicodedata.combining(letter) not in _ACCENT_CLASSES
