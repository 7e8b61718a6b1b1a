"""JSON and JSON Lines: pairs, objects with the same keys, or Wiktionary's records."""

import json
from collections.abc import Iterator
from itertools import chain, dropwhile, islice
from typing import Any

from isocore.core.limits import MAX_DOCUMENT_CHARACTERS, MAX_LEXICON_LINES
from isocore.io.lexicons.dictionaries import by_language, objects, wiktionary_entry
from isocore.io.streams import Stream
from isocore.io.tables import Table, within_limits


def json_tables(stream: Stream, encoding: str, language: str | None) -> dict[str, Table]:
    found = dropwhile(lambda record: _has(record, "redirect") and _has(record, "title"), _records(stream, encoding))
    records = chain(opening := list(islice(found, 100)), found)
    if any(map(_is_wiktionary, opening)):
        return by_language(stream, map(wiktionary_entry, filter(_is_wiktionary, records)), language)
    rows, titles = list[list[str]](), list(opening[0]) if opening and isinstance(opening[0], dict) else []
    for record in records:
        cells = [record.get(key) for key in titles] if isinstance(record, dict) else record
        if not isinstance(cells, list) or len(rows) > MAX_LEXICON_LINES:
            raise stream.fault('expected pairs, like [["oak", "roble"]] or {"oak": "roble"}, and at most two million.')
        rows.append([_cell(cell) for cell in cells])
    return {"": Table(stream.name, list(enumerate([titles] * bool(titles) + rows, 1)), titled=bool(titles))}


def _records(stream: Stream, encoding: str) -> Iterator[Any]:
    """Return the lines of JSON Lines, or the items of one document."""
    filled = (line for line in stream.lines(encoding, longest=MAX_DOCUMENT_CHARACTERS) if line[1].strip())
    lines = chain(opening := list(islice(filled, 2)), filled)
    if len(opening) > 1 and all(line.strip()[0] + line.strip()[-1] in ("{}", "[]") for _, line in opening):
        return (_parsed(stream, line, number) for number, line in lines)
    document = _parsed(stream, "\n".join(within_limits(stream.name, lines)), None)
    if not isinstance(document, dict) or _is_wiktionary(document):
        return iter(document if isinstance(document, list) else [document])
    lists = [value for value in document.values() if isinstance(value, list) and value]
    tables = [value for value in lists if isinstance(value[0], dict | list)]  # as in {"entries": […]}
    return iter(tables[0]) if len(tables) == 1 else map(list, document.items())


def _parsed(stream: Stream, text: str, line: int | None) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise stream.fault("the JSON is broken. The download may be cut short.", line) from None


def _has(record: Any, key: str) -> bool:
    return isinstance(record, dict) and key in record


def _is_wiktionary(record: Any) -> bool:
    return _has(record, "word") and bool(objects(record, "senses") or objects(record, "translations"))


def _cell(value: Any) -> str:
    """Return a JSON value as a table's cell, in which bars separate several translations."""
    if isinstance(value, list):
        return "|".join(filter(None, map(_cell, value)))
    return str(value).strip() if isinstance(value, str | int | float) else ""
