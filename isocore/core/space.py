"""Words with their vectors."""

import difflib
import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike

from isocore.core.arrays import Matrix, Rows
from isocore.core.display.plurals import counted
from isocore.core.errors import InputError
from isocore.core.limits import MAX_MAGNITUDE
from isocore.core.pieces import piece_marker, whole_word
from isocore.core.spelling import canonical, folds, has_capitals, lower
from isocore.core.spelling.vocabularies import Affixes

_SUGGESTED_FROM = 20_000
_FROZEN: WeakValueDictionary[int, Matrix] = WeakValueDictionary()
"""The arrays that ``frozen`` has returned, by ``id``. Any other may be a read-only view of numbers that can change."""


@dataclass(frozen=True, eq=False)
class Space:
    """An immutable embedding space: row ``i`` of ``vectors`` (float32) belongs to ``words[i]``.

    ``Space(words, vectors)`` and ``Space.from_array`` copy the array. ``isocore.read_space`` reads a file.
    """

    words: tuple[str, ...] = field(repr=False)
    vectors: Matrix = field(repr=False)
    name: str = "space"
    origin: str = ""
    frequency_ordered: bool = True
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "words", self.words if isinstance(self.words, tuple) else tuple(map(str, self.words)))
        if id(self.vectors) not in _FROZEN or self.vectors.dtype != np.float32:
            object.__setattr__(self, "vectors", _copied(self.vectors, self.words, self.name))
        if len(self.words) != len(self.vectors):
            raise InputError(
                f"{self.name}: {counted(len(self.words), 'word')} for {counted(len(self.vectors), 'row')}."
            )

    @classmethod
    def from_array(
        cls,
        vectors: ArrayLike,
        words: Iterable[str] | None = None,
        *,
        name: str = "space",
        frequency_ordered: bool = True,
    ) -> "Space":
        """Copy a words × dimensions array into a space.

        Args:
            vectors: A row of numbers for each word.
            words: The rows' names. By default "0", "1", …, so that two arrays pair up row by row.
            name: What messages and figures call it.
            frequency_ordered: Whether the most frequent words come first.

        Returns:
            A ``Space`` with float32 vectors of its own.

        Example:
            >>> Space.from_array([[1, 0], [0, 1]], ["sun", "moon"]).find("Moon")
            1
        """
        matrix = _copied(vectors, labels := () if words is None else tuple(map(str, words)), name)
        labels = tuple(map(str, range(len(matrix)))) if words is None else labels
        return cls(labels, matrix, name=name, origin="an array", frequency_ordered=frequency_ordered)

    def __len__(self) -> int:
        return len(self.words)

    @property
    def dimension(self) -> int:
        return int(self.vectors.shape[1])

    def head(self, count: int) -> "Space":
        """Return the first ``count`` rows, sharing their memory."""
        if count >= len(self):
            return self
        return replace(self, words=self.words[:count], vectors=frozen(self.vectors[:count]))

    def take(self, rows: Rows) -> "Space":
        return replace(self, words=tuple(self.words[row] for row in rows), vectors=frozen(self.vectors[rows]))

    def without_zero_rows(self) -> "Space":
        """Leave out the rows of zeros, which real files have for words that they lack."""
        return self if self._nonzero is None else self._nonzero

    def without_affixes(self) -> "Space":
        """Drop a prefix or the suffixes that most words have. Of words that become the same, the first is kept.

        Of a tokeniser's raw tokens, keep those that start a word, without their marker.
        """
        if marker := piece_marker(self.words):
            kept = {word: row for row, token in enumerate(self.words) if (word := whole_word(token, marker))}
            note = f"Of its {len(self):,} raw tokens, the {len(kept):,} that start a word were kept, without markers."
            return replace(self.take(np.array(list(kept.values()), int)), words=tuple(kept), notes=(*self.notes, note))
        if not (affixes := Affixes.of(self.words)):
            return self
        rows: dict[str, int] = {}
        for row, word in enumerate(self.words):
            rows.setdefault(affixes.dropped_from(word), row)
        merged = f" Of words that became the same, the first was kept: {counted(len(self) - len(rows), 'row')} went."
        note = f"Its words lost {affixes}.{merged * (len(rows) < len(self))}"
        return replace(self, words=tuple(rows), vectors=self.vectors[list(rows.values())], notes=(*self.notes, note))

    def find(self, word: str) -> int | None:
        """Return the row of ``word``: its exact spelling, else the first with other apostrophes or letter case."""
        if (row := self._exact_rows.get(word)) is None:
            row = self._exact_rows.get(canonical(word))
        return next(iter(self.spellings(word)), None) if row is None else row

    def spellings(self, word: str) -> list[int]:
        """Return the rows of ``word`` in any letter case, the most frequent first."""
        rows = sorted({row for form in folds(word) for row in self._folded_rows.get(form, ())})
        if len(rows) < 2:
            return rows
        # Folding also makes "Maße" "masse", which is another word if the space has both.
        return [row for row in rows if lower(self.words[row]).count("ß") == lower(word).count("ß")] or rows

    @cached_property
    def has_capitals(self) -> bool:
        return has_capitals(self.words)

    def row_of(self, word: str) -> int:
        if (row := self.find(word)) is None:
            alike = difflib.get_close_matches(word, self.words[:_SUGGESTED_FROM], n=3)
            hint = f" Spelled much like it: {', '.join(alike)}." if alike else ""
            raise InputError(f'"{word}" is not among the {len(self):,} words of {self.name}.{hint}')
        return row

    def summary(self) -> dict[str, str | int | bool]:
        size = {"words": len(self), "dimension": self.dimension}
        return {"name": self.name, "origin": self.origin, **size, "frequency_ordered": self.frequency_ordered}

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the words and numbers."""
        digest = hashlib.sha256(json.dumps([self.words, self.frequency_ordered]).encode())
        digest.update(np.ascontiguousarray(self.vectors).data)
        return digest.hexdigest()

    @cached_property
    def _exact_rows(self) -> dict[str, int]:
        composed = {canonical(word): row for row, word in reversed(list(enumerate(self.words)))}
        return composed | {word: row for row, word in enumerate(self.words)}

    @cached_property
    def _folded_rows(self) -> dict[str, list[int]]:
        rows: dict[str, list[int]] = {}
        for row, word in enumerate(self.words):
            for form in folds(word):
                rows.setdefault(form, []).append(row)
        return rows

    @cached_property
    def _nonzero(self) -> "Space | None":
        if (present := self.vectors.any(axis=1)).all():
            return None
        count, first = len(self) - present.sum(), self.words[present.argmin()]
        note = f'Vectors of zeros stand for absent words, and were left out: {count:,}, such as "{first}".'
        return replace(self.take(np.flatnonzero(present)), notes=(*self.notes, note))


def frozen(matrix: Matrix) -> Matrix:
    """Make read-only an array that nothing else can change. A space takes it as it is, and copies any other."""
    matrix.setflags(write=False)
    _FROZEN[id(matrix)] = matrix
    return matrix


def _copied(vectors: ArrayLike, words: tuple[str, ...], name: str) -> Matrix:
    try:
        matrix = np.array(vectors, dtype=np.float32, order="C")
    except (TypeError, ValueError):
        raise InputError(f"{name}: `vectors` must be a table of numbers.") from None
    if matrix.ndim != 2 or matrix.size == 0:
        raise InputError(f"{name}: expected one row of numbers for each word, found shape {matrix.shape}.")
    if len(set(words)) != len(words):
        raise InputError(f"{name}: a word is repeated. Each row needs its own.")
    if (row := first_unusable_row(matrix)) is not None:
        word = words[row] if row < len(words) else row
        raise InputError(f'{name}: the numbers of "{word}" are not finite, or are too large.')
    return frozen(matrix)


def first_unusable_row(matrix: Matrix) -> int | None:
    """Return the first row that holds NaN, infinity or a number too large to square."""
    usable = (matrix.max(axis=1) < MAX_MAGNITUDE) & (matrix.min(axis=1) > -MAX_MAGNITUDE)
    return None if usable.all() else int(usable.argmin())
