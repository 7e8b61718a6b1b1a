"""Splitting text into sentences and words."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import chain
from typing import Literal, TypeAlias, get_args

import regex

from isocore.core.errors import InputError
from isocore.core.space import Space
from isocore.core.spelling import lower, plain_marks
from isocore.text.orthography import MARKS, PUNCTUATION, Orthography

TokenizerName: TypeAlias = Literal["words", "as-is", "japanese"]
TOKENIZERS: dict[str, TokenizerName] = {name: name for name in get_args(TokenizerName)}
Tokenizer: TypeAlias = Callable[[str], Iterator[list[str]]]

# Marks (\p{M}) carry the vowels of Bengali, Tamil and Arabic, and the two joiners sit inside Urdu and Bengali
# words. So do Quechua's apostrophe, Catalan's dot, Armenian's marks, and the underscore that joins a Vietnamese word.
# Hebrew's geresh may end a word too, and its gershayim is often typed as a quotation mark.
_INSIDE = r"""['_·‧״՚՛՜՞\u200c\u200d\u180e]+|(?<=\p{Hebrew})"(?=\p{Hebrew})"""
_SENTENCE_END = regex.compile(r"[.!?]+\s|[\n।॥۔؟。！？]")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Khmer}\p{Lao}\p{Myanmar}]")
_LONG_WORD = 6
_REMEMBERED_PIECES = 2**16  # what stands between two blanks mostly recurs, and the pattern is slow
_PLAIN = Orthography()
_FULLER_FIRST = (
    *(Orthography(MARKS, *edges) for edges in ((True, True), (False, True), (True, False), (False, False))),
    Orthography("-"),
)


def tokenizer(name: TokenizerName, orthography: Orthography = _PLAIN) -> Tokenizer:
    """Return a function from text to its sentences.

    words: lower case, composed accents, no punctuation. as-is: a sentence a line, split at white space.
    japanese: as words, after MeCab has found the word boundaries.
    """
    if name == "as-is":
        return lambda text: filter(None, map(str.split, text.split("\n")))
    segment = _japanese_segmenter() if name == "japanese" else str
    words_in = lru_cache(_REMEMBERED_PIECES)(_word_pattern(orthography).findall)

    def words(sentence: str) -> list[str]:
        found = []
        for piece in segment(sentence).split():
            if piece.isalpha():
                found.append(piece)
            else:
                found += words_in(piece)
        return found

    def sentences(text: str) -> Iterator[list[str]]:
        tidy = lower(orthography.without_punctuation(plain_marks(text)))
        return filter(None, map(words, _SENTENCE_END.split(tidy)))

    return sentences


def row_finder(space: Space, name: TokenizerName) -> Callable[[str], list[int | None]]:
    """Return a function from a passage to its words' rows in a space, however that space's text was split.

    What stands between two blanks is the fullest spelling that the space has: as it is, with the marks that may be
    letters, or cut at them.
    """
    fuller, plain = [tokenizer(name, orthography) for orthography in _FULLER_FIRST] * (name == "words"), tokenizer(name)

    @cache
    def rows(piece: str) -> list[int | None]:
        readings = chain([[piece]], (chain(*split(piece)) for split in fuller if not piece.isalpha()))
        # A space may have been cut at the acute accent, which is no apostrophe to every tokeniser.
        readings = chain(readings, [chain(*plain(piece.replace("´", " ")))] * ("´" in piece))
        found = ([space.find(word) for word in words] for words in readings)
        complete = next((reading for reading in found if None not in reading), None)
        return [space.find(word) for word in chain(*plain(piece))] if complete is None else complete

    return lambda text: list(chain.from_iterable(map(rows, text.split())))


def _word_pattern(orthography: Orthography) -> regex.Pattern:
    def kept(marks: str) -> str:
        return regex.escape("".join(mark for mark in orthography.marks if mark in marks))

    symbols = regex.escape(orthography.symbols)
    letter, part = rf"[\p{{L}}\p{{M}}{symbols}]", rf"[\p{{L}}\p{{M}}\p{{N}}׳{symbols}]"
    openings = "'" * orthography.opening_apostrophe + kept("!?")
    endings = "'" * orthography.closing_apostrophe + kept(":")
    start = rf"(?:(?<![{openings}])[{openings}](?={letter}))?" if openings else ""
    first = rf"(?:[{symbols}]{{1,2}}'?(?=\p{{L}}))?" if symbols else ""
    joining = kept(PUNCTUATION)
    inside = rf"{_INSIDE}|(?<={letter})'?[{joining}]'?(?={letter})" if joining else _INSIDE
    end = rf"(?:(?<={letter})[{endings}])?" if endings else ""
    return regex.compile(rf"{start}{first}[\p{{L}}\p{{N}}]{part}*(?:(?:{inside}){part}+)*{end}")


def looks_unsegmented(words: list[str]) -> bool:
    """Say whether these "words" are really clauses of a script that is written without spaces."""
    unspaced = [word for word in words if _UNSPACED.match(word)]
    return 2 * len(unspaced) > len(words) and sum(map(len, unspaced)) > _LONG_WORD * len(unspaced)


def _japanese_segmenter() -> Callable[[str], str]:
    try:
        import fugashi
        import ipadic
    except ImportError:
        raise InputError('Japanese needs an extra. In isocore\'s folder, run: pip install ".[japanese]"') from None
    return fugashi.GenericTagger(f"{ipadic.MECAB_ARGS} -Owakati").parse
