"""``isocore check``."""

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from isocore.api import check as api
from isocore.cli import console, options
from isocore.core.display.finding import Finding
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.diagnosis.result import COLUMNS
from isocore.diagnosis.verdict import MEANINGS

_EACH = "Once, or once for each target."
_PRINTED = ("target", "verdict", "p_at_1", "shuffled_p_at_1", "rsim", "evs", "gh")


def check(
    source: options.Source,
    targets: Annotated[list[str], Argument(help="Vector files, or names in the workspace.")],
    train: Annotated[list[str] | None, Option(help=f"Seed pairs, used whole. {_EACH}")] = None,
    test: Annotated[list[str] | None, Option(help=f"Test pairs, used whole. {_EACH}")] = None,
    lexicon: Annotated[list[str] | None, Option(help=f"Pairs to be split into seeds and a test. {_EACH}")] = None,
    keep_leakage: options.KeepLeakage = False,
    drop_affixes: options.DropAffixes = False,
    tokens: Annotated[list[str] | None, Option(help=f"The size of the target's corpus, such as 400k. {_EACH}")] = None,
    control_corpus: Annotated[
        Path | None, Option(help="Train the control on this, in place of recorded Spanish.")
    ] = None,
    control_lexicon: Annotated[str | None, Option(help="Pairs from the source into that corpus's language.")] = None,
    no_remedies: Annotated[bool, Option("--no-remedies", help="Skip the trials of what would help.")] = False,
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
    with console.progress_bar() as progress:
        result = api.check(
            source,
            targets,
            train=train or None,
            test=test or None,
            lexicon=lexicon or None,
            keep_leakage=keep_leakage,
            drop_affixes=drop_affixes,
            tokens=tokens or None,
            control_corpus=control_corpus,
            control_lexicon=control_lexicon,
            remedies=not no_remedies,
            retrieval=retrieval,
            normalize=normalize,
            seed=seed,
            max_words=max_words,
            encoding=encoding,
            columns=options.parse_columns(columns),
            sheet=sheet,
            language=language,
            report=report,
            table=table,
            overwrite=overwrite,
            progress=progress,
        )
    if as_json:
        console.print_json(result.to_dict())
        return
    for pair in result.pairs:
        verdict = f"{pair.verdict}. {MEANINGS[pair.verdict]}" if pair.verdict else "not read."
        console.print_line(f"{result.source} with {pair.target}: {verdict}")
        _print_list("Why", pair.reasons)
        _print_list("What would help", pair.advice)
        console.print_notes(pair.notes)
        print()
    places = [list(COLUMNS).index(key) for key in _PRINTED]
    console.print_table([COLUMNS[key] for key in _PRINTED], ([row[i] for i in places] for row in result.shown_rows()))
    for path in filter(None, (report, table)):
        console.print_line(f"Saved {path}")


def _print_list(title: str, findings: Sequence[Finding]) -> None:
    if findings:
        print(f"\n{title}")
    for finding in findings:
        text = console.printable(finding.text)
        print(textwrap.fill(text, 100, initial_indent="  - ", subsequent_indent="    ", break_on_hyphens=False))
