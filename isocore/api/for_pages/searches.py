"""Searches without a dictionary that are run to be watched: the GAN, and ``auto``."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from isocore.alignment import Observer
from isocore.alignment.method import record
from isocore.alignment.unsupervised.auto import LEG_ROUNDS
from isocore.alignment.unsupervised.muse import ADVERSARIAL
from isocore.api.align import align
from isocore.atlas.motion import Film, Line, Motion
from isocore.core.alignment import Alignment, Trace, Trust
from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.progress import Progress, part, silent
from isocore.core.space import Space
from isocore.evaluation.bli.protocol import split_by_source_word
from isocore.evaluation.bli.result import AlignResult
from isocore.evaluation.lexicon_audit import oriented
from isocore.evaluation.loss_landscape import BestByCriterion, loss_path
from isocore.evaluation.shared_topics import SharedTopics, TopicMatching, TopicPairing
from isocore.io.assets import ASSETS
from isocore.workspace import Workspace, packing

RECORDED_SEARCH = ASSETS / "search-en-es.npz"

_GAME_FRAMES = 25


@dataclass(frozen=True, eq=False)
class GanRun:
    result: AlignResult
    path: Trace | None
    """From the game's map to the supervised one. It needs a lexicon, and spaces of one dimension."""
    motion: Motion | None
    """The words under the game's maps. It needs a lexicon."""


@dataclass(frozen=True, eq=False)
class RecordedGame:
    motion: Motion
    p_at_1: float


@dataclass
class _GameFilm:
    """An observer that adds a frame at even steps of the game."""

    film: Film
    steps_per_frame: int
    then: Observer | None
    steps: list[int] = field(default_factory=list)

    def __call__(self, step: int, alignment: Alignment) -> None:
        if not self.steps or step >= self.steps[-1] + self.steps_per_frame:
            self.steps.append(step)
            self.film.add_map(f"Step {step:,}", alignment)
        if self.then:
            self.then(step, alignment)

    def motion(self, refined: Alignment) -> Motion:
        self.film.add_map("After refinement", refined)
        frames = np.interp(refined.trace["step"], self.steps, range(len(self.steps)), right=np.nan)
        frames = frames[~np.isnan(frames)].tolist()
        return self.film.motion(
            Line("Discriminator's loss", frames, [*refined.trace["discriminator_loss"][: len(frames)]], (0.4, 0.7))
        )


def play(
    source: Space,
    target: Space,
    lexicon: Lexicon | None,
    *,
    preset: str,
    settings: Mapping[str, Any],
    seed: int,
    progress: Progress = silent,
    observe: Observer | None = None,
) -> GanRun:
    """Align by ``adversarial``. The lexicon only scores the maps, and gives the path its far end."""
    options, filming = ADVERSARIAL.configure(preset, settings), None
    if lexicon is not None:
        with suppress(InputError):  # too few frequent words have a translation
            film = Film(source, target, oriented(lexicon, source, target))
            filming = _GameFilm(film, options.epochs * options.rounds // _GAME_FRAMES, observe)
    best = BestByCriterion(filming or observe)
    how: dict[str, Any] = {"method": "adversarial", "preset": preset, "settings": settings, "seed": seed}
    result = align(source, target, test=lexicon, retrieval="csls", progress=part(progress, 0, 0.8), observe=best, **how)
    motion = filming.motion(result.alignment) if filming else None
    if not (result.protocol.folds and best.alignment and source.dimension == target.dimension):
        return GanRun(result, None, motion)
    (tested,) = result.protocol.folds
    fold = split_by_source_word(tested.test, seed, any_case=tested.any_case)[0]
    path = loss_path(result.source, result.target, best.alignment, fold, part(progress, 0.8, 1))
    return GanRun(result, path, motion)


def recorded_game_file(source: str, target: str) -> Path:
    return ASSETS / "games" / f"{source}-{target}.npz"


def recorded_game(source: str, target: str) -> RecordedGame:
    """Return the game between two algorithms' spaces that scripts/build_demo.py recorded."""
    return packing.load(recorded_game_file(source, target), Workspace())


@dataclass(frozen=True, eq=False)
class WatchedSearch:
    """A run of ``auto``. Each row of its trace, and one more for the polished map, has a ``TopicMatching``."""

    topics: SharedTopics
    trace: Trace
    p_at_1: float | None
    trust: Trust | None

    def at(self, row: int) -> SharedTopics:
        return self.topics.under(TopicMatching.in_trace(self.trace, row))

    def stages(self) -> list[str]:
        """Say for each row what has just been done."""
        votes, rounds = self.trace["votes"], 0
        names = []
        for before, now in pairwise([0, *votes]):
            rounds = 0 if now > before else rounds + LEG_ROUNDS
            names.append(f"Vote {now:.0f}" + f", {rounds} rounds" * bool(rounds))
        return [*names, *["Polished"] * (self.trust is not None)]


def unmatched_topics(source: Space, target: Space) -> SharedTopics:
    return TopicPairing(source, target).topics()


def watch_search(
    source: Space,
    target: Space,
    lexicon: Lexicon | None,
    *,
    seed: int,
    progress: Progress = silent,
    observe: Observer | None = None,
) -> WatchedSearch:
    """Align by ``auto``, and match the topics under each map on the way. The lexicon only scores the last."""
    pairing, rows = TopicPairing(source, target), Trace()

    def watch(step: int, alignment: Alignment) -> None:
        record(rows, **pairing.matching(alignment).columns())
        if observe:
            observe(step, replace(alignment, trace=alignment.trace | rows))

    result = align(
        source, target, method="auto", test=lexicon, retrieval="csls", seed=seed, progress=progress, observe=watch
    )
    record(rows, **pairing.matching(result.alignment).columns())
    return WatchedSearch(pairing.topics(), result.alignment.trace | rows, result.p_at_1, result.alignment.trust)


@cache
def recorded_search() -> WatchedSearch:
    """Return the run on the demo's English and Spanish that scripts/build_demo.py recorded."""
    return packing.load(RECORDED_SEARCH, Workspace())
