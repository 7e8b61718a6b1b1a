"""A tokeniser's raw tokens: which are words, and which are pieces of words."""

import re
from collections.abc import Sequence

import regex

WORD_END = "</w>"

_UNSPACED = regex.compile(
    r"(?=\p{L})(?:(?=[\p{L}\p{M}])[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}])+"
)
_MARKED_SHARES = {"Ġ": 0.15, "▁": 0.15, "##": 0.02, WORD_END: 0.15}
# Byte-level BPE spells the bytes that do not print as the letters from U+0100 on.
_BYTES = dict(enumerate([*range(33), *range(127, 161), 173], 256))
_SAMPLED_TOKENS = 2_000


def piece_marker(words: Sequence[str]) -> str | None:
    """Return the mark by which a tokeniser's raw tokens tell words from pieces, if these are such tokens.

    >>> piece_marker(["Ġthe", "ing", "Ġof"] * 10), piece_marker(["#tag", "a", "b"] * 10)
    ('Ġ', None)
    """
    sample = words[:: len(words) // _SAMPLED_TOKENS + 1]
    counts = {
        mark: sum(mark in (word[: len(mark)], word[-len(WORD_END) :]) and word != mark for word in sample)
        for mark in _MARKED_SHARES
    }
    return next((mark for mark, share in _MARKED_SHARES.items() if counts[mark] >= max(share * len(sample), 10)), None)


def whole_word(token: str, marker: str) -> str | None:
    """Return the word that a raw token starts, or ``None`` for a later piece and for what is no word.

    >>> whole_word("ĠcafÃ©", "Ġ"), whole_word("ing", "▁"), whole_word("[unused7]", "##")
    ('café', None, None)
    """
    if marker == WORD_END:
        return word if (word := token.removesuffix(marker)) != token and is_word(word) else None
    word = token.removeprefix(marker)
    if marker == "Ġ":
        word = word.translate(_BYTES).encode("latin-1", "replace").decode("utf-8", "replace")
    starts_word = not token.startswith(marker) if marker == "##" else token.startswith(marker) or is_unspaced(word)
    return word if starts_word and is_word(word) else None


def is_unspaced(text: str) -> bool:
    """Say whether text is all letters of a script that puts no spaces between words, so that no marker starts one.

    >>> is_unspaced("中国"), is_unspaced("ภาษา"), is_unspaced("です。"), is_unspaced("한국")
    (True, True, False, False)
    """
    return _UNSPACED.fullmatch(text) is not None


def is_word(text: str) -> bool:
    """Say whether a token's text has a letter, has no cut one, and is no placeholder such as <extra_id_0>."""
    return re.fullmatch(r"(?![\[<].*[\]>]$)(?=.*[^\W\d_])[^\s\ufffd]+", text) is not None
