"""A fitted map of two spaces into one."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from isocore.core.arrays import Matrix
from isocore.core.errors import InputError
from isocore.core.kernel.svd import nearest_rotation
from isocore.core.normalize import Preprocessing
from isocore.core.provenance import Provenance

Trace: TypeAlias = dict[str, list[float]]
"""What an optimiser recorded: columns of equal length, the first being ``step``."""


@dataclass(frozen=True)
class Sign:
    """One test of an unsupervised map: its value, and the least value that passes."""

    name: str
    value: float
    needed: float

    @property
    def passed(self) -> bool:
        return self.value >= self.needed


@dataclass(frozen=True)
class Trust:
    """The tests of a map that was found without a dictionary. There are none if the spaces are too small."""

    evidence: tuple[Sign, ...]

    @property
    def trusted(self) -> bool:
        return bool(self.evidence) and all(item.passed for item in self.evidence)


@dataclass(frozen=True, eq=False)
class SideMap:
    """One space's map into the shared space: preprocess, then multiply by ``matrix``."""

    name: str
    preprocessing: Preprocessing = field(repr=False)
    matrix: Matrix = field(repr=False)

    def apply(self, vectors: ArrayLike) -> Matrix:
        array = np.asarray(vectors, dtype=np.float32)
        if array.shape[-1:] != self.matrix.shape[:1]:
            raise InputError(
                f"The map takes vectors of {len(self.matrix)} dimensions for {self.name}, "
                f"but was given shape {array.shape}."
            )
        preprocessed = self.preprocessing.apply(array)
        return np.array(preprocessed) if self.stays else preprocessed @ self.matrix

    def undo(self, shared: Matrix) -> Matrix:
        """Take rows of the shared space into this space's own coordinates, as they were before preprocessing.

        Only the matrix's rotation is undone. Undoing its stretch too would blow up the directions on which the two
        spaces agree least.
        """
        return self.preprocessing.undo(shared if self.stays else shared @ self._rotation.T)

    @cached_property
    def _rotation(self) -> Matrix:
        return nearest_rotation(self.matrix)

    @cached_property
    def stays(self) -> bool:
        height, width = self.matrix.shape
        return bool(height == width == np.count_nonzero(self.matrix) and np.all(self.matrix.diagonal() == 1))


@dataclass(frozen=True, eq=False)
class Alignment:
    """A map of each of two spaces into a shared one, where translations are compared by cosine."""

    source: SideMap
    target: SideMap
    method: str
    settings: dict[str, Any]
    trace: Trace = field(default_factory=dict, repr=False)
    notes: tuple[str, ...] = ()
    trust: Trust | None = None
    """Only for a method that uses no dictionary."""
    provenance: Provenance | None = field(default=None, repr=False)

    def map_source(self, vectors: ArrayLike) -> Matrix:
        """Map raw source vectors (one, or one a row) into the shared space, also those of words that are new to it."""
        return self.source.apply(vectors)

    def map_target(self, vectors: ArrayLike) -> Matrix:
        """Map raw target vectors. Some methods move the target as well, so always apply this."""
        return self.target.apply(vectors)

    def source_to_target(self, vectors: ArrayLike) -> Matrix:
        """Carry raw source vectors into the target's own coordinates, to be compared by cosine with its raw vectors."""
        return self.target.undo(self.source.apply(vectors))

    def target_to_source(self, vectors: ArrayLike) -> Matrix:
        """Carry raw target vectors into the source's own coordinates."""
        return self.source.undo(self.target.apply(vectors))
