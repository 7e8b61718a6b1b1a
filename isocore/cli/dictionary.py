"""``isocore dictionary``."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from isocore.api import dictionary as api
from isocore.cli import console, options
from isocore.core.limits import DEFAULT_MAX_WORDS

_SPACE = "vector file, or its name in the workspace. With --documents it may be left out."
_LEMMATIZER = "Groups forms under headwords: auto, a language's code, or none to go by shared stems."


def dictionary(
    source: Annotated[str | None, Argument(help=f"The source's {_SPACE}")] = None,
    target: Annotated[str | None, Argument(help=f"The target's {_SPACE}")] = None,
    train: Annotated[str | None, Option(help="Seed pairs, or an earlier draft with your answers in it.")] = None,
    test: Annotated[str | None, Option(help="Pairs to score on. [default: held-out seeds]")] = None,
    documents: options.Documents = None,
    out: Annotated[Path | None, Option(help="A .csv, .xlsx, .lift or .html file for the entries.")] = None,
    overwrite: options.Overwrite = False,
    reverse: Annotated[bool, Option("--reverse", help="Translate from the second language into the first.")] = False,
    whole: Annotated[bool, Option("--whole", help="Fit the weights and scores with every answer: slower.")] = False,
    words: Annotated[int, Option(help="Propose translations for so many source words.")] = api.DRAFTED_WORDS,
    lemmatizer: Annotated[str, Option(help=_LEMMATIZER)] = "auto",
    tokenizer: Annotated[str, Option(help="How the documents are split: words, as-is or japanese.")] = "words",
    drop_affixes: options.DropAffixes = False,
    normalize: options.Normalize = None,
    seed: options.Seed = 0,
    max_words: options.MaxWords = DEFAULT_MAX_WORDS,
    encoding: options.Encoding = "utf-8",
    columns: options.Columns = None,
    sheet: options.Sheet = None,
    language: options.Language = None,
    as_json: options.Json = False,
) -> None:
    """Draft a dictionary from a parallel text or two spaces, and say which entries to believe."""
    console.run(api.dictionary, locals(), out)
