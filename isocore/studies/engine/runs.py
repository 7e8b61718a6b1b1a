"""The spaces of a study: trained from a corpus, or taken from files or the workspace."""

import contextlib
import os
import shutil
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from filelock import FileLock
from pydantic import Field, model_validator

from isocore.core.errors import InputError
from isocore.core.limits import MAX_WORDS
from isocore.core.series import AXES, axis_in
from isocore.core.settings import Settings, choose
from isocore.core.space import Space
from isocore.io.atomic import aside
from isocore.io.files import File
from isocore.io.snapshots import Member, find_snapshots
from isocore.io.temporary import scratch_folder
from isocore.io.vectors import read_space
from isocore.studies.engine import costs
from isocore.studies.engine.sizes import SAMPLED_TOKENS, shape_of, tokens_in
from isocore.studies.engine.study import Cell, CellFolders, Inputs, Row
from isocore.training import ALGORITHMS, Half, Trainer
from isocore.training.corpus import Corpus
from isocore.workspace import entries, packing
from isocore.workspace.items import Item
from isocore.workspace.snapshots import add_snapshot, named_snapshots, position, snapshots_in


class SpaceSpec(Settings):
    """Where one space of a study comes from."""

    corpus: str | None = Field(None, description="A corpus to train on: a path, or a text in the workspace.")
    space: str | None = Field(None, description="A finished space: a file, or a name in the workspace.")
    snapshots: str | None = Field(None, description="A folder of snapshots, or a run in the workspace.")
    half: Half | None = Field(None, description="Train on every other sentence only: a or b.")
    settings: dict[str, Any] = Field({}, description="Training settings for this side alone, such as its tokenizer.")

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if sum(origin is not None for origin in (self.corpus, self.space, self.snapshots)) != 1:
            raise ValueError("give exactly one of corpus, space and snapshots")
        return self


class Training(Settings):
    algorithm: str = "fasttext"
    preset: str = "default"
    settings: dict[str, Any] = {}


@dataclass(frozen=True)
class Recipe:
    """The corpus, algorithm, settings and seed of a training run."""

    corpus: File
    encoding: str
    algorithm: str
    settings: dict[str, Any]
    seed: int
    half: Half | None = None
    size: int | None = None
    stops: tuple[int, ...] = ()

    def trainer(self) -> Trainer:
        # One engine serves a whole study, so that its points differ only in what the study varies.
        entry = ALGORITHMS[self.algorithm]
        engine = next(iter(entry.pausable), None)
        settings = entry.configure(None, self.settings)
        return Trainer.choose(self.algorithm, settings, engine=engine, snapshots=bool(self.stops), seed=self.seed)

    def read(self, scratch: Path, cache: Path) -> Corpus:
        path = self.corpus.path
        corpus = self.trainer().read(path, scratch, encoding=self.encoding, size=self.size, half=self.half)
        if self.size and corpus.tokens < self.size:
            raise InputError(f"{path.name} has {corpus.tokens:,} tokens, too few for a sample of {self.size:,}.")
        return corpus


@dataclass(frozen=True)
class Pretrained:
    """Spaces that exist already, by their position on an axis: vector files, or entries of the workspace."""

    axis: str
    spaces: tuple[tuple[int, File | Item], ...]
    encoding: str
    max_words: int


@dataclass(frozen=True)
class StudyRun:
    """One run's spaces. In the study's folder they are named by ``label`` and their position."""

    label: str
    origin: Recipe | Pretrained
    tokens: int = field(default=0, compare=False)
    """About how many a recipe reads."""

    @property
    def key(self) -> str:
        return packing.key(self.origin)

    def cell(self) -> Cell:
        if isinstance(self.origin, Pretrained):
            cost = costs.copying(self.shape(self.origin.max_words), len(self.origin.spaces) or 1)
            return Cell(f"Read {self.label}", gather, (self,), cost)
        recipe = self.origin
        cost = costs.training(
            recipe.algorithm, recipe.settings, self.tokens, self._sample(recipe), len(recipe.stops) + 1
        )
        return Cell(f"Train {self.label}", gather, (self,), cost)

    def shape(self, max_words: int) -> costs.Shape:
        """Estimate the finished space's shape."""
        if isinstance(recipe := self.origin, Pretrained):
            return shape_of(recipe.spaces[-1][1] if recipe.spaces else None, max_words)
        words = costs.vocabulary(self._sample(recipe), recipe.settings["min_count"])
        return costs.Shape(min(words, max_words), recipe.settings["dim"])

    def _sample(self, recipe: Recipe) -> int:
        return recipe.size or self.tokens // (2 if recipe.half else 1)

    def items(self, folders: CellFolders) -> list[Item]:
        """Return the run's spaces in the study's folder, the earliest first."""
        key = self.key
        of_run = (item for item in snapshots_in(folders.folder) if item.details["run"] == key)
        return [item for item in of_run if item.details["label"] == self.label]

    def final(self, folders: CellFolders) -> Space:
        return entries.open_space(self.items(folders)[-1])


