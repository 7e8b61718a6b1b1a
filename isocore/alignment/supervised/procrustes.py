"""Orthogonal Procrustes: the best rotation for a set of translation pairs."""

from isocore.alignment.method import Fit, Method, MethodSettings, Problem
from isocore.core.arrays import Matrix
from isocore.core.kernel.svd import nearest_rotation, svd
from isocore.core.lexicon import Pairs

_UNFIXED = 1e-6


def procrustes(source: Matrix, target: Matrix, pairs: Pairs) -> Matrix:
    """Return the orthogonal ``W`` that brings ``source[i] @ W`` closest to ``target[j]`` over the pairs.

    ``W = U Vᵀ`` for the SVD ``U S Vᵀ`` of the pairs' cross-covariance (Schönemann, 1966). If the
    dimensions differ, ``W`` is rectangular, with orthonormal rows or columns.
    """
    return nearest_rotation(source[pairs.source].T @ target[pairs.target])


def on_the_seeds_span(source: Matrix, target: Matrix, pairs: Pairs) -> Matrix:
    """Return Procrustes' ``W`` without the directions that no pair fixes, working in the rank that the pairs have.

    In a narrowed space those would be turned at random onto the very words that are tested.
    """
    from scipy import linalg  # NumPy's would work in float64

    seeds = source[pairs.source], target[pairs.target]
    (left, triangle), (right, other) = (linalg.qr(rows.T, mode="economic") for rows in seeds)
    turn, strengths, back = svd(triangle @ other.T, linalg.svd)
    return left @ ((turn * (strengths > _UNFIXED * strengths[0])) @ back) @ right.T


def _fit(problem: Problem, settings: MethodSettings) -> Fit:
    solve = on_the_seeds_span if problem.narrowed else procrustes
    return Fit.onto_target(solve(problem.source, problem.target, problem.seeds))


PROCRUSTES = Method(
    title="Procrustes",
    summary="The best rotation for the seed pairs. It bends nothing, so it scores only if the shapes agree.",
    model=MethodSettings,
    fit=_fit,
    needs="seed pairs",
)
