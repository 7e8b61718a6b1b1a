"""``isocore check``."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from isocore.api import check as api
from isocore.cli import console, options
from isocore.core.limits import DEFAULT_MAX_WORDS

_EACH = "Once, or once for each target."


def check(
    source: options.Source,
    target: Annotated[list[str], Argument(metavar="TARGETS...", help="Vector files, or names in the workspace.")],
    train: Annotated[list[str] | None, Option(help=f"Seed pairs, used whole. {_EACH}")] = None,
    test: Annotated[list[str] | None, Option(help=f"Test pairs, used whole. {_EACH}")] = None,
    lexicon: Annotated[list[str] | None, Option(help=f"Pairs to be split into seeds and a test. {_EACH}")] = None,
    documents: options.Documents = None,
    keep_leakage: options.KeepLeakage = False,
    drop_affixes: options.DropAffixes = False,
    tokens: Annotated[list[str] | None, Option(help=f"The size of the target's corpus, such as 400k. {_EACH}")] = None,
    control_corpus: Annotated[
        Path | None, Option(help="Train the control on this, in place of recorded Spanish.")
    ] = None,
    control_lexicon: Annotated[str | None, Option(help="Pairs from the source into that corpus's language.")] = None,
    remedies: Annotated[
        bool, Option(" /--no-remedies", help="Skip the trials of what would help.", show_default=False)
    ] = True,
    report: Annotated[Path | None, Option(help="Write a self-contained HTML report.")] = None,
    table: Annotated[Path | None, Option(help="Write a row for each target, as .csv or .tex.")] = None,
    overwrite: options.Overwrite = False,
    retrieval: options.Retrieval = "nn",
    normalize: options.Normalize = None,
    seed: options.Seed = 0,
    max_words: options.MaxWords = DEFAULT_MAX_WORDS,
    encoding: options.Encoding = "utf-8",
    columns: options.Columns = None,
    sheet: options.Sheet = None,
    language: options.Language = None,
    as_json: options.Json = False,
) -> None:
    """Say whether a source can be aligned with each target, why, and what would help."""
    console.run(api.check, locals(), report, table)
