"""A real space against a turned and spoilt copy of itself, where every right answer is known."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from isocore.alignment import METHODS, fit_alignment
from isocore.core.errors import InputError
from isocore.core.kernel.similarity import Retrieval
from isocore.core.lexicon import Pairs
from isocore.core.normalize import normalized
from isocore.core.space import Space
from isocore.evaluation.bli.ranking import Policy, rank
from isocore.evaluation.bli.scores import score
from isocore.evaluation.isomorphism import prepare_pair
from isocore.lessons.distortions import DISTORTIONS, Copy, random_rotation
from isocore.measures import MEASURES, SCORES, run_measures
from isocore.measures.measure import MeasureSettings, Score
from isocore.measures.projection import PROJECTIONS, Projection, stack

WORDS = 1_000
MOST_DIMENSIONS = 100  # so that a slider is answered at once
MINUTES = 6
TYPICAL_STRENGTH = 0.6

_LEAST_WORDS = 200
_TESTED_EVERY = 4
_DRAWN = 60
_SETTINGS = MeasureSettings(pairs=500)
_MEASURES = [name for name, measure in MEASURES.items() if measure.scores and measure.by_default]
_TRANSLATIONS: dict[str, tuple[str, Retrieval]] = {
    "P@1": ("procrustes", "nn"),
    "P@1 by CSLS": ("procrustes", "csls"),
    "P@1 by VecMap": ("vecmap", "nn"),
}
SHOWN = {
    "P@1": Score("P@1", "higher", "The share of held-out words that find themselves after the best rotation."),
    "P@1 by CSLS": Score("P@1 by CSLS", "higher", "The same, marking down words that are near to everything."),
    "P@1 by VecMap": Score("P@1 by VecMap", "higher", "The same with a map that may also stretch."),
    **{key: SCORES[key] for key in ("rsim", "rsim_sorted", "mutual_knn", "cka", "modularity", "evs", "gh", "svg")},
}

Scores = Mapping[str, float | None]


@dataclass(frozen=True, eq=False)
class Outcome:
    scores: Scores
    """By the keys of ``SHOWN``."""
    projection: Projection


@lru_cache(maxsize=256)
def experiment(space: Space, strengths: tuple[tuple[str, float], ...] = ()) -> Outcome:
    """Compare a space's frequent words with a rotated copy, spoilt by the named ``DISTORTIONS``."""
    source, copy = _prepared(space)
    for name, strength in strengths:
        if strength:  # each has random numbers of its own, so that one slider does not disturb another's effect
            copy = DISTORTIONS[name].apply(copy, strength, np.random.default_rng(list(DISTORTIONS).index(name)))
    turned = copy.rows[copy.kept] @ random_rotation(source.dimension, np.random.default_rng(len(DISTORTIONS)))
    return _compared(source, Space(tuple(space.words[row] for row in copy.kept), turned, "The copy"), copy)


def alarms(space: Space, scores: Scores) -> dict[str, float | None]:
    """Return how far each score has moved: 0 is as for a rotated copy, and 1 as for random vectors or worse."""
    clean, worst = experiment(space).scores, _against_noise(space)

    def share(value: float | None, start: float | None, end: float | None) -> float | None:
        if value is None or start is None or end is None or start == end:
            return None
        return float(np.clip((value - start) / (end - start), 0, 1))

    # Sorted RSIM hardly moves even for noise, which is its lesson, so it is drawn on the scale of RSIM.
    ends = {**worst, "rsim_sorted": worst["rsim"]}
    return {SHOWN[key].title: share(scores[key], clean[key], ends[key]) for key in SHOWN}


def alarms_by_distortion(space: Space) -> dict[str, dict[str, float | None]]:
    return {name: alarms(space, experiment(space, ((name, TYPICAL_STRENGTH),)).scores) for name in DISTORTIONS}


@lru_cache(maxsize=4)
def _prepared(space: Space) -> tuple[Space, Copy]:
    if len(space) < _LEAST_WORDS:
        raise InputError(f"The sandbox needs a source of {_LEAST_WORDS} words or more. {space.name} has {len(space)}.")
    count = min(WORDS, len(space) // 2)
    rows = normalized(space.vectors[: 2 * count])
    if space.dimension > MOST_DIMENSIONS:
        rows = normalized(rows @ np.linalg.eigh(rows.T @ rows)[1][:, -MOST_DIMENSIONS:])
    return Space(space.words[:count], rows[:count], space.name), Copy(rows, np.arange(count), np.arange(2 * count))


@lru_cache(maxsize=4)
def _against_noise(space: Space) -> Scores:
    source, copy = _prepared(space)
    noise = np.random.default_rng(0).standard_normal(source.vectors.shape, dtype=np.float32)
    return _compared(source, Space(source.words, noise), copy).scores


CACHES = experiment, _prepared, _against_noise


def _compared(source: Space, target: Space, copy: Copy) -> Outcome:
    both = copy.kept[copy.kept < len(source)]
    right, listed = (Pairs(both, np.searchsorted(copy.kept, rows)) for rows in (both, copy.listed[both]))
    test = right[::_TESTED_EVERY]
    seeds = listed.without_sources(test.source)

    results = run_measures(_MEASURES, prepare_pair(source, target, listed, _SETTINGS), _SETTINGS)
    scores = {key: value for result in results.values() for key, value in result.scores().items()}
    methods = {method for method, _ in _TRANSLATIONS.values()}
    maps = {name: fit_alignment(source, target, seeds, name, METHODS[name].configure()) for name in methods}
    for title, (method, retrieval) in _TRANSLATIONS.items():
        scores[title] = score(rank(maps[method], source, target, test, Policy(retrieval=retrieval)))["p_at_1"].value

    drawn, rotation = test[-_DRAWN:], maps["procrustes"]
    before = source.vectors[drawn.source], target.vectors[drawn.target]
    after = rotation.map_source(before[0]), rotation.map_target(before[1])
    words = tuple(source.words[row] for row in drawn.source)
    points = (PROJECTIONS["PCA"](stack(*sides), 0) for sides in (before, after))
    projection = Projection("PCA", (source.name, target.name), words, words, *points)
    return Outcome({key: scores[key] for key in SHOWN}, projection)
