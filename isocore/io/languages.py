"""The languages that have a Wikipedia, by code."""

import csv
from functools import cache

from isocore.io.assets import ASSETS

_NATIVE_NAMES = {
    "deutsch": "de",
    "español": "es",
    "français": "fr",
    "italiano": "it",
    "português": "pt",
    "русский": "ru",
}


@cache
def language_names() -> dict[str, str]:
    with (ASSETS / "languages.csv").open(encoding="utf-8", newline="") as file:
        return {row["code"]: row["name"] for row in csv.DictReader(file)}


@cache
def language_codes() -> dict[str, str]:
    """Return the codes by the languages' names, in lower case."""
    return {name.lower(): code for code, name in language_names().items()} | _NATIVE_NAMES
