"""The test of a dictionary from two New Testaments: which English words are asked, and what counts as right."""

import lzma
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path

import regex

from isocore import Lexicon

TUNED_ON = "ces", "dan", "dov", "fin", "heb", "nob", "por", "ron", "san", "spa", "ukr"
"""The languages on which the settings were chosen and the prior was fitted."""
LEFT_OUT = "tur", "hun", "ind", "deu", "luo", "nde", "quc", "tsn"

_MATTHEW_TO_REVELATION = slice(23_213, 31_170)
_LEAST_VERSES = 5
_WORD = regex.compile(r"[\p{L}\p{M}](?:[\p{L}\p{M}']*[\p{L}\p{M}])?")


def words(text: str) -> list[str]:
    """Split a text in one plain way for every system that is scored."""
    lowered = unicodedata.normalize("NFC", text.replace("<range>", "").replace("İ", "i")).lower()
    return _WORD.findall(regex.sub("[ʼ’ꞌ]", "'", lowered))


def verses(data: Path, code: str) -> list[str]:
    return _lines(next((data / "bibles" / "corpus").glob(f"{code}-*")))[_MATTHEW_TO_REVELATION]


def written(data: Path, code: str, folder: Path) -> tuple[Path, Path]:
    """Write the English Testament and another, a verse on each line."""
    for language in ("eng", code):
        (folder / f"{language}.txt").write_text("\n".join(verses(data, language)) + "\n", encoding="utf-8")
    return folder / "eng.txt", folder / f"{code}.txt"


def parallel(data: Path, code: str) -> list[tuple[list[str], list[str]]]:
    pairs = zip(map(words, verses(data, "eng")), map(words, verses(data, code)), strict=True)
    return [pair for pair in pairs if all(pair)]


def lexicon(data: Path, code: str) -> Lexicon:
    rows = (line.split("\t") for line in _lines(data / "bibles" / "lexicons" / f"eng-{code}.tsv.xz"))
    return Lexicon(tuple((cells[0], cells[1]) for cells in rows if len(cells) > 1))


def questions(data: Path, code: str) -> dict[str, set[str]]:
    """Return the listed translations of each English word that is in five verses, as one of those is too."""
    english, other = (
        Counter(word for verse in side for word in set(verse)) for side in zip(*parallel(data, code), strict=True)
    )
    listed = defaultdict(set)
    for left, right in ((words(source), words(target)) for source, target in lexicon(data, code).pairs):
        if len(left) == len(right) == 1:
            listed[left[0]].add(right[0])
    return {
        word: answers
        for word, answers in listed.items()
        if english[word] >= _LEAST_VERSES and any(other[answer] >= _LEAST_VERSES for answer in answers - {word})
    }


def is_right(proposal: str, answers: set[str]) -> bool:
    return " ".join(words(proposal)) in answers


def _lines(path: Path) -> list[str]:
    return lzma.decompress(path.read_bytes()).decode().split("\n")
