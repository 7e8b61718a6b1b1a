"""Which words a picture may show as examples."""

import re

_COARSE = re.compile(r"\w*(fuck|shit|porn)\w*|ass|bitch|cock|cum|dick|pussy|slut|tits|anal", re.IGNORECASE)


def is_coarse(word: str) -> bool:
    """English vectors from the web have these among their commonest words. They are no examples for a class."""
    return _COARSE.fullmatch(word) is not None
