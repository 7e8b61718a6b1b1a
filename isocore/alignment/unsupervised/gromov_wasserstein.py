"""Entropic Gromov-Wasserstein matching of two weighted point clouds, in low rank and with annealing."""

import warnings
from dataclasses import dataclass

import numpy as np

from isocore.core.arrays import Matrix, Rows, Values

_MEANS_ROUNDS = 8
_BALANCING_ROUNDS = 2
_LARGEST_EXPONENT = 30


@dataclass(frozen=True, eq=False)
class Clusters:
    """Words gathered into groups, each weighing as many as it holds."""

    labels: Rows

    @classmethod
    def of(cls, rows: Matrix, count: int, random: np.random.Generator) -> "Clusters":
        """Run k-means from randomly chosen words. With no more words than groups, each is alone."""
        from scipy.cluster.vq import kmeans2

        if len(rows) <= count:
            return cls(np.arange(len(rows)))
        with warnings.catch_warnings(action="ignore"):  # of empty clusters, which are dropped
            labels = kmeans2(rows, rows[random.permutation(len(rows))[:count]], _MEANS_ROUNDS, minit="matrix")[1]
        return cls(np.unique(labels, return_inverse=True)[1])

    @property
    def weights(self) -> Values:
        return (np.bincount(self.labels) / len(self.labels)).astype(np.float32)

    def means(self, rows: Matrix) -> Matrix:
        """Return each group's mean in any view. The view may have more words than were grouped, or fewer."""
        labels = self.labels[: len(rows)]
        sums = np.zeros((self.labels.max() + 1, rows.shape[1]), dtype=np.float32)
        np.add.at(sums, labels, rows[: len(labels)])
        return sums / np.maximum(np.bincount(labels, minlength=len(sums)), 1)[:, None].astype(np.float32)


@dataclass(frozen=True, eq=False)
class Clouds:
    """The group means of both sides in one view, with the groups' weights."""

    source: Matrix
    target: Matrix
    weights: tuple[Values, Values]

    @classmethod
    def of(cls, views: tuple[Matrix, Matrix], groups: tuple[Clusters, Clusters]) -> "Clouds":
        return cls(groups[0].means(views[0]), groups[1].means(views[1]), (groups[0].weights, groups[1].weights))

    def links(self, couplings: Matrix) -> Matrix:
        """Return the cross-covariance of the two sides under a coupling, or under each of a stack."""
        return self.source.T @ couplings @ self.target

    def anneal(self, links: Matrix, sharpness: Values, rigidity: float = 0) -> Matrix:
        """Improve a cross-covariance ``M``, or each of a stack, and return the last coupling.

        A round scores the pairs by ``x M y``, in standard deviations times that round's ``sharpness``,
        balances ``exp`` of the scores so that every group hands out its weight (Sinkhorn), and takes
        the coupling's cross-covariance for the next ``M``. That ascends ``‖M‖``, which is
        Gromov-Wasserstein's objective for inner products. ``rigidity`` 1 would use ``M``'s rotation alone.
        """
        own, other = self.weights[0][:, None], self.weights[1][None, :]
        spreads = (self.source * own).T @ self.source, (self.target.T * other) @ self.target
        columns = np.ones_like(other)
        for scale in sharpness.tolist():
            if rigidity:
                left, strengths, right = np.linalg.svd(links, full_matrices=False)
                links = (left * strengths[..., None, :] ** (1 - rigidity)) @ right
            variance = np.sum((spreads[0] @ links) * (links @ spreads[1]), axis=(-2, -1), keepdims=True)
            kernel = self.source @ (links * (scale / np.sqrt(np.maximum(variance, 1e-30)))) @ self.target.T
            np.exp(np.clip(kernel, -_LARGEST_EXPONENT, _LARGEST_EXPONENT, out=kernel), out=kernel)
            for _ in range(_BALANCING_ROUNDS):
                rows = own / (kernel @ columns.mT)
                columns = other / (rows.mT @ kernel)
            links = (self.source * rows).mT @ (kernel @ (self.target * columns.mT))
        return kernel * rows * columns
