"""A count with its noun."""


def counted(count: int, noun: str) -> str:
    """Return a count with a regular noun in the right number.

    >>> counted(1, "seed pair"), counted(1200, "word")
    ('1 seed pair', '1,200 words')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
