"""Supervised VecMap (Artetxe et al., 2018): whiten, rotate, re-weight, de-whiten."""

import numpy as np
from pydantic import Field

from isocore.alignment.method import Fit, Method, MethodSettings, Problem
from isocore.core.arrays import Matrix
from isocore.core.display.plurals import counted
from isocore.core.kernel.svd import svd
from isocore.core.lexicon import Pairs

_ENOUGH_SEEDS_PER_DIMENSION = 5
_FLOOR = 1e-8  # keeps a direction that no seed uses from dividing by zero


class VecMapSettings(MethodSettings):
    guard: bool = Field(True, description="Soften the whitening when there are few seeds, where it breaks down.")


def vecmap(source: Matrix, target: Matrix, pairs: Pairs, *, guard: bool = True) -> Fit:
    """Move both sides into the directions on which the pairs agree.

    Each side is whitened on its seed rows and rotated by the SVD ``U S Vᵀ`` of the whitened
    cross-covariance, both are scaled by ``√S``, and each side's whitening is undone. Unlike
    Procrustes this is not orthogonal. Choose it when there are seeds and the score is what matters.

    Whitening ``n`` distinct seeds in ``d`` dimensions amplifies noise as ``n`` nears ``d``. The guard
    adds ``d/n - 1/5`` of the mean variance to every direction, which is nothing from ``n = 5 d`` on.
    """
    distinct = min(len(np.unique(pairs.source)), len(np.unique(pairs.target)))
    dimension = max(source.shape[1], target.shape[1])
    ridge = max(0.0, dimension / distinct - 1 / _ENOUGH_SEEDS_PER_DIMENSION) if guard else 0.0
    left, right = source[pairs.source].astype(np.float64), target[pairs.target].astype(np.float64)
    whiten_left, colour_left = whitening(left, ridge)
    whiten_right, colour_right = whitening(right, ridge)
    u, agreement, vt = svd(whiten_left @ (left.T @ right) @ whiten_right)

    def side(whiten: Matrix, rotation: Matrix, colour: Matrix) -> Matrix:
        matrix = whiten @ (rotation * np.sqrt(agreement)) @ (rotation.T @ colour @ rotation)
        return matrix.astype(np.float32)

    note = (
        f"With only {counted(distinct, 'distinct seed')} for {dimension} dimensions, VecMap's whitening was softened."
    )
    return Fit(
        side(whiten_left, u, colour_left), side(whiten_right, vt.T, colour_right), notes=(note,) if ridge else ()
    )


def whitening(rows: Matrix, ridge: float) -> tuple[Matrix, Matrix]:
    """Return ``C^-½`` and ``C^½`` for the rows' covariance ``C``."""
    variances, directions = np.linalg.eigh(rows.T @ rows)
    spread = np.sqrt(np.maximum(variances, 0) + max(ridge, _FLOOR) * (variances.mean() or 1))
    return (directions / spread) @ directions.T, (directions * spread) @ directions.T


def _fit(problem: Problem, settings: VecMapSettings) -> Fit:
    return vecmap(problem.source, problem.target, problem.seeds, guard=settings.guard)


VECMAP = Method(
    title="VecMap",
    summary="Rotates, and also stretches the directions on which the seed pairs agree. Used by Vulić et al.",
    model=VecMapSettings,
    presets={"paper": {"guard": False}},
    fit=_fit,
    needs="seed pairs",
)
