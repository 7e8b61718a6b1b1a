"""``isocore train``, and snapshots trained elsewhere."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from isocore.api.inputs import PathLike, check_seed
from isocore.core.display.numbers import count_label, parse_count
from isocore.core.errors import InputError
from isocore.core.limits import DEFAULT_MAX_WORDS, MAX_SNAPSHOTS
from isocore.core.progress import Progress, part, silent
from isocore.core.provenance import provenance
from isocore.core.settings import choose
from isocore.io.corpora import locate_corpus
from isocore.io.files import File
from isocore.io.snapshots import find_snapshots
from isocore.io.vectors import read_space
from isocore.training import ALGORITHMS, Trainer
from isocore.training.result import TrainResult
from isocore.workspace import Workspace
from isocore.workspace.run_stores import FolderStore, Store, WorkspaceStore
from isocore.workspace.snapshots import add_snapshot

_READING_SHARE = 0.08


def train(
    corpus: PathLike,
    *,
    algorithm: str = "fasttext",
    out: PathLike | None = None,
    name: str | None = None,
    dim: int | None = None,
    epochs: int | None = None,
    min_count: int | None = None,
    threads: int | None = None,
    snapshots: str | Sequence[int | str] = (),
    engine: str | None = None,
    preset: str | None = None,
    settings: Mapping[str, Any] | None = None,
    seed: int = 0,
    encoding: str = "utf-8",
    overwrite: bool = False,
    workspace: Workspace | None = None,
    progress: Progress = silent,
) -> TrainResult:
    """Train word vectors on a corpus: a file, a folder, or the built-in "demo/wikipedia".

    ``snapshots`` are token counts, such as "100k,1M", after which the state of the one run is kept.
    They go into the folder ``out`` as .vec files, or into the workspace under ``name``. With one thread,
    the default, a run repeats exactly.

    >>> train("demo/wikipedia", algorithm="cbow", dim=10, epochs=1).space.words[:2]
    ('the', 'of')
    """
    check_seed(seed)
    entry = choose(ALGORITHMS, algorithm, "algorithm")
    shorthands = {"dim": dim, "epochs": epochs, "min_count": min_count, "threads": threads}
    given = {key: value for key, value in shorthands.items() if value is not None}
    used = {key: value for key, value in given.items() if key in entry.model.model_fields}
    notes = [f"{entry.title} has no {key}, so that setting was ignored." for key in given if key not in used]
    stops = parse_stops(snapshots)
    options = entry.configure(preset, {**used, **(settings or {})})
    trainer = Trainer.choose(algorithm, options, engine=engine, snapshots=bool(stops), seed=seed)
    path = locate_corpus(Path(corpus))
    store = _store(out, name, overwrite, workspace, needed=bool(stops))

    with store.held, TemporaryDirectory() as scratch:
        text = trainer.read(path, Path(scratch), encoding=encoding, progress=part(progress, 0, _READING_SHARE))
        total = trainer.total_tokens(text)
        if late := [count_label(stop) for stop in stops if stop > total]:
            notes.append(f"The run ends after {total:,} tokens, so there is no snapshot at {', '.join(late)}.")
        about = {"corpus": Path(corpus).name, "corpus_tokens": text.tokens, "preset": preset or "default"}
        origin = provenance([File.at(path)])
        store.begin(in_effect := trainer.describe() | about, origin)
        saved = []
        for snapshot in trainer.train(text, stops, part(progress, _READING_SHARE, 1)):
            space = replace(snapshot.space, name=name or algorithm, origin=f"{entry.title} on {about['corpus']}")
            saved.append(store.save(replace(snapshot, space=space), final=snapshot.tokens == total))
        model = store.save_model(snapshot.model_file)
    asked = tuple(snapshot for snapshot in saved if snapshot.tokens in stops)
    return TrainResult(
        store.finished(space), saved[-1], asked, model, in_effect, (*notes, *store.notes, *space.notes), origin
    )


def import_snapshots(
    folder: PathLike,
    name: str,
    *,
    max_words: int = DEFAULT_MAX_WORDS,
    encoding: str = "utf-8",
    workspace: Workspace | None = None,
    progress: Progress = silent,
) -> list[str]:
    """Keep a folder of vector files, or one file, as a run in the workspace, and return the snapshots' names.

    Each file's token count ends its name, as in es-100k.vec, or stands beside the name in tokens.csv.
    """
    workspace = workspace or Workspace()
    name, files = workspace.check_owner_name(name), find_snapshots(Path(folder))

    def fill(draft: Path) -> None:
        for done, (tokens, file) in enumerate(files.items()):
            report = part(progress, done / len(files), (done + 1) / len(files))
            space = read_space(file, max_words, encoding=encoding, progress=report)
            add_snapshot(draft, count_label(tokens), space, tokens=tokens, loss=None)

    workspace.folder("runs").add(name, {"settings": {"engine": "imported"}}, fill)
    return [f"{name}/{count_label(tokens)}" for tokens in files]


def parse_stops(snapshots: str | Sequence[int | str]) -> list[int]:
    counts = [count for count in snapshots.split(",") if count.strip()] if isinstance(snapshots, str) else snapshots
    if len(counts) > MAX_SNAPSHOTS:
        raise InputError(f"{len(counts):,} snapshots were asked for; the limit is {MAX_SNAPSHOTS}.")
    return sorted({parse_count(count) for count in counts})


def _store(
    out: PathLike | None, name: str | None, overwrite: bool, workspace: Workspace | None, *, needed: bool
) -> Store:
    if out is not None and name is not None:
        raise InputError("Give `out` for a folder or `name` for the workspace, but not both.")
    if out is not None:
        return FolderStore(Path(out), overwrite=overwrite)
    if name is not None:
        return WorkspaceStore(workspace or Workspace(), name, overwrite=overwrite)
    if needed:
        raise InputError("Snapshots need a place to be kept: give `out` or `name`.")
    return Store()
