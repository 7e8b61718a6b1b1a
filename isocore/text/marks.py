"""Taking out of a corpus what its tools put in, which is no text."""

import html
import re
from html.entities import html5

RANGE = "<range>"
"""eBible's mark for a verse that is translated together with the one before."""

_ESCAPE = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|[A-Za-z]\w{1,30};)")
# Moses cuts English before an apostrophe (don &apos;t), and French and Italian after it (l&apos; eau).
_CUT_AT_APOSTROPHE = re.compile(
    r"(?<=\w) (&apos;(?:s|t|d|m|re|ve|ll|clock))\b|\b((?:[cdjlmnst]|\w*qu|un|\w{1,3}ll)&apos;) (?=\w)", re.IGNORECASE
)


def unmarked(text: str) -> str:
    r"""Return text without eBible's mark, with XML's and HTML's escapes undone, and with what Moses cut joined again.

    >>> unmarked("&quot;I don &apos;t do R&D&quot;<range>")
    '"I don\'t do R&D"'
    """
    if "&apos;" in text:
        text = _CUT_AT_APOSTROPHE.sub(lambda cut: cut[1] or cut[2], text)
    return _ESCAPE.sub(_unescaped, text).replace(" @-@ ", "-").replace(RANGE, "")


def _unescaped(escape: re.Match[str]) -> str:
    """Return what one escape stands for. ``html.unescape`` alone would also read the "&not" of "this&nothing;"."""
    return html.unescape(f"&{escape[1]}") if escape[1][0] == "#" else html5.get(escape[1], escape[0])