def run_for(label: str, side: SpaceSpec, training: Training, inputs: Inputs, seed: int, **extent: Any) -> StudyRun:
    """Return the run that a spec asks for. ``extent`` is the size or the stops of one that is trained here."""
    if side.corpus is None:
        axis, spaces = _pretrained(side, inputs)
        inputs.read.extend(entries.open_space(place) for _, place in spaces if isinstance(place, Item))
        return StudyRun(label, Pretrained(axis, spaces, inputs.encoding, inputs.max_words))
    path, encoding = inputs.corpus(side.corpus)
    if path is None:
        inputs.missing(side.corpus)
    entry = choose(ALGORITHMS, training.algorithm, "algorithm")
    settings = entry.configure(training.preset, {"shuffle": True, **training.settings, **side.settings})
    corpus = inputs.file(path) if path else File(inputs.base / side.corpus, "")
    recipe = Recipe(corpus, encoding, training.algorithm, settings.model_dump(), seed, side.half, **extent)
    recipe.trainer()  # refuses now what could not be trained later
    measured = tokens_in(corpus, encoding, settings.tokenizer) if path else 0
    if 0 < measured < SAMPLED_TOKENS and (recipe.size or 0) > (tokens := measured // (2 if side.half else 1)):
        corpus_name = f"Half of {side.corpus}" if side.half else side.corpus
        raise InputError(f"{corpus_name} has about {tokens:,} tokens, too few for a sample of {recipe.size:,}.")
    return StudyRun(label, recipe, measured or inputs.corpus_tokens.get(side.corpus, 0))


def gather(folders: CellFolders, run: StudyRun) -> list[Row]:
    """Put a run's spaces into the study's folder, in place of any that an earlier spec left under their names."""
    for item in snapshots_in(folders.folder):
        if item.details["label"] == run.label:
            item.remove()
    origin = run.origin if isinstance(run.origin, Pretrained) else _trained(run.origin, folders.cache / run.key)
    for at, place in origin.spaces:
        name = run.label if at == origin.spaces[-1][0] else f"{run.label}-{AXES[origin.axis].label(at)}"
        details: Row = {origin.axis: at, "run": run.key, "label": run.label}
        if isinstance(place, Item):
            space = entries.open_space(place)
            details |= {key: place.details.get(key) for key in ("corpus_tokens", "loss", "objective")}
        else:
            space = read_space(place.path, origin.max_words, encoding=origin.encoding, matrix=place.matrix)
        add_snapshot(folders.folder, name, space.without_zero_rows(), **details)
    return []


def _trained(recipe: Recipe, folder: Path) -> Pretrained:
    """Return a run's snapshots from the cache, training it first unless another study has."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not (kept := snapshots_in(folder)) or not all(map(entries.is_whole, kept)):
            with contextlib.suppress(FileNotFoundError):
                shutil.rmtree(folder)
            with aside(folder) as draft, scratch_folder() as scratch:
                _train(recipe, draft, recipe.read(scratch, folder.parent))
        os.utime(folder)  # the cache drops what has been unused for longest
    return Pretrained("tokens", tuple((position(item), item) for item in snapshots_in(folder)), "utf-8", MAX_WORDS)


def _train(recipe: Recipe, folder: Path, corpus: Corpus) -> None:
    origin = f"{ALGORITHMS[recipe.algorithm].title} on {recipe.corpus.path.name}"
    for snapshot in recipe.trainer().train(corpus, recipe.stops):
        space = replace(snapshot.space, origin=origin)
        details = {"corpus_tokens": corpus.tokens, "loss": snapshot.loss, "objective": snapshot.objective}
        add_snapshot(folder, str(snapshot.tokens), space, tokens=snapshot.tokens, **details)


def _pretrained(side: SpaceSpec, inputs: Inputs) -> tuple[str, tuple[tuple[int, File | Item], ...]]:
    name = side.space or side.snapshots or ""
    if path := inputs.path(name):
        axis, members = ("tokens", {0: Member(path)}) if side.space else find_snapshots(path)
        return axis, tuple((at, replace(inputs.file(file.path), matrix=file.matrix)) for at, file in members.items())
    if side.space and (item := inputs.workspace.space_items().get(name)):
        return "tokens", ((0, item),)
    stored = inputs.workspace.folder("runs").items().get(name) if side.snapshots else None
    if stored and (items := [item.checked() for item in named_snapshots(stored).values()]):
        return axis_in(items[0].details).name, tuple((position(item), item) for item in items)
    inputs.missing(name)
    return "tokens", ()
