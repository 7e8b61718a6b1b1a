"""One file that holds a text beside its translations: TMX, or a table."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from xml.etree.ElementTree import Element

from isocore.core.limits import MAX_DOCUMENT_CHARACTERS
from isocore.io.corpora import corpus_format
from isocore.io.languages import language_codes
from isocore.io.streams import open_stream
from isocore.io.tables import Row, csv_rows
from isocore.text.tabular import QUOTED_CELL, has_header, text_columns, translation_first

_SAMPLED_ROWS, _REGULAR_SHARE = 1_000, 0.6
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_CODES = {"bpt": "", "ept": "", "it": "", "ut": "", "ph": " "}  # these hold the original document's formatting
_OMEGAT_TAG = re.compile(r"</?([a-z]+)\d+/?>")  # it writes its codes as text, even inside a word


@dataclass(frozen=True)
class PairsFile:
    sides: tuple[str, ...]
    rows: Callable[[], Iterator[Row]]
    """Yields each row's line, or each TMX unit's number, with its text for each side."""


def pair_sides(path: Path, encoding: str = "utf-8") -> tuple[str, ...] | None:
    """Name the two or more sides of a file of pairs, by language code, header or "column 2". Other text has none."""
    return pairs.sides if (pairs := open_pairs(path, encoding)) else None


def open_pairs(path: Path, encoding: str) -> PairsFile | None:
    kind = corpus_format(path)
    pairs = _tmx(path) if kind == "tmx" else _table(path, encoding) if kind in ("plain", "elan") else None
    return pairs if pairs and len(pairs.sides) > 1 else None


def _table(path: Path, encoding: str) -> PairsFile | None:
    """Open a table of pairs, if the file is one. Prose has commas too, so they separate only in a .csv or .tsv."""
    with open_stream(path) as stream:
        separators = ["|||", "\t", *([";", ","] if stream.suffix in (".csv", ".tsv") else [])]
    for separator in separators:
        sample = list(islice(_cells(path, encoding, separator, strict=False), _SAMPLED_ROWS))
        width, count = (Counter(len(cells) for _, cells in sample).most_common(1) or [(0, 0)])[0]
        full = [(number, cells) for number, cells in sample if len(cells) == width and sum(map(bool, cells)) > 1]
        if full and count >= _REGULAR_SHARE * len(sample):
            break
    else:
        return None
    header, titles = full.pop(0) if has_header([cells for _, cells in full], language_codes()) else (0, [""] * width)
    below = [cells for _, cells in full]
    columns = translation_first(below, titles, text_columns(below))

    def rows() -> Iterator[Row]:
        for number, cells in _cells(path, encoding, separator, strict=True):
            in_place = len(cells) > max(columns) and not any(cells[width:])
            if number > header:
                yield number, [cells[column] if in_place else "" for column in columns]

    return PairsFile(tuple(titles[column] or f"column {column + 1}" for column in columns), rows)


def _cells(path: Path, encoding: str, separator: str, *, strict: bool) -> Iterator[Row]:
    csv.field_size_limit(MAX_DOCUMENT_CHARACTERS)
    with open_stream(path) as stream:
        quoted = separator in (",", ";") or (separator == "\t" and QUOTED_CELL.search(stream.opening_text()))
        lines = stream.prose(encoding)
        unquoted = ((number, line.split(separator)) for number, line in lines)
        for number, cells in csv_rows(stream.name, lines, separator, strict=strict) if quoted else unquoted:
            if "".join(cells).strip():
                yield number, [cell.strip() for cell in cells]


def _tmx(path: Path) -> PairsFile:
    """Open a TMX file. en-US and en-GB are one side, unless some unit has both."""
    found = dict.fromkeys(tuple(unit) for unit in _units(path))
    regional = any(len({code.partition("-")[0] for code in codes}) < len(codes) for codes in found)
    side_of = {code: code if regional else code.partition("-")[0] for code in chain(*found)}
    sides = tuple(dict.fromkeys(side_of.values()))

    def rows() -> Iterator[Row]:
        for number, unit in enumerate(_units(path), 1):
            texts = {side_of[code]: text for code, text in unit.items()}
            yield number, [texts.get(side, "") for side in sides]

    return PairsFile(sides, rows)


def _units(path: Path) -> Iterator[dict[str, str]]:
    """Yield each unit's text by language, the header's source language first."""
    source = ""
    with open_stream(path) as stream:
        for element in stream.elements("header", "tu"):
            if element.tag == "header":
                source = element.get("srclang", "").lower()
            else:
                unit = dict(map(_variant, element.iterfind("tuv[seg]")))
                yield {source: unit[source]} | unit if source in unit else unit


def _variant(variant: Element) -> tuple[str, str]:
    language = variant.get(_LANGUAGE) or variant.get("lang", "")  # the second is TMX 1.1's
    text = _OMEGAT_TAG.sub(lambda tag: " " * (tag[1] == "br"), "".join(map(_text, variant.iterfind("seg"))))
    return language.lower().replace("_", "-"), " ".join(text.split())


def _text(element: Element) -> str:
    inside = (_CODES.get(child.tag, _text(child)) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inside)
