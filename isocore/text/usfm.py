"""The verses of USFM, the markup of Bible translations, and the pairing of two translations' verses."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from isocore.core.display.plurals import counted
from isocore.core.errors import InputError

# Notes, figures, other numberings, pronunciations and sidebars. One that is never closed ends with its verse.
_ASIDE = re.compile(
    r"\\(\+?(?:f|fe|ef|x|xt|ex|fm|fig|rq|va|vp|ca|cat|pro))\s.*?(?:\\\1\*|(?=\\[cv]\s)|\Z)|\\esb\s.*?\\esbe", re.S
)
# Elsewhere a bar is text: some type it for the danda.
_ATTRIBUTES = re.compile(r'\|(?:\s*[\w-]+\s*=\s*"[^"\n]*")+\s*|\|[^\\|]*(?=\\\+?(?:w|rb|jmp|ref)?\*)')
_MILESTONE = re.compile(r"\\[\w-]+\s*\\\*")
_MARKER = re.compile(r"\\\+?([a-z]+)[\d-]*(?:(?<=-)[se])?(?:(\*)|\s?)")  # older files leave \zaln-s unclosed
_HEADING = re.compile(r"i(?!t$)[a-z]+|h|toca?|mte?|ms|mr|s|sr|sd|sp|r|d|qa|qd|c[ldp]|rem|sts|usfm|restore|lit|periph")
_PARAGRAPH = re.compile(r"p(?:[ocrihmb]|m[ocr])?|mi?|nb|cls|b|q[rcm]?|l[hif]|lim|tr|t[hc][rc]?")
_NUMBERS = re.compile(r"(\d{1,3})(?:[a-z]\b)?(?:\u200f?[-–,](\d{1,3})(?:[a-z]\b)?)*")


class Verse(NamedTuple):
    chapter: str
    """With its book, as in "MRK 1"."""
    first: int
    last: int
    """Later than ``first`` in a bridge, which translates several verses together."""
    text: str


def is_usfm(opening: str) -> bool:
    """Say whether a text opens with a book's code, or with markers among which is a verse. Toolbox's have neither."""
    if not opening.lstrip().startswith("\\") or re.search(r"^\\(tx|lx) ", opening, re.MULTILINE):
        return False
    return bool(re.search(r"\A\s*\\id\s+[1-4A-Z][A-Z\d]{2}\b|\\v\s+\d", opening))


def verses(markup: str) -> Iterator[Verse]:
    """Yield the verses that have text, without titles, introductions, headings, notes and attributes."""
    markup = _MILESTONE.sub("", _ATTRIBUTES.sub("", _ASIDE.sub("", markup)))
    book = chapter = ""
    parts = re.split(r"\\(id|c|v)\s+", markup)
    for marker, content in zip(parts[1::2], parts[2::2], strict=True):
        if marker == "id":
            book, chapter = content[:3].upper(), "1"
        elif (numbers := _NUMBERS.match(content)) and marker == "c":
            chapter = str(int(numbers[1]))
        elif numbers and (text := _verse_text(content[numbers.end() :])):
            first, last = sorted([int(numbers[1]), int(numbers[2] or numbers[1])])
            yield Verse(f"{book} {chapter}".strip(), first, last, text)


def _verse_text(markup: str) -> str:
    """Return a verse without its markers and headings.

    A heading lasts until the next paragraph. Any other marker only styles its text, which may be part of a word.
    """
    first, *rest = _MARKER.split(markup)
    pieces, in_heading = [first], False
    for marker, closing, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        if not closing and (_HEADING.fullmatch(marker) or _PARAGRAPH.fullmatch(marker)):
            in_heading, text = not _PARAGRAPH.fullmatch(marker), f" {text}"
        if not in_heading:
            pieces.append(text)
    return " ".join("".join(pieces).replace("~", " ").replace("//", " ").split())


def paired(
    translations: Sequence[Iterable[Verse]], names: Sequence[str], notes: list[str]
) -> Iterator[tuple[str, str]]:
    """Yield the verses that both translations have, and note those that only one has."""
    alone: tuple[list[str], list[str]] = [], []
    matched = 0
    for reference, source, target in _side_by_side(translations):
        if source and target:
            matched += 1
            yield source, target
        else:
            alone[bool(target)].append(reference)
    left_out = [
        f"{counted(len(references), 'verse')} of {name} (first {references[0]})"
        for references, name in zip(alone, names, strict=True)
        if references
    ]
    if left_out and not matched:
        raise InputError(f"The two USFM texts have no verse in common. There are only {' and '.join(left_out)}.")
    if left_out:
        notes.append(f"Left out, with no partner: {' and '.join(left_out)}.")


def _side_by_side(translations: Sequence[Iterable[Verse]]) -> Iterator[tuple[str, str, str]]:
    """Yield each verse's reference with its text on each side. Verses that a bridge joins on either side are one."""
    chapters: dict[str, list[tuple[int, Verse]]] = defaultdict(list)
    for side, translation in enumerate(translations):
        for verse in translation:
            chapters[verse.chapter].append((side, verse))
    for chapter, found in chapters.items():
        joined: list[tuple[int, list[str], list[str]]] = []
        last = -1
        for side, verse in sorted(found, key=lambda entry: entry[1].first):
            if verse.first > last:
                joined.append((verse.first, [], []))
            _, source, target = joined[-1]
            (target if side else source).append(verse.text)
            last = max(last, verse.last)
        yield from ((f"{chapter}:{first}", " ".join(source), " ".join(target)) for first, source, target in joined)
