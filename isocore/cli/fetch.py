"""``isocore fetch``."""

from functools import partial
from typing import Annotated, Any

from typer import Argument, Option

from isocore.api import fetch as api
from isocore.api.texts.bibles import list_bibles
from isocore.cli import console, options
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.provenance import provenance
from isocore.io.web.published import COLLECTIONS, languages_in

_USUAL = "wikipedia, and for Japanese common-crawl"


def fetch(
    languages: Annotated[list[str] | None, Argument(help="Codes or English names, such as qu or Quechua.")] = None,
    bible: Annotated[bool, Option("--bible", help="Fetch their text from eBible, with English beside it.")] = False,
    model: Annotated[
        str | None, Option(help="OWNER/NAME[@REVISION] on Hugging Face, its address, or a folder.")
    ] = None,
    words: Annotated[str | None, Option(help="Embed this file's words by the model, as means of pieces.")] = None,
    all_tokens: Annotated[bool, Option("--all-tokens", help="Take all of the model's tokens.")] = False,
    name: Annotated[str | None, Option(help="Of the model's space. [default: NAME]")] = None,
    overwrite: options.Overwrite = False,
    collection: Annotated[str | None, Option(help=f"{' or '.join(COLLECTIONS)}. [default: {_USUAL}]")] = None,
    dictionaries_from: Annotated[str | None, Option(help="Also MUSE's dictionaries from this language.")] = None,
    listing: Annotated[bool, Option("--list", help="List the languages. With --bible, those that match.")] = False,
    max_words: options.MaxWords = DEFAULT_MAX_WORDS,
    as_json: options.Json = False,
) -> None:
    """Download into the workspace the first rows of fastText's vectors, a model's token table, or a text."""
    if bible and listing:
        console.run(list_bibles, {"search": " ".join(languages or []), "as_json": as_json})
    elif not listing:
        flags = {"collection": collection, "dictionaries_from": dictionaries_from, "max_words": max_words}
        flags |= {"model": model, "words": words, "all_tokens": all_tokens, "name": name, "overwrite": overwrite}
        named: dict[str, Any] = {"bible" if bible else "languages": languages or []}
        console.run(partial(api.fetch, **named), flags | {"as_json": as_json})
    elif as_json:
        console.print_json({"languages": dict(languages_in(collection or "wikipedia")), "provenance": provenance([])})
    else:
        console.print_table(["Code", "Language"], languages_in(collection or "wikipedia").items())
