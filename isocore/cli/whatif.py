"""``isocore whatif``."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from isocore.api.texts import what_if as api
from isocore.cli import console, options
from isocore.core.limits import DEFAULT_MAX_WORDS

_TEXT = "A corpus in the target language: a file, a folder or a stored text. [default: that side of --documents]"
_SOURCE_TEXT = "A corpus in the source's language on the same subject. [default: that side of --documents]"
_TO = "Forecast for so many tokens, such as 2M,5M. [default: 2, 4 and 8 times the text]"


def whatif(
    source: options.Source,
    text: Annotated[str | None, Argument(help=_TEXT)] = None,
    train: Annotated[str | None, Option(help="Seed pairs.")] = None,
    test: Annotated[str | None, Option(help="Test pairs.")] = None,
    lexicon: Annotated[str | None, Option(help="Pairs to be split into seeds and a test.")] = None,
    source_text: Annotated[str | None, Option(help=_SOURCE_TEXT)] = None,
    documents: options.Documents = None,
    to: Annotated[str | None, Option(metavar="TOKENS,...", help=_TO)] = None,
    goal: Annotated[float | None, Option(help="Say how much text this P@1 on the fixed test needs.")] = None,
    also: Annotated[list[str] | None, Option(help="Measure a slow option too: fasttext or longer.")] = None,
    name: Annotated[str | None, Option(help="Keep the best spaces, the seeds and the test under this name.")] = None,
    keep: Annotated[str | None, Option(metavar="CODE", help="Keep this option's spaces, and not the best.")] = None,
    report: Annotated[Path | None, Option(help="Write a self-contained HTML report.")] = None,
    overwrite: options.Overwrite = False,
    tokenizer: Annotated[str, Option(help="How the texts are split: words, as-is or japanese.")] = "words",
    normalize: options.Normalize = None,
    seed: options.Seed = 0,
    max_words: options.MaxWords = DEFAULT_MAX_WORDS,
    encoding: options.Encoding = "utf-8",
    columns: options.Columns = None,
    sheet: options.Sheet = None,
    language: options.Language = None,
    as_json: options.Json = False,
) -> None:
    """Measure on your text what would help it to align, and forecast what more text would buy."""
    console.run(api.whatif, locals(), report)
