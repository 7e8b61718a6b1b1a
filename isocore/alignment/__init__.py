"""Ways to map two spaces into one: a module and a table entry for each."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from isocore.alignment.method import Fit, Method, MethodSettings, Problem
from isocore.alignment.supervised.procrustes import PROCRUSTES
from isocore.alignment.supervised.rcsls import RCSLS
from isocore.alignment.supervised.self_learning import IDENTICAL, SELF_LEARNING
from isocore.alignment.supervised.vecmap import VECMAP
from isocore.alignment.unsupervised.auto import AUTO
from isocore.alignment.unsupervised.muse import ADVERSARIAL
from isocore.alignment.unsupervised.sampled_learning import SEARCH_WORDS
from isocore.alignment.unsupervised.trust import assess
from isocore.alignment.unsupervised.vecmap import UNSUPERVISED
from isocore.core.alignment import Alignment, SideMap
from isocore.core.lexicon import Pairs
from isocore.core.normalize import fit_preprocessing
from isocore.core.progress import Progress, silent
from isocore.core.rank import is_wide, row_space
from isocore.core.space import Space

METHODS: dict[str, Method[Any]] = {
    "procrustes": PROCRUSTES,
    "vecmap": VECMAP,
    "vecmap-self-learning": SELF_LEARNING,
    "vecmap-identical": IDENTICAL,
    "vecmap-unsupervised": UNSUPERVISED,
    "rcsls": RCSLS,
    "adversarial": ADVERSARIAL,
    "auto": AUTO,
}

SEEDED = {name: method for name, method in METHODS.items() if method.needs == "seed pairs"}

Observer = Callable[[int, Alignment], None]
"""Called by an iterative method with the step's number and the map so far."""


def fit_alignment(
    source: Space,
    target: Space,
    seeds: Pairs,
    method: str,
    settings: MethodSettings,
    *,
    seed: int = 0,
    progress: Progress = silent,
    observe: Observer | None = None,
) -> Alignment:
    """Preprocess both spaces and run one of ``METHODS`` on them. Wide spaces are fitted in the rank of their rows."""

    def report(step: int, alignment: Alignment) -> None:
        if observe:
            observe(step, widened(alignment, source, target))

    return widened(fit_in_rank(source, target, seeds, method, settings, seed, progress, report), source, target)


def fit_in_rank(
    source: Space,
    target: Space,
    seeds: Pairs,
    method: str,
    settings: MethodSettings,
    seed: int = 0,
    progress: Progress = silent,
    observe: Observer | None = None,
) -> Alignment:
    """Return the map between the two ``row_space``s, which are the spaces themselves unless they are wide."""
    left, right = row_space(source).space, row_space(target).space
    source_preprocessing, source_vectors = fit_preprocessing(left.vectors, settings.normalize)
    target_preprocessing, target_vectors = fit_preprocessing(right.vectors, settings.normalize)

    def alignment(fit: Fit) -> Alignment:
        return Alignment(
            SideMap(source.name, source_preprocessing, fit.source),
            SideMap(target.name, target_preprocessing, fit.target),
            method,
            settings.model_dump(mode="json"),
            fit.trace,
            fit.notes,
        )

    def report(step: int, fit: Fit) -> None:
        if observe:
            observe(step, alignment(fit))

    problem = Problem(source_vectors, target_vectors, seeds, seed, progress, report, is_wide(source) or is_wide(target))
    fit = METHODS[method].fit(problem, settings)
    if METHODS[method].needs == "seed pairs":
        return alignment(fit)
    progress(1, "Checking whether the map can be trusted")
    return with_trust(alignment(fit), left, right, seed)


def widened(alignment: Alignment, source: Space, target: Space) -> Alignment:
    """Turn a map between the two ``row_space``s into one between the spaces. A target that stays still does."""
    if not (is_wide(source) or is_wide(target)):
        return alignment
    left, right = row_space(source), row_space(target)
    if alignment.target.stays:
        matrices = left.lifted(right.lifted(alignment.source.matrix.T).T), np.eye(target.dimension, dtype=np.float32)
    else:
        matrices = left.lifted(alignment.source.matrix), right.lifted(alignment.target.matrix)
    sides = [
        SideMap(side.name, replace(side.preprocessing, means=narrowed.lifted(side.preprocessing.means.T).T), matrix)
        for side, narrowed, matrix in zip((alignment.source, alignment.target), (left, right), matrices, strict=True)
    ]
    return replace(alignment, source=sides[0], target=sides[1])


def with_trust(alignment: Alignment, source: Space, target: Space, seed: int) -> Alignment:
    """Judge a map without any translation."""
    sides = (alignment.source, source), (alignment.target, target)
    left, right = (side.preprocessing.apply(space.vectors[:SEARCH_WORDS]) for side, space in sides)
    # Random numbers of its own, so that a search that stopped at a lucky check is checked afresh.
    trust = assess(left, right, (alignment.source.matrix, alignment.target.matrix), np.random.default_rng([seed, 1]))
    return replace(alignment, trust=trust)
