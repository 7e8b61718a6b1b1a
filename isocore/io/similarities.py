"""Word-similarity benchmarks such as SimVerb-3500: two words and a rating on each line."""

import math
import re
from pathlib import Path

from isocore.core.errors import InputError
from isocore.io.tables import read_table

_RATING = re.compile(r"[-+]?(\d+[.,]?\d*|\.\d+)([eE][-+]?\d+)?")
_HEADER = re.compile(r"word|\b\w+1\b|score|sim|rating|mean", re.IGNORECASE)


def read_similarities(path: Path, encoding: str = "utf-8") -> list[tuple[str, str, float]]:
    """Read each line's two words, and the first number after them. A title or a header may come first."""
    ratings: list[tuple[str, str, float]] = []
    for number, cells in read_table(path, encoding).rows:
        filled = [cell for cell in cells if cell]
        if filled[0].startswith("#"):
            continue
        rating = next((float(cell.replace(",", ".")) for cell in filled[2:] if _RATING.fullmatch(cell)), math.nan)
        if math.isfinite(rating):
            ratings.append((filled[0], filled[1], rating))
        elif ratings or (len(filled) > 2 and not _HEADER.search(" ".join(filled))):
            raise InputError(f"{path.name}, line {number}: expected two words and a rating.")
    if not ratings:
        raise InputError(f"{path.name}: no line holds two words and a rating.")
    return ratings
