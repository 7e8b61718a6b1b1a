"""Searches without a dictionary that are run to be watched: the GAN, and ``auto``."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from typing import Any

from isocore.alignment import Observer
from isocore.alignment.method import record
from isocore.alignment.unsupervised.auto import LEG_ROUNDS
from isocore.api.align import align
from isocore.core.alignment import Alignment, Trace, Trust
from isocore.core.lexicon import Lexicon
from isocore.core.progress import Progress, part, silent
from isocore.core.space import Space
from isocore.evaluation.bli.protocol import split_by_source_word
from isocore.evaluation.bli.result import AlignResult
from isocore.evaluation.loss_landscape import BestByCriterion, loss_path
from isocore.evaluation.shared_topics import SharedTopics, TopicMatching, TopicPairing
from isocore.io.assets import ASSETS
from isocore.workspace import Workspace, packing

RECORDED_SEARCH = ASSETS / "search-en-es.npz"


@dataclass(frozen=True, eq=False)
class GanRun:
    result: AlignResult
    path: Trace | None
    """From the game's map to the supervised one. It needs a lexicon, and spaces of one dimension."""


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
    best = BestByCriterion(observe)
    how: dict[str, Any] = {"method": "adversarial", "preset": preset, "settings": settings, "seed": seed}
    result = align(source, target, test=lexicon, retrieval="csls", progress=part(progress, 0, 0.8), observe=best, **how)
    if not (result.protocol.folds and best.alignment and source.dimension == target.dimension):
        return GanRun(result, None)
    (tested,) = result.protocol.folds
    fold = split_by_source_word(tested.test, seed, any_case=tested.any_case)[0]
    return GanRun(result, loss_path(result.source, result.target, best.alignment, fold, part(progress, 0.8, 1)))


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
