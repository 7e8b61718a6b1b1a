"""``isocore changes``."""

from pathlib import Path
from typing import Annotated

from typer import Option

from isocore.api import changes as api
from isocore.cli import console, options
from isocore.core.limits import DEFAULT_MAX_WORDS

_CONTROL = "Two spaces that were trained like these, and between which nothing changed. They show the noise."


def changes(
    source: options.Source,
    target: options.Target,
    control: Annotated[tuple[str, str] | None, Option(metavar="SPACE SPACE", help=_CONTROL)] = None,
    out: Annotated[Path | None, Option(help="Write every word, as .csv.")] = None,
    overwrite: options.Overwrite = False,
    drop_affixes: options.DropAffixes = False,
    normalize: options.Normalize = None,
    seed: options.Seed = 0,
    max_words: options.MaxWords = DEFAULT_MAX_WORDS,
    encoding: options.Encoding = "utf-8",
    as_json: options.Json = False,
) -> None:
    """Rank the shared words by how far their meaning moved, and say which changes are real."""
    console.run(api.changes, locals(), out)
