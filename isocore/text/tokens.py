"""Splitting text into sentences and words."""

from collections.abc import Callable, Iterator
from typing import Literal, TypeAlias

import regex

from isocore.core.errors import InputError
from isocore.core.spelling import lower

TokenizerName: TypeAlias = Literal["words", "as-is", "japanese"]
Tokenizer: TypeAlias = Callable[[str], Iterator[list[str]]]

# Marks (\p{M}) carry the vowels of Bengali, Tamil and Arabic, and the two joiners sit inside Urdu and Bengali
# words. So do Quechua's apostrophe, Catalan's dot, Armenian's marks, and the underscore that joins a Vietnamese word.
# Hebrew's geresh may end a word too, and its gershayim is often typed as a quotation mark.
_INSIDE = r"""['_·‧״՚՛՜՞\u200c\u200d\u180e]+|(?<=\p{Hebrew})"(?=\p{Hebrew})"""
_WORD = regex.compile(rf"[\p{{L}}\p{{N}}][\p{{L}}\p{{M}}\p{{N}}׳]*(?:(?:{_INSIDE})[\p{{L}}\p{{M}}\p{{N}}׳]+)*")
_SENTENCE_END = regex.compile(r"[.!?]+\s|[\n।॥۔؟。！？]")
_TIDY = str.maketrans({"’": "'", "\N{SOFT HYPHEN}": None, "\N{ARABIC TATWEEL}": None})
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Khmer}\p{Lao}\p{Myanmar}]")
_LONG_WORD = 6


def tokenizer(name: TokenizerName) -> Tokenizer:
    """Return a function from text to its sentences.

    words: lower case, composed accents, no punctuation. as-is: a sentence a line, split at white space.
    japanese: as words, after MeCab has found the word boundaries.
    """
    if name == "as-is":
        return lambda text: filter(None, map(str.split, text.split("\n")))
    segment = _japanese_segmenter() if name == "japanese" else str

    def sentences(text: str) -> Iterator[list[str]]:
        tidy = lower(text.translate(_TIDY))
        return filter(None, (_WORD.findall(segment(sentence)) for sentence in _SENTENCE_END.split(tidy)))

    return sentences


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
