"""Which columns of a table hold the two words, and whether its first row names them."""

import re
from collections.abc import Sequence

from rapidfuzz.fuzz import ratio

from isocore.core.spelling import bare
from isocore.io.languages import language_codes, language_names

NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?([eE][-+]?\d+)?")

_GLOSS_TITLE = re.compile(r"translations?|gloss|meaning")
_SOUND_TITLE = re.compile(r"ipa|pronunciation|phonetic|transcription|reading|pinyin|romaji")
_WORD_TITLE = re.compile(
    rf"(source|target|src|tgt|trg|words?|term|headword|lemma|lang(uage)?|{_GLOSS_TITLE.pattern})[12]?|l[12]|expression|concept"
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
_MOST_LANGUAGES, _LABEL_REPEATS, _NUMERIC_SHARE = 12, 20, 0.9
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
    wordy = [i for i in used if not _is_numeric(columns[i])]
    tags = {*language_columns(rows), *(i for i in wordy if all(map(_PART_OF_SPEECH.fullmatch, _values(columns[i]))))}
    left, right, *_ = next(some for some in ([i for i in wordy if i not in tags], wordy, used, [0, 1]) if len(some) > 1)
    glosses = [i for i, title in enumerate(titles) if i > right and _GLOSS_TITLE.fullmatch(title)]
    return left, glosses[0] if glosses and _SOUND_TITLE.fullmatch(cell(titles, right)) else right


def label_column(rows: Sequence[Cells], chosen: tuple[int, int]) -> int | None:
    """Return a chosen column that repeats its values too often to be a lexicon's side, if another could be meant."""
    if sum(not _is_numeric(column) for column in _columns(rows)) < 3:
        return None
    return next((i for i in chosen if _LABEL_REPEATS * len({cell(cells, i) for cells in rows}) <= len(rows)), None)


def language_columns(rows: Sequence[Cells]) -> list[int]:
    """Return the columns that have few values, and a language's name or code in most rows."""
    few = ((i, column) for i, column in enumerate(_columns(rows)) if len(_values(column)) <= _MOST_LANGUAGES)
    return [i for i, column in few if 2 * sum(bool(language(text)) for text in column[1:] or column) >= len(column)]


def language(text: str) -> str | None:
    """Return the code of the language that a name or a code such as en-GB stands for."""
    code = bare(found[1]) if (found := _CODE.fullmatch(text)) else None
    return code if code in language_names() else language_codes().get(text.lower())


def names_columns(rows: Sequence[Cells], left: int, right: int) -> bool:
    """Say whether the first row is a header. "english inglés", "English Englisch" and "it es" are pairs."""
    first, cells = rows[0], [cell(rows[0], left), cell(rows[0], right)]
    leftmost = _columns(rows)[0]
    counts_rows = _is_numeric(leftmost) and 2 * len(_values(leftmost)) > len(leftmost) > 3
    if counts_rows and not re.search(r"\d", leftmost[0]):
        return True
    words = [next(iter(re.findall(r"[^\W_]+", text.lower())), "") for text in cells]
    if not all(words) or bare(cells[0]) == bare(cells[1]):
        return False
    # Codes are words too, so they count only beside "en", which starts few real pairs, or beside other titles.
    coded = "en" in words or any(_OTHER_TITLE.fullmatch(text.lower()) for text in first if text not in cells)
    known = [_WORD_TITLE.fullmatch(word) or (language if coded else language_codes().get)(word) for word in words]
    if all(known):
        return known[0] != known[1] or words[0] == words[1]
    capitals = not any(text[0].islower() for text in cells) and any(text[0].isupper() for text in cells)
    return (
        any(known)
        and (capitals or words[0] == "english")
        and (words[0] not in language_codes() or ratio(*map(bare, words)) < _ALIKE)
    )


def _columns(rows: Sequence[Cells]) -> list[list[str]]:
    sample = rows[:_SAMPLED_ROWS]
    return [[cell(cells, i) for cells in sample] for i in range(min(max(map(len, sample), default=0), _MOST_COLUMNS))]


def _is_numeric(column: list[str]) -> bool:
    return sum(bool(NUMBER.fullmatch(value)) for value in _values(column)) >= _NUMERIC_SHARE * len(_values(column))


def _values(column: list[str]) -> set[str]:
    """Return what a column holds below its first row, which may be a title."""
    return set(column[1:] or column) - {""}
