"""``isocore study``."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from isocore.api import study as api
from isocore.cli import console, options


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
    console.run(api.study, locals())
