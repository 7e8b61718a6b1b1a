"""``isocore study``."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from isocore.api import study as api
from isocore.cli import console, options
from isocore.core.display.numbers import duration, show, size
from isocore.studies.engine.costs import Cost
from isocore.studies.tables.result import StudyResult
from isocore.studies.tables.topics import TopicTable


def study(
    spec: Annotated[Path, Argument(help="A TOML file; docs/studies.md describes it.")],
    out: Annotated[Path | None, Option(help="A folder for the table, the cells and the spaces.")] = None,
    name: options.Name = None,
    data: Annotated[Path | None, Option(help="Where the spec's paths start. [default: its folder]")] = None,
    workers: Annotated[int | None, Option(help="Processes. [default: one for each core]")] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Run the cells on this Dask cluster.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="List the cells with their cost, and compute nothing.")] = False,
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
            scheduler=scheduler,
            dry_run=dry_run,
            overwrite=overwrite,
            progress=progress,
        )
    report = result.to_dict()
    if as_json:
        console.print_json(report)
    elif dry_run:
        _print_plan(result)
    else:
        reused = sum(cell.done_before for cell in result.cells)
        console.print_line(f"{len(result.cells) - reused} cells computed, {reused} done before.")
        console.print_line(f"{report['rows']:,} rows in {report['csv']}")
        for table in TopicTable.all_in(result):
            print()
            console.print_line(table.title)
            console.print_table(list(table.rows()[0]), (list(row.values()) for row in table.rows()))
            console.print_line(" ".join(table.readings()))
        for fit in report["fits"] or []:
            console.print_line(
                f"{fit['method']}: MRR changes by {show(fit['slope'])} for ten times the text; "
                f"Pearson {show(fit['pearson'])}, Spearman {show(fit['spearman'])}"
            )


def _print_plan(result: StudyResult) -> None:
    def cells(cost: Cost) -> list[str]:
        return [duration(cost.seconds), size(cost.memory), size(cost.disk)]

    rows = ([cell.label, "done" if cell.done_before else "to do", *cells(cell.cost)] for cell in result.cells)
    console.print_table(["Cell", "State", "Time", "Memory", "Disk"], rows)
    time, memory, disk = cells(result.remaining)
    console.print_line(f"To do: about {time} of one core, {memory} for each worker, and {disk} of disk.")
    if result.absent:
        console.print_line(f"Not found, and needed for a real run: {', '.join(result.absent)}")
