"""What a page or a figure calls a space."""

import re

_RECORDED = {
    r"algorithms/(.+)-([ab])": r"\1, half \2",
    r"es-duration/source": "English, fully trained",
    r"es-duration/target-seed0": "Spanish, fully trained",
    r"es-duration/target-seed0-(\w+)": r"Spanish after \1 tokens",
    r"es-size/source": "English, all the novels",
    r"es-size/target-seed0": "Spanish, all the novels",
    r"es-size/target-seed0-sample(\w+)": r"Spanish from \1 tokens",
}


def space_title(name: str) -> str:
    """Return a recorded study's space in words. Any other name was chosen by its user, and stays.

    >>> space_title("recorded/algorithms/GloVe-a"), space_title("my-run/final")
    ('GloVe, half a', 'my-run/final')
    """
    for pattern, title in _RECORDED.items():
        if found := re.fullmatch(f"recorded/{pattern}", name):
            return found.expand(title)
    return name
