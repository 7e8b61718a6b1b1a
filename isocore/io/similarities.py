"""Word-similarity benchmarks such as SimVerb-3500: two words and a rating on each line."""

import math
import re
from pathlib import Path

from isocore.core.errors import InputError
from isocore.io.tables import read_table

_RATING = re.compile(r"[-+]?(\d+[.,]?\d*|\.\d+)([eE][-+]?\d+)?")


def read_similarities(path: Path, encoding: str = "utf-8") -> list[tuple[str, str, float]]:
    """The rating is the first number after the two words. Lines before the first rating are a header."""
    ratings: list[tuple[str, str, float]] = []
    for number, cells in read_table(path, encoding).rows:
        filled = [cell for cell in cells if cell]
        if filled[0].startswith("#"):
            continue
        rating = next((float(cell.replace(",", ".")) for cell in filled[2:] if _RATING.fullmatch(cell)), math.nan)
        if math.isfinite(rating):
            ratings.append((filled[0], filled[1], rating))
        elif ratings:
            raise InputError(f"{path.name}, line {number}: expected two words and a rating.")
    if not ratings:
        raise InputError(f"{path.name}: no line holds two words and a rating.")
    return ratings
