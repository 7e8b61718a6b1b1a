"""``isocore align``."""

from pathlib import Path
from typing import Annotated

from typer import Option

from isocore.alignment import METHODS
from isocore.alignment.unsupervised.trust import describe
from isocore.api import align as api
from isocore.cli import console, options
from isocore.core.display.numbers import show
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.settings import parse_assignments
from isocore.evaluation.bli.result import AlignResult
from isocore.evaluation.bli.scores import SCORE_TITLES, Estimate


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
    overwrite: options.Overwrite = False,
    normalize: options.Normalize = None,
    preset: options.Preset = None,
    assignments: options.Assignments = None,
    seed: options.Seed = 0,
    max_words: options.MaxWords = DEFAULT_MAX_WORDS,
    encoding: options.Encoding = "utf-8",
    columns: options.Columns = None,
    sheet: options.Sheet = None,
    language: options.Language = None,
    as_json: options.Json = False,
) -> None:
    """Map two spaces into one, and score the map on held-out translations."""
    with console.progress_bar() as progress:
        result = api.align(
            source,
            target,
            method=method,
            train=train,
            test=test,
            lexicon=lexicon,
            seed_pairs=seed_pairs,
            keep_leakage=keep_leakage,
            drop_affixes=drop_affixes,
            retrieval=retrieval,
            normalize=normalize,
            preset=preset,
            settings=parse_assignments(assignments),
            seed=seed,
            max_words=max_words,
            encoding=encoding,
            columns=options.parse_columns(columns),
            sheet=sheet,
            language=language,
            out=out,
            overwrite=overwrite,
            progress=progress,
        )
    if as_json:
        console.print_json(result.to_dict())
        return
    seeds = f"from {len(result.protocol.seeds):,} seed pairs" if result.protocol.seeds else "with no dictionary"
    console.print_line(f"{result.source.name} to {result.target.name} by {method}, {seeds}")
    if result.alignment.trust:
        console.print_line(describe(result.alignment.trust))
    if result.scores:
        _print_scores(result)
    console.print_notes(result.notes)
    if out:
        console.print_line(f"Saved in {out}")


def _print_scores(result: AlignResult) -> None:
    def cells(scores: dict[str, Estimate] | None) -> list[str]:
        return [f"{scores[key].value:.3f}" if scores else "–" for key in SCORE_TITLES]

    margins = [f"{score.low:.2f}–{score.high:.2f}" for score in result.scores.values()]
    rows = [["All", f"{result.queries:,}", *cells(result.scores)], ["95% interval", "", *margins]]
    rows += [[band.label, f"{band.queries:,}", *cells(band.scores)] for band in result.bins]
    console.print_table(["Source rank", "Words", *SCORE_TITLES.values()], rows)
    chance, unlike = show(result.shuffled_p_at_1), result.p_at_1_without_copies
    console.print_line(f"P@1 by chance {chance}" + ("" if unlike is None else f"; without copies {show(unlike)}"))
    console.print_line(f"Coverage {result.coverage:.3f}; retrieval by {result.settings['retrieval']}")
