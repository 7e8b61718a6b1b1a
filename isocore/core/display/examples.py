"""Which words a picture may show as examples."""

import re

_COARSE = re.compile(r"\w*(fuck|shit|porn)\w*|ass|bitch|cock|cum|dick|pussy|slut|tits|anal", re.IGNORECASE)


def is_coarse(word: str) -> bool:
    """Say whether a word is an English obscenity. Vectors from the web have these among their commonest."""
    return _COARSE.fullmatch(word) is not None
