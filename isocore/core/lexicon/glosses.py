"""From a gloss as people write it, such as "to eat" or "(a) house; home", to the words that it stands for."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import takewhile

from isocore.core.space import Space
from isocore.core.spelling import fold

ENGLISH_OPENERS = "to be", "be", "to", "a", "an", "the"
_OPENERS = {
    ("the", "and"): ENGLISH_OPENERS,
    ("der", "und"): ("der", "die", "das", "ein", "eine", "sich"),
    ("el", "y"): ("el", "la", "los", "las", "un", "una"),
    ("les", "et"): ("le", "la", "les", "l'", "l’", "un", "une", "se", "s'", "s’"),
    ("il", "di"): ("il", "lo", "la", "i", "gli", "le", "l'", "l’", "un", "uno", "una"),
    ("os", "em"): ("o", "os", "as", "um", "uma"),
    ("het", "een"): ("de", "het", "een", "zich"),
}
"""The articles and the like that open a gloss, by two frequent words that tell their language."""
_FREQUENT_WORDS = 100
_TELLING_SIZE = 1_000  # a smaller space need not have its language's frequent words
_LONGEST_ITEM_WORDS = 3  # a longer one explains the word, and is no translation
_LONGEST_GLOSS = 1_000

_ABBREVIATION = re.compile(r"\w{1,2}\.")
_ASIDE = re.compile(r"\([^()]*\)|（[^（）]*）|\[[^\[\]]*\]|\{[^{}]*\}|(?<!\S)/[^/\s][^/]*/(?![^\s,;])")
_BETWEEN_SENSES = re.compile(r"[;；؛|]|(?<!\S)\d{1,2}[.)]\s")
_BETWEEN_ITEMS = re.compile(r"(?<!\d),|,(?!\d)|[，、،]| / |(?<=[^\d\s/]{2})/(?=[^\d\s/]{2})")
_JOINER = re.compile(r"(?<=\w)_(?=\w)|(?<=[a-z]{2})\.(?=[a-z])")  # linguists write to_eat and be.red
_OBJECT = re.compile(r" (sth|sb|s\.o|s\.th|something|someone|somebody)$")
_QUOTED = re.compile(r"^['‘](.+)['’]$")
# Dictionaries mark the stress of Cyrillic vowels, and the vowels of Hebrew and Arabic. Running text does not.
_READING_AIDS = re.compile(r"(?i:(?<=[аеиоуыэюяіїєъ])[\u0300\u0301])|[\u05b0-\u05bc\u05c1\u05c2\u064b-\u0652]")


def listed(gloss: str) -> list[str]:
    """Return the items that a gloss lists, without what is in brackets. An explanation is no item, and ends its sense.

    >>> listed("(a) house; home, abode"), listed("oak; a tree with hard, heavy, brown wood")
    (['house', 'home', 'abode'], ['oak'])
    >>> listed("(a)_house")  # Toolbox joins a gloss's words
    ['house']
    """
    items: list[str] = []
    for sense in _BETWEEN_SENSES.split(_ASIDE.sub("", _ASIDE.sub("", gloss))):  # brackets may hold brackets
        parts = (" ".join(part.split()).strip("_") for part in _BETWEEN_ITEMS.split(sense))
        items += takewhile(lambda part: len(part.split()) <= _LONGEST_ITEM_WORDS, parts)
    return [item for item in items if item]


def bare_item(item: str, openers: Collection[str] = ENGLISH_OPENERS) -> str:
    """Return an item of a gloss without its punctuation, its article and its placeholder for an object.

    >>> bare_item("To eat sth."), bare_item("to_be_red"), bare_item("to")
    ('eat', 'red', 'to')
    """
    words = _JOINER.sub(" ", item).lstrip('¡¿"“„« ').rstrip('.!?…。"“”» ')  # a first ! is a click
    words = _OBJECT.sub("", _QUOTED.sub(r"\1", words))
    starts = (opener if opener[-1] in "'’" else f"{opener} " for opener in openers)
    return words[max((len(start) for start in starts if words.lower().startswith(start)), default=0) :] or item


def _is_one_word(gloss: str) -> bool:
    """Say whether a gloss is plain letters, or an abbreviation: "no." is not "no"."""
    if gloss.isalpha():
        return gloss.isascii() or not _READING_AIDS.search(unicodedata.normalize("NFD", gloss))
    return _ABBREVIATION.fullmatch(gloss) is not None


class GlossReader:
    """Finds the words that glosses stand for in one space."""

    def __init__(self, space: Space) -> None:
        self._space = space

    def words(self, gloss: str) -> list[str]:
        """Return a gloss's words, whether or not the space has them. What it has as it is written stays whole.

        >>> reader = GlossReader(Space.from_array([[1], [2]], ["the hague", "house"]))
        >>> reader.words("(a) house; to dwell"), reader.words("The Hague")
        (['house', 'dwell'], ['The Hague'])
        """
        if _is_one_word(gloss) or self._has(gloss) or len(gloss) > _LONGEST_GLOSS:
            return [gloss]
        return list(dict.fromkeys(map(self._word, listed(gloss) or [gloss])))

    def _word(self, item: str) -> str:
        """Return the first reading that the space has, else the barest if that is one word, else the item."""
        readings = list(self._readings(item))
        return next(filter(self._has, readings), item if " " in readings[-1] else readings[-1])

    def _readings(self, item: str) -> Iterator[str]:
        yield item
        yield bare_item(item, ())
        yield (bare := bare_item(item, self._openers))
        yield unicodedata.normalize("NFC", _READING_AIDS.sub("", unicodedata.normalize("NFD", bare)))

    def _has(self, word: str) -> bool:
        return self._space.find(word) is not None

    @cached_property
    def _openers(self) -> set[str]:
        """The openers of the space's language: "a" opens a gloss in English, but belongs to the Spanish "a menudo"."""
        if len(self._space) < _TELLING_SIZE:
            return {opener for openers in _OPENERS.values() for opener in openers}
        frequent = set(map(fold, self._space.words[: _FREQUENT_WORDS * self._space.frequency_ordered]))
        known = {opener for marks, openers in _OPENERS.items() if frequent.issuperset(marks) for opener in openers}
        return known or set(ENGLISH_OPENERS) - frequent
