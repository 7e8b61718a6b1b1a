"""Self-learning (Artetxe et al., 2018): fit a rotation, induce a dictionary with it, and repeat."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from pydantic import Field

from isocore.alignment.method import Fit, Method, Problem, record
from isocore.alignment.supervised.procrustes import procrustes
from isocore.alignment.supervised.vecmap import VecMapSettings, vecmap
from isocore.alignment.views import principal
from isocore.core.alignment import Trace
from isocore.core.kernel.matching import match_at_random, match_uncompiled
from isocore.core.kernel.similarity import comparing
from isocore.core.lexicon import Pairs
from isocore.core.normalize import unit
from isocore.core.progress import part

_FIRST_KEEP = 0.1
_STRONG_START = 1  # one-to-one seeds per dimension from which the first rotation is about right
_MAX_ROUNDS = 5_000
_BRIEF_WORDS = 4_000
_SCOUT_DIMENSIONS = 50
_SCOUT_SEED_WEIGHT = 10
_SCOUT_SHARE = 0.4  # of the progress bar


class SelfLearningSettings(VecMapSettings):
    words: int = Field(20_000, ge=2, description="The dictionary is induced among this many frequent words.")
    schedule: Literal["growing", "paper"] = Field(
        "growing", description="growing: explore among few words, then polish among all. paper: every round uses all."
    )
    search_words: int = Field(2_000, ge=2, description="The growing schedule explores among this many words.")
    patience: int = Field(10, ge=1, description="Rounds without gain before more candidates are kept.")


@dataclass(frozen=True)
class Stage:
    """Rounds among the first ``words`` words, until ``patience`` in a row gain less than ``gain``."""

    words: int
    keep: float
    patience: int
    gain: float


def exploring(words: int, patience: int, gain: float = 1e-4) -> list[Stage]:
    """Keep a tenth of the candidates, then twice as many each time: the noise escapes poor optima."""
    return [Stage(words, _FIRST_KEEP * 2**doubling, patience, gain) for doubling in range(4)]


def polishing(words: int) -> list[Stage]:
    return [Stage(words // 2, 1.0, 1, 1e-3), Stage(words, 1.0, 1, 1e-3)]


def self_learn(problem: Problem, stages: list[Stage], *, anchors: Pairs | None = None) -> tuple[Pairs, Trace]:
    """Improve the problem's seeds stage by stage. Return the last dictionary, and the trace.

    A round's objective is the mean cosine of each word to its nearest word on the other side.
    ``anchors`` are pairs known to be right, which join every induced dictionary.
    """
    random = np.random.default_rng(problem.seed)
    pairs, trace, step = problem.seeds, Trace(), 0
    brief = all(stage.keep == 1 and stage.words <= _BRIEF_WORDS for stage in stages)
    for number, stage in enumerate(stages):
        source, target = problem.source[: stage.words], unit(problem.target[: stage.words])
        best, idle = -np.inf, 0
        while idle < stage.patience and step < _MAX_ROUNDS:
            rotation = procrustes(problem.source, problem.target, pairs)
            mapped = unit(source @ rotation)
            matches = match_uncompiled(mapped, target) if brief else match_at_random(mapped, target, stage.keep, random)
            pairs = matches.union() if anchors is None else matches.union() + anchors
            best, idle = (matches.closeness, 0) if matches.closeness > best + stage.gain else (best, idle + 1)
            step += 1
            record(trace, step=step, objective=matches.closeness, words=len(source), keep=stage.keep)
            problem.observe(step, Fit.onto_target(rotation, trace))
            problem.progress(number / len(stages), f"Self-learning, round {step}, {len(source):,} words")
    return pairs, trace


def _scout(problem: Problem, stages: list[Stage]) -> Pairs:
    """Self-learn in the strongest directions only, where a few seeds fix most of the rotation."""
    source, target = (principal(rows, _SCOUT_DIMENSIONS, whitening=0) for rows in (problem.source, problem.target))
    narrowed = Problem(source, target, problem.seeds, problem.seed, part(problem.progress, 0, _SCOUT_SHARE))
    anchors = problem.seeds[np.tile(np.arange(len(problem.seeds)), _SCOUT_SEED_WEIGHT)]
    return self_learn(narrowed, stages, anchors=anchors)[0]


def fit_self_learning(problem: Problem, settings: SelfLearningSettings, *, trust_seeds: bool = True) -> Fit:
    words = min(settings.words, max(len(problem.source), len(problem.target)))
    search = exploring(min(words, settings.search_words), settings.patience)
    anchors = problem.seeds if trust_seeds and settings.schedule == "growing" else None
    known, dimension = len(problem.seeds.one_to_one()), problem.source.shape[1]
    if settings.schedule == "paper":
        stages = [*exploring(words, settings.patience, 1e-6), Stage(words, 1.0, settings.patience, 1e-6)]
    elif trust_seeds and known >= _STRONG_START * dimension:
        stages = polishing(words)
    elif trust_seeds and known < _SCOUT_DIMENSIONS < dimension:
        problem = replace(problem, seeds=_scout(problem, search), progress=part(problem.progress, _SCOUT_SHARE, 1))
        stages = search[2:] + polishing(words)
    else:
        stages = search + polishing(words)
    pairs, trace = self_learn(problem, stages, anchors=anchors)
    return replace(vecmap(problem.source, problem.target, pairs, guard=settings.guard), trace=trace)


def _seconds(settings: SelfLearningSettings, words: int, dimension: int) -> float:
    pairs = min(words, settings.words) ** 2
    return comparing(1_000 * pairs if settings.schedule == "paper" else 4 * pairs + 200 * 2_000**2, dimension)


PAPER_SCHEDULE: dict[str, Any] = {"schedule": "paper", "patience": 50, "guard": False}

SELF_LEARNING = Method(
    title="VecMap with self-learning",
    summary="Grows its own dictionary from the seeds, round by round. Helps most when seeds are few.",
    model=SelfLearningSettings,
    presets={"paper": PAPER_SCHEDULE},
    fit=fit_self_learning,
    needs="seed pairs",
    seconds=_seconds,
    iterative=True,
)

IDENTICAL = replace(
    SELF_LEARNING,
    title="VecMap from identical strings",
    summary="Self-learning that starts from the words both spaces spell alike, so it needs no dictionary.",
    needs="identical strings",
)
