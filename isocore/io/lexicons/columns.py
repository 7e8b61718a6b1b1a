"""Which columns of a table hold the two words, and whether its first row names them."""

import re
from collections.abc import Sequence

from isocore.core.spelling import fold
from isocore.io.languages import language_names

NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?([eE][-+]?\d+)?")

_WORD_TITLE = re.compile(
    r"(source|target|src|tgt|trg|words?|term|translations?|headword|gloss|lemma|lang(uage)?)[12]?|l[12]"
)
_OTHER_TITLE = re.compile(r"id|pos|part of speech|descriptions?|definitions?|notes?|comments?|examples?|score|gender")
_ROLES = ("source", "src"), ("target", "tgt", "trg")
_PART_OF_SPEECH = re.compile(
    r"(n|v|vb|vt|vi|a|adj|adv|noun|verb|adjective|adverb|pron|pronoun|prep|preposition|conj|conjunction|num|numeral|"
    r"det|art|intj|interj|interjection|propn|name|adp|part|particle|phrase)\.?",
    re.IGNORECASE,
)
_SAMPLED_ROWS = 1_000
_MOST_COLUMNS = 50

Cells = Sequence[str]


def cell(cells: Cells, column: int) -> str:
    return cells[column] if column < len(cells) else ""


def word_columns(rows: Sequence[Cells]) -> tuple[int, int]:
    """Return those titled source and target, or else the first two that hold words and not numbers or tags."""
    titles = [title.lower() for title in rows[0]]
    if len(named := [titles.index(title) for role in _ROLES for title in role if title in titles]) == 2:
        return named[0], named[1]
    columns = _columns(rows)
    used = [i for i, column in enumerate(columns) if 2 * sum(map(bool, column)) >= len(column)]
    wordy = [i for i in used if not _all_match(NUMBER, columns[i])]
    tags = {*language_columns(rows), *(i for i in wordy if _all_match(_PART_OF_SPEECH, columns[i]))}
    left, right, *_ = next(own for own in ([i for i in wordy if i not in tags], wordy, used, [0, 1]) if len(own) > 1)
    return left, right


def language_columns(rows: Sequence[Cells]) -> list[int]:
    """Return the columns that name a language in every row: the same one, or one of two."""
    values = ({own for own in column[1:] or column if own} for column in _columns(rows))
    return [i for i, own in enumerate(values) if 0 < len(own) <= 2 and all(_is_name(v) or _is_code(v) for v in own)]


def names_columns(rows: Sequence[Cells], left: int, right: int) -> bool:
    """Say whether the first row is a header. "english inglés" and "it es" are pairs."""
    first, cells = rows[0], [cell(rows[0], left), cell(rows[0], right)]
    words = [next(iter(re.findall(r"[^\W_]+", own.lower())), "") for own in cells]
    if fold(cells[0]) == fold(cells[1]) or not all(words):
        return False
    # Codes are words too, so they count only beside "en", which starts few real pairs, or beside other titles.
    coded = "en" in words or any(_OTHER_TITLE.fullmatch(own.lower()) for own in first if own not in cells)
    known = [_is_name(word) or bool(_WORD_TITLE.fullmatch(word)) or (coded and _is_code(word)) for word in words]
    # A language's own name for itself is known by its capital, above words that have none.
    below = [cell(own, column) for own in rows[1:_SAMPLED_ROWS] for column in (left, right)]
    capitals = all(not own[0].islower() for own in cells) and 2 * sum(own[:1].isupper() for own in below) < len(below)
    return all(known) or (any(known) and capitals and any(own[0].isupper() for own in cells))


def _columns(rows: Sequence[Cells]) -> list[list[str]]:
    sample = rows[:_SAMPLED_ROWS]
    return [[cell(cells, i) for cells in sample] for i in range(min(max(map(len, sample)), _MOST_COLUMNS))]


def _all_match(pattern: re.Pattern[str], column: list[str]) -> bool:
    return all(pattern.fullmatch(own) for own in column[1:] or column if own)


def _is_name(text: str) -> bool:
    return any(text.lower() == name.lower() for name in language_names().values())


def _is_code(text: str) -> bool:
    found = re.fullmatch(r"([a-z]{2,3})([-_][a-z]{2,4})?", text.lower())
    return found is not None and found[1] in language_names()
