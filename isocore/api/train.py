"""``isocore train``, and snapshots trained elsewhere."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from isocore.api.inputs import PathLike, check_seed, corpus_name, locate_corpus
from isocore.core.arguments import public
from isocore.core.display.numbers import count_label, parse_count, split_counts
from isocore.core.errors import InputError
from isocore.core.limits import DEFAULT_MAX_WORDS, MAX_SNAPSHOTS
from isocore.core.progress import Progress, part, silent
from isocore.core.provenance import provenance
from isocore.core.series import AXES
from isocore.core.settings import choose
from isocore.io.files import File
from isocore.io.snapshots import find_snapshots
from isocore.io.temporary import scratch_folder
from isocore.io.vectors import read_space
from isocore.studies.engine.sizes import tokens_in
from isocore.training import ALGORITHMS, Trainer
from isocore.training.result import TrainResult
from isocore.training.subword_svd import SubwordSvdSettings
from isocore.workspace import Workspace
from isocore.workspace.run_stores import FolderStore, Store, WorkspaceStore
from isocore.workspace.snapshots import add_snapshot, named_snapshots

_READING_SHARE = 0.08
_SMALL_TOKENS = 5_000_000


@public
def train(
    corpus: PathLike,
    *,
    algorithm: str | None = None,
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
    """Train word vectors on a corpus, and keep the state of that one run at chosen moments.

    Args:
        corpus: Text, JSON Lines, a Wikipedia dump, CoNLL-U, USFM, a folder of them, or a text in the workspace, such as
            "demo/wikipedia" or "demo/bible/es".
        algorithm: "subword-svd", "fasttext", "sgns", "cbow", "glove", "ppmi-svd" or "hyperwords-sgns". By default the
            first for a corpus of under five million tokens, unless something is asked for that only fastText has.
        out: A folder for the run's .vec files.
        name: Keep the run in the workspace under this name, in place of ``out``.
        dim: Dimensions of each vector.
        epochs: Passes over the corpus.
        min_count: Rarer words get no vector.
        threads: Only with one, the default, does a run repeat exactly.
        snapshots: Token counts after which the state is kept, such as "100k,1M".
        engine: For fastText: "fasttext", or "gensim" or "numba", which can take snapshots.
        preset: A named group of settings: "quick", "small", "vulic" or "hartmann".
        settings: Single settings, on top of the preset's.
        seed: Seeds everything random.
        encoding: Of the text files.
        overwrite: Write the output even over what is there.
        workspace: Where texts are looked up, and a named run is kept. By default ``Workspace()``.
        progress: Called with the share of the work that is done, and what is being done.

    Returns:
        A ``TrainResult``: the finished ``space``, and the ``snapshots`` with their held-out loss.

    Example:
        >>> import isocore
        >>> isocore.train("demo/wikipedia", algorithm="cbow", dim=10, epochs=1).space.words[:2]
        ('the', 'of')
    """
    check_seed(seed)
    shorthands = {"dim": dim, "epochs": epochs, "min_count": min_count, "threads": threads}
    given = {key: value for key, value in shorthands.items() if value is not None}
    stops = parse_stops(snapshots)
    if algorithm is None:
        asked = {*given, *(settings or {})}
        counts = not (stops or engine) and asked <= set(SubwordSvdSettings.model_fields)
        algorithm = "subword-svd" if counts and _is_small(corpus, preset, encoding, workspace) else "fasttext"
    entry = choose(ALGORITHMS, algorithm, "algorithm")
    used = {key: value for key, value in given.items() if key in entry.model.model_fields}
    notes = [f"{entry.title} has no {key}, so that setting was ignored." for key in given if key not in used]
    options = entry.configure(preset, {**used, **(settings or {})})
    engine = engine or entry.preferred.get(preset or "")
    trainer = Trainer.choose(algorithm, options, engine=engine, snapshots=bool(stops), seed=seed)
    path, encoding = locate_corpus(corpus, encoding, workspace)
    store = _store(out, name, overwrite, workspace, needed=bool(stops))

    with store.held, scratch_folder() as scratch:
        text = trainer.read(path, scratch, encoding=encoding, progress=part(progress, 0, _READING_SHARE))
        total = trainer.total_tokens(text)
        notes += text.notes
        if late := [count_label(stop) for stop in stops if stop > total]:
            notes.append(f"The run ends after {total:,} tokens, so there is no snapshot at {', '.join(late)}.")
        about = {"corpus": corpus_name(corpus), "corpus_tokens": text.tokens, "preset": preset or "default"}
        origin = provenance([File.at(path)])
        store.begin(in_effect := trainer.describe() | about, origin, text.notes)
        saved = []
        for snapshot in trainer.train(text, stops, part(progress, _READING_SHARE, 1)):
            space = replace(snapshot.space, name=name or algorithm, origin=f"{entry.title} on {about['corpus']}")
            saved.append(store.save(replace(snapshot, space=space), final=snapshot.tokens == total))
        model = store.save_model(snapshot)
    taken = tuple(one for one in saved if one.tokens in stops)
    notes += [*store.notes, *space.notes]
    unstored = None if model else snapshot.subwords
    return TrainResult(store.finished(space), saved[-1], taken, model, in_effect, tuple(notes), origin, unstored)


@public
def import_snapshots(
    folder: PathLike,
    name: str,
    *,
    axis: str | None = None,
    max_words: int = DEFAULT_MAX_WORDS,
    encoding: str = "utf-8",
    workspace: Workspace | None = None,
    progress: Progress = silent,
) -> list[str]:
    """Keep a series of spaces as a run in the workspace: snapshots of training, layers or periods.

    Args:
        folder: Vector files or models' folders, or one .npz or safetensors file of several matrices. Each name ends in
            its position, as in es-100k.vec, layer-0, 1990.vec or checkpoint-500,
            unless a table such as tokens.csv or layer.csv lists the names and positions.
        name: Of the run.
        axis: "tokens", "layer", "year" or "step". By default it is told from the names.
        max_words: Use at most this many words of each space, from the top.
        encoding: Of the text files.
        workspace: Where the run is kept. By default ``Workspace()``.
        progress: Called with the share of the work that is done, and what is being done.

    Returns:
        The spaces' names in the workspace, in order.

    Example:
        >>> import isocore
        >>> import pathlib, tempfile
        >>> folder = pathlib.Path(tempfile.mkdtemp())
        >>> sizes = [(folder / f"{year}.vec").write_text("sun 1 0\\nmoon 0 1") for year in (1990, 2010)]
        >>> isocore.import_snapshots(folder, "news", workspace=isocore.Workspace(folder / "home"))
        ['news/1990', 'news/2010']
    """
    workspace = workspace or Workspace()
    name, (axis, files) = workspace.check_owner_name(name), find_snapshots(Path(folder), axis)

    def fill(draft: Path) -> None:
        for done, (position, member) in enumerate(files.items()):
            report = part(progress, done / len(files), (done + 1) / len(files))
            space = read_space(member.path, max_words, encoding=encoding, matrix=member.matrix, progress=report)
            add_snapshot(draft, AXES[axis].label(position), space, **{axis: position}, loss=None)

    return list(named_snapshots(workspace.folder("runs").add(name, {"settings": {"engine": "imported"}}, fill)))


def parse_stops(snapshots: str | Sequence[int | str]) -> list[int]:
    counts = split_counts(snapshots) if isinstance(snapshots, str) else snapshots
    if len(counts) > MAX_SNAPSHOTS:
        raise InputError(f"{len(counts):,} snapshots were asked for; the limit is {MAX_SNAPSHOTS}.")
    return sorted({parse_count(count) for count in counts})


def _is_small(corpus: PathLike, preset: str | None, encoding: str, workspace: Workspace | None) -> bool:
    if preset not in (None, "default", "quick"):
        return preset == "small"
    path, encoding = locate_corpus(corpus, encoding, workspace)
    return tokens_in(File.at(path), encoding, "as-is") < _SMALL_TOKENS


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
