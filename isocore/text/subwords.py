"""Words as sums of their parts, so that a word which was never seen has a vector too."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import TYPE_CHECKING

import numpy as np

from isocore.core.arrays import Matrix

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_GRAM, _START = 4, 7


def parts_of(word: str) -> list[str]:
    """Return a word between its marks, its first six letters, and each run of four characters.

    >>> parts_of("etxean")
    ['<etxean>', '<etxean', '<etx', 'etxe', 'txea', 'xean', 'ean>']
    """
    marked = f"<{word}>"
    return [marked, marked[:_START], *[marked[start : start + _GRAM] for start in range(len(marked) - _GRAM + 1)]]


def membership(words: Sequence[str], columns: dict[str, int]) -> "csr_array":
    """Return the words × parts matrix that has a 1 where a word has one of the parts in ``columns``."""
    from scipy import sparse

    found, ends, unknown = array("i"), [0], repeat(-1)
    for word in words:
        found.extend(map(columns.get, parts_of(word), unknown))
        ends.append(len(found))
    known = np.asarray(found) >= 0
    cells = known, np.asarray(found) * known, np.array(ends, np.int32)
    members = sparse.csr_array(cells, shape=(len(words), len(columns)))
    members.sum_duplicates()
    members.eliminate_zeros()
    return members.astype(np.float32)


@dataclass(frozen=True, eq=False)
class Subwords:
    """A vector for each part of a word."""

    parts: tuple[str, ...]
    vectors: Matrix

    def vectors_of(self, words: Sequence[str]) -> Matrix:
        """Return for each word the sum of its known parts' vectors. A word with none gets zeros."""
        return membership(words, self._columns) @ self.vectors

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {part: column for column, part in enumerate(self.parts)}
