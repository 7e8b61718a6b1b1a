"""Telling the running text in a table from the ids, times and names beside it."""

import csv
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from rapidfuzz.fuzz import ratio

from isocore.core.spelling import bare

_TIME = r"\d+(?:(?:[:.,]|E[-+]?)\d+)+"
_TIMED_ROW = re.compile(
    rf"(?:(?P<tier>[^\t]*)\t\t??(?:(?P<speaker>[^\t]*)\t\t??)??)??(?P<begin>{_TIME}|\d+)\t(?:{_TIME}|\d{{3,}})"
    rf"(?:\t(?:{_TIME}|\d+))*(?:\t(?P<text>[^\t]*)(?P<rest>\t.*)?)?"
)
_ELAN_HEADER = re.compile(r'"?#?file:|(.*\t)?"?Begin Time - ')
QUOTED_CELL = re.compile(
    r'(^|\t)"[^"\t\n]*(""|\n)([^"\t]|"")*"(\t|\r?$)|\A("[^"\t\n]*"(\t"[^"\t\n]*")+\r?\n){2}', re.MULTILINE
)
"""Shows that a spreadsheet quoted the cells between tabs. Tatoeba's quotation marks are text, and may be unclosed."""

_NUMBER = re.compile(r"[\d:.]+")
_NO_TEXT = re.compile(r"[\W\d]*|[!-~]*\d[!-~]*(?<![.!?])|(\d )?\S+ \d+[:.]\d+\S*|https?://\S+|CC[- ]BY.*")
_TITLES = {"source", "target", "src", "tgt", "trg", "text", "sentence", "translation", "original", "id"}
_TRANSLATION = re.compile(r"(free.)?translat|ft\b", re.IGNORECASE)
_TITLE_WORDS, _LABEL_REPEATS = 3, 4
_RESPELLED = 80  # the percentage of letters shared by a sentence and its morphemes, or its form without tones


def text_columns(rows: Sequence[Sequence[str]]) -> list[int]:
    """Return the columns that are not numbers, ids, verses' references, licences, or a few labels over and over."""
    columns = [[cell for cell in column if cell] for column in zip(*rows, strict=True)]
    wordy = [place for place, cells in enumerate(columns) if 2 * sum(map(_is_text, cells)) > len(cells)]
    return [place for place in wordy if not _are_labels(columns[place])]


def translation_first(rows: Sequence[Sequence[str]], titles: Sequence[str], columns: Sequence[int]) -> list[int]:
    """Order a table's columns of text so that the likeliest translation of the first follows it.

    That is one titled as a translation, or else one that is mostly filled and does not spell the first another way.
    """

    def doubt(column: int) -> tuple[bool, bool, bool]:
        likeness = [ratio(bare(cells[columns[0]]), bare(cells[column])) for cells in rows if cells[column]]
        respelled = sum(likeness) > _RESPELLED * len(likeness)
        return not _TRANSLATION.match(titles[column]), respelled, 2 * len(likeness) < len(rows)

    return [columns[0], *sorted(columns[1:], key=doubt)] if len(columns) > 2 else list(columns)


def has_header(rows: Sequence[Sequence[str]], languages: Collection[str]) -> bool:
    """Say whether the first row names the columns: in words above numbers, by titles or languages, or by codes."""
    cells, *below = rows
    if below and any(_is_text(top) and all(map(_NUMBER.fullmatch, rest)) for top, *rest in zip(*rows, strict=True)):
        return True
    if not all(map(_is_name, cells)):
        return False
    words = re.findall(r"[^\W\d_]+", " ".join(cells).lower())
    named = any(word in _TITLES or word in languages for word in words)
    return named or all(re.fullmatch(r"([a-z]{2,3}|[A-Z]{2,3})([-_]\w+)?", cell) for cell in cells if cell)


def is_timed(opening: str) -> bool:
    """Say whether a text opens as ELAN's tab-delimited export does: tier and participant if asked for, then times."""
    lines = [line for line in opening.splitlines() if line.strip() and not _ELAN_HEADER.match(line)]
    return 2 * sum(bool(_timed_row(line)) for line in lines) > len(lines)


def annotations(lines: Iterable[tuple[int, str]], fault: Callable[[str, int], Exception]) -> Iterator[tuple[str, str]]:
    """Yield the begin time and text of each row of ELAN's export. Only one kind of tier is sure to be one language."""
    tiers: dict[str, str] = {}
    for number, line in lines:
        if not line.strip("\t,;") or _ELAN_HEADER.match(line):
            continue
        if not (row := _timed_row(line)):
            raise fault("this is a table of times and tiers, as ELAN exports it, but this row has no times.", number)
        tier = row["tier"] or ""
        tiers.setdefault(tier.partition("@")[0].replace(row["speaker"] or "", ""), tier)
        beside = [cell for cell in (row["rest"] or "").split("\t") if cell and not cell.endswith(".eaf")]
        if len(tiers) > 1 or beside:
            named = "in several columns" if beside else f"({' and '.join(tiers.values())})"
            raise fault(f"this is ELAN's export of several tiers {named}. Export only the tier with the text.", number)
        yield row["begin"], row["text"] or ""


def _timed_row(line: str) -> re.Match[str] | None:
    """Match a row of ELAN's export, whether tabs, commas or semicolons separate it."""
    if "\t" in line:
        return _TIMED_ROW.fullmatch("\t".join(cell.strip('"') for cell in line.split("\t")))
    rows = ("\t".join(next(csv.reader([line], delimiter=mark))) for mark in ",;" if line.count(mark) > 1)
    return next(filter(None, map(_TIMED_ROW.fullmatch, rows)), None)


def _is_text(cell: str) -> bool:
    return not _NO_TEXT.fullmatch(cell)


def _is_name(cell: str) -> bool:
    return len(cell.split()) <= _TITLE_WORDS and not cell.endswith((".", "!", "?"))


def _are_labels(cells: Sequence[str]) -> bool:
    """Say whether cells are short and repeat, as the names of languages, tiers, speakers or files do."""
    return len(set(cells)) * _LABEL_REPEATS <= len(cells) and 2 * sum(map(_is_name, cells)) > len(cells)
