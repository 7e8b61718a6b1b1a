"""Users' text as LaTeX that needs no package."""

import re

_LATEX_NAMES = {
    "\\": "textbackslash",
    "~": "textasciitilde",
    "^": "textasciicircum",
    "<": "textless",
    ">": "textgreater",
    "|": "textbar",
}


def latex_text(text: str) -> str:
    def escaped(match: re.Match[str]) -> str:
        return rf"\{_LATEX_NAMES[match[0]]}{{}}" if match[0] in _LATEX_NAMES else rf"\{match[0]}"

    return re.sub(r"[\\~^<>|&%$#_{}]", escaped, " ".join(text.split())).replace("–", "--")
