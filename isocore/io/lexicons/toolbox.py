"""Toolbox's standard format: a field is a line that starts with a marker, such as \\lx. MDF names the markers."""

import re
from collections import defaultdict

from isocore.io.formats import TOOLBOX_FIELD
from isocore.io.tables import Table

_STYLE = re.compile(r"\|[a-z]+\{([^{}]*)\}|\bf[vnresl]:(?=\S)")  # MDF's |fv{word} and fv:word
_HEADWORD, _GLOSS = ("lc", "lx"), ("ge", "de")  # of each, the first that an entry has is read

Field = tuple[int, str, str]
"""A line's number, its marker and its text."""
Entry = dict[str, list[str]]


def toolbox_table(name: str, lines: list[str]) -> Table:
    """Return a row for each entry, with a column for each marker. MDF's headword and gloss come before those."""
    fields = _fields(lines)
    markers = list(dict.fromkeys(marker for _, marker, _ in fields))
    is_mdf = "lx" in markers and not set(markers).isdisjoint(_GLOSS)
    columns = [_HEADWORD, _GLOSS] * is_mdf + [(marker,) for marker in markers]
    rows = [(0, ["source", "target"] * is_mdf + [f"\\{marker}" for marker in markers])]
    for number, entry in _entries(fields, "lx" if "lx" in markers else next(iter(markers), "")):
        rows.append((number, ["|".join(next(filter(None, map(entry.get, column)), ())) for column in columns]))
    doubt = "" if is_mdf else "this Toolbox file lacks MDF's headword (\\lx) or its gloss (\\ge or \\de)"
    return Table(name, rows, titled=True, doubt=doubt)


def _fields(lines: list[str]) -> list[Field]:
    """Return the fields, each with the unmarked lines below it. Markers that start with _ are left out."""
    fields: list[Field] = []
    for number, line in enumerate(lines, 1):
        if found := TOOLBOX_FIELD.match(line):
            fields.append((number, found[1], (found[2] or "").strip()))
        elif fields and line.strip():
            start, marker, text = fields.pop()
            fields.append((start, marker, f"{text} {line.strip()}".strip()))
    return [field for field in fields if not field[1].startswith("_")]


def _entries(fields: list[Field], first_marker: str) -> list[tuple[int, Entry]]:
    """Group fields into entries, each with its line.

    A subentry (\\se) is an entry too. It ends at a later sense (\\sn) if it has not numbered its first.
    """
    entries: list[tuple[int, Entry]] = []
    main: Entry = defaultdict(list)
    entry = main
    for number, marker, text in fields:
        if marker == first_marker or (marker, first_marker) == ("se", "lx"):
            entry = defaultdict(list)
            entries.append((number, entry))
            main, marker = entry if marker == first_marker else main, first_marker
        elif marker == "sn" and text not in ("", "1") and "sn" not in entry:
            entry = main
        if text:
            entry[marker].append(_STYLE.sub(r"\1", text))
    return entries
