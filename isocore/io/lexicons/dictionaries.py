"""Dictionaries that are no tables: FreeDict's TEI, Wiktionary's JSON Lines and plain JSON. Each becomes tables."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any
from xml.etree.ElementTree import Element, ParseError, iterparse

from isocore.core.limits import MAX_DOCUMENT_CHARACTERS, MAX_LEXICON_LINES, MAX_TABLE_BYTES
from isocore.io.languages import language_names
from isocore.io.streams import Stream
from isocore.io.tables import Table, too_large

Entry = tuple[str, str, str]
"""The language's name or code, a word, and its translation."""

_XML_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_GLOSSES = "glosses of "
_LONGEST_GLOSS_WORDS = 3  # a longer one explains the word, and is no translation


def tei_tables(stream: Stream, language: str | None) -> dict[str, Table]:
    def entries() -> Iterator[Entry]:
        for _, entry in iterparse(stream.data):
            if entry.tag.rpartition("}")[2] == "entry":
                forms = (form for form in entry.findall("{*}form") if form.get("type") not in ("infl", "inflected"))
                words = [_text(orth) for form in forms for orth in form.findall("{*}orth")]
                yield from ((code, word, found) for code, found in _tei_translations(entry) for word in words)
                entry.clear()

    try:
        return _by_language(stream, entries(), language)
    except ParseError as error:
        raise stream.fault("the XML is broken. The download may be cut short.", error.position[0]) from None


def json_tables(stream: Stream, encoding: str, language: str | None) -> dict[str, Table]:
    records = _records(stream, encoding)
    first = next(records, None)
    records = chain([first], records)
    if isinstance(first, dict) and "word" in first and any(_objects(first, key) for key in ("senses", "translations")):
        return _by_language(stream, _wiktionary(records), language)
    rows, titles = list[list[str]](), list(first) if isinstance(first, dict) else []
    for record in records:
        cells = [record.get(key) for key in titles] if isinstance(record, dict) else record
        if not isinstance(cells, list) or len(rows) > MAX_LEXICON_LINES:
            raise stream.fault('expected pairs, like [["oak", "roble"]] or {"oak": "roble"}, and at most two million.')
        rows.append([_cell(cell) for cell in cells])
    return {"": Table(stream.name, list(enumerate([titles] * bool(titles) + rows, 1)), titled=bool(titles))}


def _records(stream: Stream, encoding: str) -> Iterator[Any]:
    """Yield the lines of JSON Lines, or the items of one document."""
    lines = (line for line in stream.lines(encoding, longest=MAX_DOCUMENT_CHARACTERS) if line[1].strip())
    opening = [line for _, line in zip(range(2), lines, strict=False)]
    if len(opening) > 1 and all(re.fullmatch(r"\{.*\}|\[.*\]", line.strip()) for _, line in opening):
        yield from (_parsed(stream, line, number) for number, line in chain(opening, lines))
        return
    text, size = [], 0
    for _, line in chain(opening, lines):
        text.append(line)
        if (size := size + len(line)) > MAX_TABLE_BYTES:
            raise too_large(stream.name)
    document = _parsed(stream, "\n".join(text), None)
    if isinstance(document, dict) and "word" in document and {"senses", "translations"} & set(document):
        yield document
    elif isinstance(document, dict):
        inner = [value for value in document.values() if isinstance(value, list) and value]
        tables = [value for value in inner if isinstance(value[0], dict | list)]  # as in {"entries": […]}
        yield from tables[0] if len(tables) == 1 else map(list, document.items())
    else:
        yield from document


def _parsed(stream: Stream, text: str, line: int | None) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise stream.fault("the JSON is broken. The download may be cut short.", line) from None


def _cell(value: Any) -> str:
    """Several translations are joined as a table lists them in one cell."""
    if isinstance(value, list):
        return "|".join(filter(None, map(_cell, value)))
    return str(value).strip() if isinstance(value, str | int | float) else ""


def _objects(record: Any, key: str) -> list[dict[str, Any]]:
    listed = record.get(key) if isinstance(record, dict) else None
    return [own for own in listed if isinstance(own, dict)] if isinstance(listed, list) else []


def _wiktionary(records: Iterable[Any]) -> Iterator[Entry]:
    for record in records:
        word, senses = _cell(record.get("word") if isinstance(record, dict) else None), _objects(record, "senses")
        for found in (own for holder in (record, *senses) for own in _objects(holder, "translations")):
            yield (
                _cell(found.get("lang_code") or found.get("code") or found.get("lang")),
                word,
                _cell(found.get("word")),
            )
        for sense in (own for own in senses if not own.keys() & {"form_of", "alt_of"}):
            code = _cell(record.get("lang_code") or record.get("lang"))
            gloss = re.sub(r"\(.*?\)", "", _cell(sense.get("glosses")).rpartition("|")[2])
            parts = (re.sub(r"^(to|an?|the) |\.$", "", part.strip()) for part in re.split("[,;]", gloss))
            yield from ((_GLOSSES + code, word, part) for part in parts if len(part.split()) <= _LONGEST_GLOSS_WORDS)


def _tei_translations(element: Element) -> Iterator[tuple[str, str]]:
    """The translation of an example, or of a related entry, is none of the word's."""
    for child in element:
        tag = child.tag.rpartition("}")[2]
        if tag == "cit" and child.get("type", "").startswith("trans"):
            quotes = child.findall("{*}quote") + child.findall("{*}form/{*}orth")
            yield from ((own.get(_XML_LANGUAGE) or child.get(_XML_LANGUAGE, ""), _text(own)) for own in quotes)
        elif tag == "tr":
            yield child.get(_XML_LANGUAGE, ""), _text(child)
        elif tag in ("sense", "hom", "trans"):
            yield from _tei_translations(child)


def _text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def _by_language(stream: Stream, entries: Iterable[Entry], language: str | None) -> dict[str, Table]:
    """Return a table for each language. Glosses are offered last, and stand alone only if nothing else is there.

    Pairs are kept only for the ``language`` asked for, or else the first, since a whole Wiktionary has millions.
    """
    found: dict[str, dict[tuple[str, str], None]] = {}
    for code, word, translation in entries:
        if word and translation:
            name = language_name(code)
            if name not in found:
                found[name] = {}
            kind = (own for own in found if own.startswith(_GLOSSES) == name.startswith(_GLOSSES))
            if name.lower() == language_name(language).lower() if language else name == next(kind):
                found[name][word, translation] = None
                if len(found[name]) > MAX_LEXICON_LINES:
                    raise too_large(stream.name)
    ordered = sorted(found, key=lambda name: name.startswith(_GLOSSES))
    return {
        name: Table(stream.name, list(enumerate([["source", "target"], *map(list, found[name])])), titled=True)
        for name in ordered
    }


def language_name(code: str) -> str:
    """Return a language's English name, if this is a known code."""
    own = code.removeprefix(_GLOSSES)
    return code.removesuffix(own) + language_names().get(own.lower(), own)


def is_glosses(name: str) -> bool:
    return name.startswith(_GLOSSES)
