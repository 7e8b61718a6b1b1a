"""RCSLS (Joulin et al., 2018): descend the CSLS loss itself, with no orthogonality constraint."""

import numpy as np
from pydantic import Field

from isocore.alignment.method import Fit, Method, MethodSettings, Problem, record
from isocore.alignment.procrustes import procrustes
from isocore.core.alignment import Trace
from isocore.core.arrays import Matrix, Rows
from isocore.core.lexicon import Pairs
from isocore.core.normalize import unit
from isocore.core.similarity import CSLS_NEIGHBOURS, nearest


class RcslsSettings(MethodSettings):
    rate: float = Field(25.0, gt=0, le=1e4, description="The first step size. It halves when the loss rises.")
    steps: int = Field(10, ge=1, description="How many gradient steps are tried.")
    neighbours: int = Field(CSLS_NEIGHBOURS, ge=1, le=100, description="The size of CSLS's neighbourhoods.")


def loss_and_gradient(matrix: Matrix, source: Matrix, target: Matrix, pairs: Pairs, k: int) -> tuple[float, Matrix]:
    """Return the mean of ``r(xW) + r(y) - 2 xW·y`` over the pairs, and its gradient in ``W``.

    ``r`` is the mean inner product with the ``k`` nearest words of the other side. With the
    neighbours held fixed the loss is linear in ``W``, so it is the gradient's inner product with ``W``.
    """
    mapped = source @ matrix
    sources, source_counts = np.unique(pairs.source, return_counts=True)
    targets, target_counts = np.unique(pairs.target, return_counts=True)
    near_targets = _mean_rows(target, nearest(mapped[sources], target, k).rows)
    near_sources = _mean_rows(source, nearest(target[targets], mapped, k).rows)
    gradient = (
        source[sources].T @ (near_targets * source_counts[:, None].astype(source.dtype))
        + (near_sources * target_counts[:, None].astype(source.dtype)).T @ target[targets]
        - 2 * source[pairs.source].T @ target[pairs.target]
    ) / len(pairs)
    return float(np.vdot(gradient, matrix)), gradient


def _mean_rows(matrix: Matrix, rows: Rows) -> Matrix:
    total = matrix[rows[:, 0]]
    for column in rows.T[1:]:
        total += matrix[column]
    return total / rows.shape[1]


def _fit(problem: Problem, settings: RcslsSettings) -> Fit:
    source, target = unit(problem.source), unit(problem.target)  # the loss is about cosines
    matrix = procrustes(source, target, problem.seeds)
    loss, gradient = loss_and_gradient(matrix, source, target, problem.seeds, settings.neighbours)
    rate, trace = settings.rate, Trace()
    record(trace, step=0, loss=loss, rate=rate)
    for step in range(1, settings.steps + 1):
        trial = matrix - rate * gradient
        trial_loss, trial_gradient = loss_and_gradient(trial, source, target, problem.seeds, settings.neighbours)
        if trial_loss < loss:
            matrix, loss, gradient = trial, trial_loss, trial_gradient
        else:
            rate /= 2
        record(trace, step=step, loss=loss, rate=rate)
        problem.observe(step, Fit.onto_target(matrix, trace))
        problem.progress(step / settings.steps, f"RCSLS, step {step} of {settings.steps}")
    return Fit.onto_target(matrix, trace)


RCSLS = Method(
    title="RCSLS",
    summary="Tunes an unconstrained map for retrieval by CSLS, starting from Procrustes. Wants many seeds.",
    model=RcslsSettings,
    fit=_fit,
    needs="seed pairs",
    iterative=True,
)
