"""``isocore study``."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from isocore.api import study as api
from isocore.cli import console, options
from isocore.core.numbers import show


def study(
    spec: Annotated[Path, Argument(help="A TOML file; docs/studies.md describes it.")],
    out: Annotated[Path | None, Option(help="A folder for the table, the cells and the spaces.")] = None,
    name: options.Name = None,
    data: Annotated[Path | None, Option(help="Where the spec's paths start. [default: its folder]")] = None,
    workers: Annotated[int | None, Option(help="Processes. [default: one for each core]")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="List the cells, and compute nothing.")] = False,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
) -> None:
    """Run one of the papers' experiments. Run it again to resume."""
    with console.progress_bar() as progress:
        result = api.study(
            spec,
            out=out,
            name=name,
            data=data,
            workers=workers,
            dry_run=dry_run,
            overwrite=overwrite,
            progress=progress,
        )
    report = result.to_dict()
    if as_json:
        console.print_json(report)
    elif dry_run:
        console.print_table(["Cell", "State"], ([label, "done" if done else "to do"] for label, done in result.cells))
    else:
        reused = sum(done for _, done in result.cells)
        console.print_line(f"{len(result.cells) - reused} cells computed, {reused} done before.")
        console.print_line(f"{report['rows']:,} rows in {report['csv']}")
        for fit in report["fits"] or []:
            console.print_line(
                f"{fit['method']}: MRR changes by {show(fit['slope'])} for ten times the text; "
                f"Pearson {show(fit['pearson'])}, Spearman {show(fit['spearman'])}"
            )
