"""``isocore dictionary``."""

from pathlib import Path
from typing import Annotated

from typer import Option

from isocore.api import dictionary as api
from isocore.cli import console, options
from isocore.core.limits import DEFAULT_MAX_WORDS

_DOCUMENTS = (
    "A parallel text in the workspace, one file of pairs (TMX, TSV, CSV or |||), or the source's text and its "
    "translation: plain files that are aligned line by line, USFM, or corpora with matching ids."
)


def dictionary(
    source: options.Source,
    target: options.Target,
    train: Annotated[str | None, Option(help="Seed pairs, or an earlier draft with your answers in it.")] = None,
    test: Annotated[str | None, Option(help="Pairs to score on. [default: held-out seeds]")] = None,
    documents: Annotated[list[str] | None, Option(metavar="FILE [FILE]", help=_DOCUMENTS)] = None,
    out: Annotated[Path | None, Option(help="A .csv or .xlsx file for the entries.")] = None,
    overwrite: options.Overwrite = False,
    whole: Annotated[bool, Option("--whole", help="Fit the weights and scores with every answer: slower.")] = False,
    words: Annotated[int, Option(help="Propose translations for so many source words.")] = api.DRAFTED_WORDS,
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
    """Draft a dictionary, also where the spaces do not align, and say which entries to believe."""
    if console.run(api.dictionary, locals()) and out:
        console.print_line(f"Saved in {out}")
