"""``isocore fetch``."""

from functools import partial
from typing import Annotated

from typer import Argument, Option

from isocore.api import fetch as api
from isocore.cli import console, options
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.provenance import provenance
from isocore.io.published import COLLECTIONS, languages_in

_USUAL = "wikipedia, and for Japanese common-crawl"


def fetch(
    languages: Annotated[list[str] | None, Argument(help="Codes or English names, such as qu or Quechua.")] = None,
    collection: Annotated[str | None, Option(help=f"{' or '.join(COLLECTIONS)}. [default: {_USUAL}]")] = None,
    dictionaries_from: Annotated[str | None, Option(help="Also MUSE's dictionaries from this language.")] = None,
    listing: Annotated[bool, Option("--list", help="List the collection's languages, and download nothing.")] = False,
    max_words: options.MaxWords = DEFAULT_MAX_WORDS,
    as_json: options.Json = False,
) -> None:
    """Download the first rows of fastText's published vectors into the workspace."""
    if not listing:
        flags = {"collection": collection, "dictionaries_from": dictionaries_from, "max_words": max_words}
        console.run(partial(api.fetch, languages or []), flags | {"as_json": as_json})
    elif as_json:
        console.print_json({"languages": dict(languages_in(collection or "wikipedia")), "provenance": provenance([])})
    else:
        console.print_table(["Code", "Language"], languages_in(collection or "wikipedia").items())
