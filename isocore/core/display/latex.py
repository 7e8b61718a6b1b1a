"""Users' text as LaTeX that needs no package."""

import re
import unicodedata

from anyascii import anyascii

_LATEX_NAMES = {
    "\\": "textbackslash",
    "~": "textasciitilde",
    "^": "textasciicircum",
    "<": "textless",
    ">": "textgreater",
    "|": "textbar",
}
# Without a package LaTeX has the ASCII letters under one of twelve accents, and a few letters more.
_ACCENTED = re.compile("[A-Za-z][\u0300-\u0304\u0306-\u0308\u030a-\u030c\u0327]")
_OTHER_LETTERS = "ßæÆøØœŒłŁı"


def latex_text(text: str) -> str:
    r"""Escape a text, and write in Latin letters what plain LaTeX cannot print.

    >>> print(latex_text("русский 50% año"))
    russkiy 50\% año
    """

    def escaped(match: re.Match[str]) -> str:
        return rf"\{_LATEX_NAMES[match[0]]}{{}}" if match[0] in _LATEX_NAMES else rf"\{match[0]}"

    latin = "".join(map(_printable, unicodedata.normalize("NFC", " ".join(text.split())).replace("–", "--")))
    return re.sub(r"[\\~^<>|&%$#_{}]", escaped, latin)


def _printable(letter: str) -> str:
    known = letter in _OTHER_LETTERS or (letter < "ƀ" and _ACCENTED.fullmatch(unicodedata.normalize("NFD", letter)))
    return letter if known else anyascii(letter) if letter.isprintable() else ""
