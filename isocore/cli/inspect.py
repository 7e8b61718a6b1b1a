"""``isocore inspect``."""

from isocore.api import inspect as api
from isocore.cli import console, options
from isocore.core.display.numbers import show
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.normalize import DEFAULT_NORMALIZATION
from isocore.measures.geometry import DESCRIPTIONS


def inspect(
    space: options.Source,
    normalize: options.Normalize = None,
    max_words: options.MaxWords = DEFAULT_MAX_WORDS,
    encoding: options.Encoding = "utf-8",
    as_json: options.Json = False,
) -> None:
    """Show one space's size, geometry and health."""
    normalize = normalize or DEFAULT_NORMALIZATION
    with console.progress_bar() as progress:
        result = api.inspect(space, normalize=normalize, max_words=max_words, encoding=encoding, progress=progress)
    report = result.to_dict()
    if as_json:
        console.print_json(report)
        return
    console.print_line(f"{report['name']}: {report['words']:,} words, {report['dimension']} dimensions")
    console.print_line(f"First words: {' '.join(report['first_words'])}")
    console.print_table(
        ["", "As read", normalize],
        (
            [title, show(report["raw"][key]), show(report["preprocessed"][key])]
            for key, (title, _) in DESCRIPTIONS.items()
        ),
    )
    console.print_notes(report["notes"])
