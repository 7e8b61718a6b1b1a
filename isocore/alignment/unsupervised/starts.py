"""Initialisations for unsupervised alignment, from the shapes of two spaces alone."""

import numpy as np

from isocore.alignment.unsupervised.gromov_wasserstein import Clouds
from isocore.core.arrays import Matrix
from isocore.core.kernel.matching import match
from isocore.core.lexicon import Pairs
from isocore.core.normalize import normalized, unit

_POPULATION = 96
_GENERATIONS = 4
_SURVIVORS = 12
_SAME_FROM_COSINE = 0.9
_AT_ONCE = 8  # so that a stack of couplings stays in the processor's cache
_SHARPNESS = np.linspace(1, 3, 16)


def sorted_similarities(source: Matrix, target: Matrix) -> Pairs:
    """Pair words whose similarities to their own space, once sorted, look alike (Artetxe et al., 2018).

    Sorting forgets which word each similarity is to, so no correspondence is needed.
    """

    def profiles(rows: Matrix) -> Matrix:
        left, strengths, _ = np.linalg.svd(rows, full_matrices=False)
        root = (left * strengths) @ left.T  # the square root of the matrix of similarities
        root.sort(axis=1)
        return normalized(root)

    count = min(len(source), len(target))
    return match(profiles(source[:count]), profiles(target[:count])).union()


def evolved_couplings(clouds: Clouds, random: np.random.Generator, ancestors: Matrix | None = None) -> Matrix:
    """Return the best distinct couplings of two small clouds, the best first.

    Annealing from a random start usually gets some regions right and others wrong. So the best results
    are bred: a child starts from the sum of two parents, in which what both have right is strongest.
    ``ancestors`` are cross-covariances that join the random ones of the first generation.
    """
    shape = clouds.source.shape[1], clouds.target.shape[1]
    starts = random.standard_normal((_POPULATION, *shape), dtype=np.float32)
    if ancestors is not None:
        starts[: len(ancestors)] = ancestors
    survivors = np.empty((0, len(clouds.source), len(clouds.target)), dtype=np.float32)
    for _ in range(_GENERATIONS):
        stacks = np.split(starts, len(starts) // _AT_ONCE)
        couplings = np.concatenate([survivors, *(clouds.anneal(stack, _SHARPNESS) for stack in stacks)])
        links = clouds.links(couplings).reshape(len(couplings), -1)
        kept = distinct(links, np.argsort(-np.linalg.norm(links, axis=1)).tolist())[:_SURVIVORS]
        survivors = couplings[kept]
        parents = unit(links[random.choice(kept, (2, _POPULATION // 2))])
        starts = parents.sum(axis=0).reshape(-1, *shape)
    return survivors


def distinct(links: Matrix, order: list[int]) -> list[int]:
    """Return ``order`` without the entries whose cross-covariance is nearly that of an earlier one."""
    directions = unit(links.reshape(len(links), -1))
    kept: list[int] = []
    for index in order:
        if not np.any(directions[kept] @ directions[index] > _SAME_FROM_COSINE):
            kept.append(index)
    return kept
