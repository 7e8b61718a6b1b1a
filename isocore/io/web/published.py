"""fastText's published vectors and MUSE's dictionaries: what there is, where, and under which terms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from isocore.core.errors import InputError
from isocore.core.settings import choose
from isocore.io.assets import ASSETS
from isocore.io.atomic import read_json
from isocore.io.languages import language_names
from isocore.io.web.downloads import mirrored

VECTORS_LICENCE = "CC BY-SA 3.0"
DICTIONARY_LICENCE = "CC BY-NC 4.0"
DICTIONARY_PARTS = {"train": "0-5000", "test": "5000-6500"}

_ADDRESS = "https://dl.fbaipublicfiles.com/"
_REGULAR_SHARE = 0.9


@dataclass(frozen=True)
class Collection:
    title: str
    prefix: str
    path: str

    def name(self, code: str) -> str:
        """Return the name in the workspace."""
        return f"{self.prefix}.{code}"

    def address(self, code: str) -> str:
        return mirrored(_ADDRESS, self.path.format(code))


COLLECTIONS = {
    "wikipedia": Collection("Wikipedia", "wiki", "fasttext/vectors-wiki/wiki.{}.vec"),
    "common-crawl": Collection("Common Crawl", "cc", "fasttext/vectors-crawl/cc.{}.300.vec.gz"),
}


BROKEN = {"wiki.ja": "its users report that it is broken (fastText's issue 710)"}


def usual_collection(code: str) -> str:
    return "common-crawl" if COLLECTIONS["wikipedia"].name(code) in BROKEN else "wikipedia"


def languages_in(collection: str) -> Mapping[str, str]:
    """Return the languages' names by code."""
    choose(COLLECTIONS, collection, "collection")
    names = language_names()
    return names if collection == "wikipedia" else {code: names[code] for code in _catalogue()[collection]}


def find_language(language: str, collection: str = "wikipedia") -> str:
    """Return the code of a language given by its code or its English name, in any letter case."""
    names = language_names()
    codes = {name.lower(): code for code, name in names.items()} | {code: code for code in names}
    try:
        code = choose(codes, language.strip().lower(), "language")
    except InputError as error:  # without the list of several hundred
        raise InputError(str(error).partition(" Choose from")[0] + " isocore fetch --list shows them all.") from None
    if code not in languages_in(collection):
        raise InputError(f"{COLLECTIONS[collection].title} has no {names[code]} vectors. Try `collection='wikipedia'`.")
    return code


def has_dictionary(source: str, target: str) -> bool:
    return f"{source}-{target}" in _catalogue()["dictionaries"]


def is_dictionary(lines: Sequence[Sequence[str]]) -> bool:
    """Say whether lines of words have the form of MUSE's files: several, each of two words in lower case."""
    regular = sum(len(words) == 2 and all(word == word.lower() for word in words) for words in lines)
    return regular > 1 and regular >= _REGULAR_SHARE * len(lines)


def dictionary_name(source: str, target: str, part: str) -> str:
    return f"muse.{source}-{target}.{part}"


def dictionary_address(source: str, target: str, part: str) -> str:
    return mirrored(_ADDRESS, f"arrival/dictionaries/{source}-{target}.{DICTIONARY_PARTS[part]}.txt")


@cache
def _catalogue() -> dict[str, list[str]]:
    return read_json(ASSETS / "published.json")
