"""``isocore measure``."""

from typing import Annotated

from typer import Option

from isocore.api import measure as api
from isocore.cli import console, options
from isocore.core.display.numbers import show
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.settings import parse_assignments
from isocore.measures import MEASURES, SCORES


def measure(
    source: options.Source,
    target: options.Target,
    lexicon: Annotated[str | None, Option(help="Translation pairs. [default: words spelled alike]")] = None,
    words: Annotated[str | None, Option(help="Measure only these: a file of source words, or of pairs.")] = None,
    only: Annotated[str | None, Option(help=f"Measures, separated by commas: {', '.join(MEASURES)}.")] = None,
    drop_affixes: options.DropAffixes = False,
    normalize: options.Normalize = None,
    assignments: options.Assignments = None,
    seed: options.Seed = 0,
    max_words: options.MaxWords = DEFAULT_MAX_WORDS,
    encoding: options.Encoding = "utf-8",
    columns: options.Columns = None,
    sheet: options.Sheet = None,
    language: options.Language = None,
    as_json: options.Json = False,
) -> None:
    """Measure how isomorphic two spaces are: EVS, GH, RSIM and more."""
    with console.progress_bar() as progress:
        result = api.measure(
            source,
            target,
            lexicon=lexicon,
            words=words,
            only=[name.strip() for name in only.split(",")] if only else None,
            drop_affixes=drop_affixes,
            normalize=normalize,
            settings=parse_assignments(assignments),
            seed=seed,
            max_words=max_words,
            encoding=encoding,
            columns=options.parse_columns(columns),
            sheet=sheet,
            language=language,
            progress=progress,
        )
    if as_json:
        console.print_json(result.to_dict())
        return
    scores = result.scores
    console.print_line(f"{result.source.name} against {result.target.name}, {result.settings['normalize']}")
    rows = (
        [score.title, show(scores[key]), show(result.chance(key)), score.alike]
        for key, score in SCORES.items()
        if scores[key] is not None
    )
    console.print_table(["Measure", "Score", "By chance", "More alike when"], rows)
    sizes = {
        "evs_words": "EVS on {:,} words",
        "gh_words": "GH on {:,} words",
        "rsim_pairs": "RSIM on {:,} pairs",
    }
    console.print_line("; ".join(text.format(scores[key]) for key, text in sizes.items() if key in scores))
    console.print_notes(result.notes)
