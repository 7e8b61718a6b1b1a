"""``isocore compare``."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from isocore.alignment import METHODS
from isocore.api import compare as api
from isocore.cli import console, options
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.measures import MEASURES

_SPACES = "Vector files, models' folders, series (a folder, or a file of matrices), or names in the workspace."
_METHODS = f"May be repeated: {', '.join(METHODS)}. [default: procrustes]"
_MEASURES = f"Measures, separated by commas: {', '.join(name for name, measure in MEASURES.items() if measure.scores)}."


def compare(
    spaces: Annotated[list[str], Argument(metavar="SPACES...", help=_SPACES)],
    against: Annotated[list[str] | None, Option(help="Meet only these targets. May be repeated.")] = None,
    lexicon: Annotated[list[str] | None, Option(help="May be repeated. Each pair takes the one that fits.")] = None,
    test: Annotated[list[str] | None, Option(help="Test pairs, likewise. Then the lexicon is all seeds.")] = None,
    method: Annotated[list[str] | None, Option(help=_METHODS)] = None,
    only: Annotated[str, Option(help=_MEASURES)] = ",".join(api.USUAL_MEASURES),
    table: Annotated[Path | None, Option(help="Write pairs against methods, as .csv or .tex.")] = None,
    overwrite: options.Overwrite = False,
    drop_affixes: options.DropAffixes = False,
    retrieval: options.Retrieval = "nn",
    normalize: options.Normalize = None,
    seed: options.Seed = 0,
    max_words: options.MaxWords = DEFAULT_MAX_WORDS,
    encoding: options.Encoding = "utf-8",
    columns: options.Columns = None,
    as_json: options.Json = False,
) -> None:
    """Score many spaces, all against all, by several measures and methods."""
    console.run(api.compare, locals(), table)
