"""RCSLS (Joulin et al., 2018): descend the CSLS loss itself, with no orthogonality constraint."""

from functools import partial

import numpy as np
from pydantic import Field

from isocore.alignment.method import Fit, Method, MethodSettings, Problem, record
from isocore.alignment.supervised.procrustes import procrustes
from isocore.core.alignment import Trace
from isocore.core.arrays import Matrix
from isocore.core.kernel.cores import side_by_side
from isocore.core.kernel.matching import nearest_compiled
from isocore.core.kernel.similarity import CSLS_NEIGHBOURS, comparing
from isocore.core.lexicon import Pairs
from isocore.core.normalize import unit

_LISTED_PER_NEIGHBOUR = 4


class RcslsSettings(MethodSettings):
    rate: float = Field(15.0, gt=0, le=1e4, description="The first step size. It halves when the loss rises.")
    steps: int = Field(20, ge=1, description="How many gradient steps are tried.")
    neighbours: int = Field(CSLS_NEIGHBOURS, ge=1, le=100, description="The size of CSLS's neighbourhoods.")
    search_every: int = Field(
        5, ge=1, description="Steps between searches of all words. The others look among the nearest that it found."
    )


class Loss:
    """The mean of ``r(xW) + r(y) - 2 xW·y`` over the pairs, for maps near the one it is built for.

    ``r`` is the mean inner product with the ``k`` nearest words of the other side. A small step changes
    those little, so they are looked for among the words that were nearest at the start.
    """

    def __init__(self, matrix: Matrix, source: Matrix, target: Matrix, pairs: Pairs, k: int) -> None:
        self.keys, self.k = (target, source), k
        distinct = (np.unique(rows, return_counts=True) for rows in (pairs.source, pairs.target))
        self.words, self.weighted = [], []
        for space, (rows, counts) in zip((source, target), distinct, strict=True):
            self.words.append(space[rows])
            self.weighted.append(space[rows] * (counts[:, None] / len(pairs)).astype(space.dtype))
        self.attraction = 2 * source[pairs.source].T @ target[pairs.target] / len(pairs)
        searches = zip((self.words[0] @ matrix, self.words[1] @ matrix.T), self.keys, strict=True)
        self.listed = [nearest_compiled(queries, keys, _LISTED_PER_NEIGHBOUR * k) for queries, keys in searches]
        self.start = self.at(matrix)

    def at(self, matrix: Matrix) -> tuple[float, Matrix]:
        """Return the loss and its gradient. With the neighbours fixed, the loss is linear in ``W``."""
        from isocore.core.kernel.scans import mean_of_nearest

        def pull(side: int, part: slice) -> Matrix:
            moved = self.words[side][part] @ (matrix.T if side else matrix)
            means = mean_of_nearest(moved, self.keys[side], self.listed[side][part], self.k)
            return self.weighted[side][part].T @ means

        # One side often has twice as many words as the other, so each is halved to keep two cores busy.
        middles = enumerate(len(words) // 2 for words in self.words)
        pulls = side_by_side(
            [partial(pull, side, half) for side, at in middles for half in (slice(at), slice(at, None))]
        )
        gradient = pulls[0] + pulls[1] + (pulls[2] + pulls[3]).T - self.attraction
        return float(np.vdot(gradient, matrix)), gradient


def _descend(loss: Loss, matrix: Matrix, rate: float, steps: int) -> tuple[Matrix, float]:
    """Return the map and the rate after some steps, of which those that raise the loss are undone."""
    value, gradient = loss.start
    for _ in range(steps):
        trial = matrix - rate * gradient
        trial_value, trial_gradient = loss.at(trial)
        if trial_value < value:
            matrix, value, gradient = trial, trial_value, trial_gradient
        else:
            rate /= 2
    return matrix, rate


def _fit(problem: Problem, settings: RcslsSettings) -> Fit:
    source, target = unit(problem.source), unit(problem.target)  # the loss is about cosines
    search = partial(Loss, source=source, target=target, pairs=problem.seeds, k=settings.neighbours)
    matrix, rate, trace = procrustes(source, target, problem.seeds), settings.rate, Trace()
    loss = search(matrix)
    value = loss.start[0]
    record(trace, step=0, loss=value, rate=rate)
    for done in range(0, settings.steps, settings.search_every):
        step = min(done + settings.search_every, settings.steps)
        trial, rate = _descend(loss, matrix, rate, step - done)
        # Steps can lower the loss among the listed words by drawing others near. Only a new search shows that.
        trial_loss = search(trial)
        if (trial_value := trial_loss.start[0]) <= value:
            matrix, loss, value = trial, trial_loss, trial_value
        else:
            rate /= 2
        record(trace, step=step, loss=value, rate=rate)
        problem.observe(step, Fit.onto_target(matrix, trace))
        problem.progress(step / settings.steps, f"RCSLS, step {step} of {settings.steps}")
    return Fit.onto_target(matrix, trace)


RCSLS = Method(
    title="RCSLS",
    summary="Tunes an unconstrained map for retrieval by CSLS, starting from Procrustes. Wants many seeds.",
    model=RcslsSettings,
    presets={"paper": {"rate": 25.0, "steps": 10, "search_every": 1}},
    fit=_fit,
    needs="seed pairs",
    seconds=lambda settings, words, dimension: comparing(
        10_000 * words * (settings.steps // settings.search_every + 1), dimension
    ),
    iterative=True,
)
