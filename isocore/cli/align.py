"""``isocore align``."""

from pathlib import Path
from typing import Annotated

from typer import Option

from isocore.alignment import METHODS
from isocore.api import align as api
from isocore.cli import console, options
from isocore.core.limits import DEFAULT_MAX_WORDS


def align(
    source: options.Source,
    target: options.Target,
    method: Annotated[str, Option(help=f"One of {', '.join(METHODS)}.")] = "procrustes",
    train: Annotated[str | None, Option(help="Seed pairs, used whole.")] = None,
    test: Annotated[str | None, Option(help="Test pairs, used whole.")] = None,
    lexicon: Annotated[str | None, Option(help="Pairs to be split into seeds and a test.")] = None,
    seed_pairs: Annotated[int | None, Option(help="Use only the first so many seed pairs.")] = None,
    keep_leakage: options.KeepLeakage = False,
    drop_affixes: options.DropAffixes = False,
    retrieval: options.Retrieval = "nn",
    out: Annotated[Path | None, Option(help="A folder for the map, mapped vectors, dictionary and scores.")] = None,
    word_map: Annotated[Path | None, Option(help="An HTML file with both vocabularies on one map.")] = None,
    overwrite: options.Overwrite = False,
    normalize: options.Normalize = None,
    preset: options.Preset = None,
    settings: options.Assignments = None,
    seed: options.Seed = 0,
    max_words: options.MaxWords = DEFAULT_MAX_WORDS,
    encoding: options.Encoding = "utf-8",
    columns: options.Columns = None,
    sheet: options.Sheet = None,
    language: options.Language = None,
    as_json: options.Json = False,
) -> None:
    """Map two spaces into one, and score the map on held-out translations."""
    console.run(api.align, locals(), out, word_map)
