"""Two dimensions for a picture of translation pairs, before and after alignment."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from isocore.core.arrays import Matrix
from isocore.core.display.plurals import counted
from isocore.core.display.result import Part, Result
from isocore.core.kernel.svd import svd
from isocore.core.normalize import unit


@dataclass(frozen=True, eq=False, repr=False)
class Projection(Result):
    """Translation pairs in two dimensions, before and after alignment."""

    technique: str
    names: tuple[str, str]
    source_words: tuple[str, ...]
    target_words: tuple[str, ...]
    before: Matrix
    """The source words' points, then their translations' in the same order."""
    after: Matrix

    def records(self) -> dict[str, Any]:
        points = dict(zip(("x_before", "y_before", "x_after", "y_after"), (*self.before.T, *self.after.T), strict=True))
        sides = np.repeat(["source", "target"], len(self.source_words))
        return {"side": sides, "word": self.source_words + self.target_words, **points}

    def parts(self) -> Iterator[Part]:
        yield f"{counted(len(self.source_words), 'pair')} of {' and '.join(self.names)}, placed by {self.technique}"
        yield [list(self.names), *map(list, zip(self.source_words[:5], self.target_words, strict=False))]


def stack(source: Matrix, target: Matrix) -> Matrix:
    """Put two sets of unit rows into one matrix, padding the narrower with zeros."""
    width = max(source.shape[1], target.shape[1], 2)
    return np.vstack([np.pad(unit(side), ((0, 0), (0, width - side.shape[1]))) for side in (source, target)])


def principal_plane(points: Matrix) -> Matrix:
    """Return the points' first two principal components. One that they lack is 0."""
    centred = points - points.mean(axis=0)
    wide = len(points) < points.shape[1]
    axes = svd(centred)[2][:2].T if wide else np.linalg.eigh(centred.T @ centred)[1][:, :-3:-1]  # three times as fast
    return np.pad(centred @ axes, ((0, 0), (0, 2 - axes.shape[1])))


def _umap(points: Matrix, seed: int) -> Matrix:
    from umap import UMAP

    layout = {"min_dist": 0.4, "metric": "cosine", "init": "pca", "compatibility_layout": True}
    return UMAP(n_neighbors=min(15, len(points) - 1), random_state=seed, n_jobs=1, **layout).fit_transform(points)


PROJECTIONS: dict[str, Callable[[Matrix, int], Matrix]] = {
    "PCA": lambda points, seed: principal_plane(points),
    "UMAP": _umap,
}
