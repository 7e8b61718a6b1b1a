"""Which columns of a table hold the two words, and whether its first row names them."""

import re
from collections.abc import Sequence

from rapidfuzz.fuzz import ratio

from isocore.core.spelling import bare
from isocore.io.languages import language_codes, language_names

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
_CODE = re.compile(r"(\w{2,3})([-_]\w{2,4})?\.?")
_SAMPLED_ROWS = 1_000
_MOST_COLUMNS = 50
_MOST_LANGUAGES = 12
_ALIKE = 60  # the percentage of letters that "English" shares with its own translations, and not with other names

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
    wordy = [i for i in used if not all(map(NUMBER.fullmatch, _values(columns[i])))]
    tags = {*language_columns(rows), *(i for i in wordy if all(map(_PART_OF_SPEECH.fullmatch, _values(columns[i]))))}
    left, right, *_ = next(some for some in ([i for i in wordy if i not in tags], wordy, used, [0, 1]) if len(some) > 1)
    return left, right


def language_columns(rows: Sequence[Cells]) -> list[int]:
    """Return the columns that have few values, and a language's name or code in most rows."""
    few = ((i, column) for i, column in enumerate(_columns(rows)) if len(_values(column)) <= _MOST_LANGUAGES)
    return [i for i, column in few if 2 * sum(bool(language(text)) for text in column[1:] or column) >= len(column)]


def language(text: str) -> str | None:
    """Return the code of the language that a name or a code such as en-GB stands for."""
    code = bare(found[1]) if (found := _CODE.fullmatch(text)) else None
    return code if code in language_names() else language_codes().get(text.lower())


def names_columns(first: Cells, left: int, right: int) -> bool:
    """Say whether a first row is a header. "english inglés", "English Englisch" and "it es" are pairs."""
    cells = [cell(first, left), cell(first, right)]
    words = [next(iter(re.findall(r"[^\W_]+", text.lower())), "") for text in cells]
    if not all(words) or bare(cells[0]) == bare(cells[1]):
        return False
    # Codes are words too, so they count only beside "en", which starts few real pairs, or beside other titles.
    coded = "en" in words or any(_OTHER_TITLE.fullmatch(text.lower()) for text in first if text not in cells)
    known = [_WORD_TITLE.fullmatch(word) or (language if coded else language_codes().get)(word) for word in words]
    if all(known):
        return known[0] != known[1] or words[0] == words[1]
    capitals = not any(text[0].islower() for text in cells) and any(text[0].isupper() for text in cells)
    return any(known) and capitals and (words[0] not in language_codes() or ratio(*map(bare, words)) < _ALIKE)


def _columns(rows: Sequence[Cells]) -> list[list[str]]:
    sample = rows[:_SAMPLED_ROWS]
    return [[cell(cells, i) for cells in sample] for i in range(min(max(map(len, sample), default=0), _MOST_COLUMNS))]


def _values(column: list[str]) -> set[str]:
    """Return what a column holds below its first row, which may be a title."""
    return set(column[1:] or column) - {""}
