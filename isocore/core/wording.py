"""Messages name an argument as Python does, in backticks: `max_words`, `overwrite=True`, `normalize='unit'`.

The terminal and the pages put their own word in its place.
"""

import re
from collections.abc import Callable

ARGUMENTS = frozenset(
    """collection columns control_corpus control_lexicon data drop_affixes encoding engine header keep_leakage labels
    language lexicon max_words min_count name normalize out overwrite scheduler seed_pairs sheet test tokens train
    workers""".split()  # noqa: SIM905
)
_MENTION = re.compile(r"`(\w+)(?:='?([\w.,-]+)'?)?`")


def reword(text: str, name: Callable[[str, str | None], str]) -> str:
    """Replace each mention of an argument by ``name(argument, value)``."""
    return _MENTION.sub(lambda found: name(found[1], found[2]) if found[1] in ARGUMENTS else found[0], text)


def with_flags(text: str) -> str:
    """Return a message in the terminal's words.

    >>> with_flags("Lower `max_words`, or use `overwrite=True` and `normalize='unit'`.")
    'Lower --max-words, or use --overwrite and --normalize unit.'
    """
    return reword(text, lambda key, value: f"--{key.replace('_', '-')}" + f" {value}" * (value not in (None, "True")))
