"""Orthogonal Procrustes: the best rotation for a set of translation pairs."""

import numpy as np

from isocore.alignment.method import Fit, Method, MethodSettings, Problem
from isocore.core.arrays import Matrix
from isocore.core.lexicon import Pairs


def procrustes(source: Matrix, target: Matrix, pairs: Pairs) -> Matrix:
    """Return the orthogonal ``W`` that brings ``source[i] @ W`` closest to ``target[j]`` over the pairs.

    ``W = U Vᵀ`` for the SVD ``U S Vᵀ`` of the pairs' cross-covariance (Schönemann, 1966). If the
    dimensions differ, ``W`` is rectangular, with orthonormal rows or columns.
    """
    return nearest_rotation(source[pairs.source].T @ target[pairs.target])


def nearest_rotation(matrix: Matrix) -> Matrix:
    left, _, right = np.linalg.svd(matrix, full_matrices=False)
    return left @ right


def _fit(problem: Problem, settings: MethodSettings) -> Fit:
    return Fit.onto_target(procrustes(problem.source, problem.target, problem.seeds))


PROCRUSTES = Method(
    title="Procrustes",
    summary="The best rotation for the seed pairs. It bends nothing, so it scores only if the shapes agree.",
    model=MethodSettings,
    fit=_fit,
    needs="seed pairs",
)
