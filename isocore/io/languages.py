"""The languages that have a Wikipedia, by code."""

import csv
from functools import cache

from isocore.io.assets import ASSETS


@cache
def language_names() -> dict[str, str]:
    with (ASSETS / "languages.csv").open(encoding="utf-8", newline="") as file:
        return {row["code"]: row["name"] for row in csv.DictReader(file)}
