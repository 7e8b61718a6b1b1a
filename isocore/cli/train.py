"""``isocore train``."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from isocore.api import train as api
from isocore.cli import console, options
from isocore.core.errors import InputError
from isocore.training import ALGORITHMS


def train(
    corpus: Annotated[str, Argument(help="A file or folder of text, or a text in the workspace.")],
    algorithm: Annotated[
        str | None, Option(help=f"One of {', '.join(ALGORITHMS)}. [default: the first for a small text, else fasttext]")
    ] = None,
    out: Annotated[Path | None, Option(help="A folder for the .vec files.")] = None,
    name: options.Name = None,
    dim: Annotated[int | None, Option(help="Dimensions of each vector.")] = None,
    epochs: Annotated[int | None, Option(help="Passes over the corpus.")] = None,
    min_count: Annotated[int | None, Option(help="Rarer words get no vector.")] = None,
    threads: Annotated[int | None, Option(help="Only with one does a run repeat exactly. [default: 1]")] = None,
    snapshots: Annotated[str, Option(help="Token counts at which to keep the state, such as 100k,1M.")] = "",
    engine: Annotated[str | None, Option(help="For fastText: fasttext, gensim or numba.")] = None,
    overwrite: options.Overwrite = False,
    preset: options.Preset = None,
    settings: options.Assignments = None,
    seed: options.Seed = 0,
    encoding: options.Encoding = "utf-8",
    as_json: options.Json = False,
) -> None:
    """Train word vectors, with snapshots on the way."""
    if out is None and name is None:
        raise InputError("Give --out for a folder, or --name to keep the run in the workspace.")
    console.run(api.train, locals())
