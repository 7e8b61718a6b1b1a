"""``isocore measure``."""

from typing import Annotated

from typer import Option

from isocore.api import measure as api
from isocore.cli import console, options
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.measures import MEASURES


def measure(
    source: options.Source,
    target: options.Target,
    lexicon: Annotated[str | None, Option(help="Translation pairs. [default: words spelled alike]")] = None,
    words: Annotated[str | None, Option(help="Measure only these: a file of source words, or of pairs.")] = None,
    only: Annotated[str | None, Option(help=f"Measures, separated by commas: {', '.join(MEASURES)}.")] = None,
    drop_affixes: options.DropAffixes = False,
    normalize: options.Normalize = None,
    settings: options.Assignments = None,
    seed: options.Seed = 0,
    max_words: options.MaxWords = DEFAULT_MAX_WORDS,
    encoding: options.Encoding = "utf-8",
    columns: options.Columns = None,
    sheet: options.Sheet = None,
    language: options.Language = None,
    as_json: options.Json = False,
) -> None:
    """Measure how isomorphic two spaces are: EVS, GH, RSIM and more."""
    console.run(api.measure, locals())
