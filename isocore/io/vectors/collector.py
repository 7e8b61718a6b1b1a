"""Gathers the rows that a reader finds, with the checks that hold for every format."""

import re
from collections.abc import Sequence

import numpy as np

from isocore.core.arrays import Matrix
from isocore.core.limits import MAX_DIMENSIONS, MAX_MATRIX_BYTES, MAX_REPEATED_WORDS
from isocore.core.pieces import piece_marker
from isocore.core.progress import Progress
from isocore.core.space import Space, first_unusable_row, frozen
from isocore.core.spelling.vocabularies import are_alphabetical
from isocore.io.streams import Stream

_BATCH_CELLS = 2**19
_UNDECODED = re.compile("[\udc80-\udcff]")  # bytes that were decoded with surrogateescape
_CUT = re.compile("([^\udc80-\udcff]+)[\udcc2-\udcf4][\udc80-\udcbf]{0,2}")
_LONG_WORD = 40
_QUOTED = re.compile('".+"')


class Collector:
    """Takes batches of words and rows until ``max_words`` distinct words are there."""

    def __init__(self, stream: Stream, max_words: int, progress: Progress, encoding: str = "utf-8") -> None:
        self.encoding = encoding
        self.notes: list[str] = []
        self.max_words = max_words
        self.progress = progress
        self.frequency_ordered = True
        self.unnamed = False
        """Whether the file has no words, so that the rows are named by their numbers."""
        self._stream = stream
        self._words: dict[str, None] = {}
        self._numbers = bytearray()  # grows in place, where joining batches would double the memory
        self._repeated: list[str] = []
        self._skipped: dict[str, list[str]] = {}
        self._dimension = 0
        self.promised: int | None = None
        """How many rows the file's header announces, if it has one."""

    def expect(self, dimension: int, promised: int | None) -> None:
        """Take the header's figures, refusing at once what is past a limit."""
        if not 1 <= dimension <= MAX_DIMENSIONS:
            raise self._stream.fault(f"{dimension:,} dimensions; the limit is 1 to {MAX_DIMENSIONS:,}.", 1)
        self._dimension, self.promised = dimension, promised
        self._check_size(min(promised or 0, self.max_words))

    @property
    def seen(self) -> int:
        return len(self._words) + len(self._repeated) + sum(map(len, self._skipped.values()))

    @property
    def missing(self) -> int:
        return self.max_words - len(self._words)

    @property
    def batch_size(self) -> int:
        """How many rows to read next; 0 when there are enough."""
        return min(self.missing, _BATCH_CELLS // self._dimension)

    @property
    def cut_short(self) -> bool:
        """Whether the rows ended before the header's count, and before there were enough."""
        return self.seen < (self.promised or 0) and self.missing > 0

    def add(self, words: Sequence[str], matrix: Matrix, lines: Sequence[int] | None = None) -> None:
        if (row := first_unusable_row(matrix)) is not None:
            place = "" if lines else f" (row {self.seen + row + 1})"
            raise self._stream.fault(
                f'the numbers of "{words[row]}"{place} are not finite, or are too large. Training may have diverged.',
                lines[row] if lines else None,
            )
        fresh = []
        for row, word in enumerate(words):
            if not word or (not word.isascii() and _UNDECODED.search(word)):
                self._skip(word, f"row {self.seen + 1:,}", lines[row] if lines else None)
            elif word in self._words:
                self._repeated.append(word)
            else:
                self._words[word] = None
                fresh.append(row)
        self._check_size(len(self._words))
        if self.seen - len(self._words) > MAX_REPEATED_WORDS:
            raise self._stream.fault(
                f"past the limit of {MAX_REPEATED_WORDS:,} repeated words. Is each word listed once?"
            )
        self._numbers += matrix[fresh].astype(np.float32, copy=False).tobytes()
        share = max(len(self._words) / min(self.max_words, self.promised or self.max_words), self._stream.share_read())
        self.progress(min(share, 1.0), f"Reading {self._stream.name}")

    def space(self, name: str) -> Space:
        if not self._words:
            raise self._stream.fault("the file is empty: it holds no vectors.")
        words = tuple(self._words)
        vectors = np.frombuffer(self._numbers, dtype=np.float32).reshape(len(words), self._dimension)
        notes = list(self.notes)
        if all(map(_QUOTED.fullmatch, words)) and len(set(bare := tuple(word[1:-1] for word in words))) == len(words):
            words = bare
            notes.append("Every word was in quotation marks, which were taken off.")
        notes += (
            f"Rows {cause} were skipped: {len(at):,}, the first at {at[0]}." for cause, at in self._skipped.items()
        )
        if self.promised is not None and self.promised > self.seen and not self.batch_size:
            notes.append(f"Read the first {len(words):,} of {self.promised:,} words.")
        elif self.promised is not None and self.promised != self.seen:
            notes.append(f"The header does not fit the file: {self.promised:,} promised, {self.seen:,} read.")
        if self._repeated:
            notes.append(f'Repeated words, such as "{self._repeated[0]}": first kept, {len(self._repeated):,} dropped.')
        if marker := piece_marker(words):
            notes.append(f'Many rows have "{marker}": these are a tokeniser\'s raw tokens, not words.')
        alphabetical = are_alphabetical(words)
        if alphabetical and self.frequency_ordered:
            notes.append("The rows are in alphabetical order, so the first words are not the most frequent.")
        ordered = self.frequency_ordered and not alphabetical
        return Space(words, frozen(vectors), name, self._stream.name, ordered, tuple(notes))

    def _skip(self, word: str, row: str, line: int | None) -> None:
        """Note a row whose word is blank or cut inside a letter, or refuse the file's encoding.

        word2vec cuts a long word at a byte. A short one that ends so, after plain letters, is another encoding's.
        """
        cut = _CUT.fullmatch(word)
        if word and not (cut and (not cut[1].isascii() or len(cut[1]) >= _LONG_WORD)):
            raise self._stream.undecodable(self.encoding, line)
        cause = "whose word is cut inside a letter" if word else "with a blank for a word"
        self._skipped.setdefault(cause, []).append(f"line {line:,}" if line else row)

    def _check_size(self, words: int) -> None:
        if words * self._dimension * 4 > MAX_MATRIX_BYTES:
            raise self._stream.fault(
                f"{words:,} words of {self._dimension:,} dimensions pass the limit of "
                f"{MAX_MATRIX_BYTES // 2**30} GB. Lower `max_words`."
            )
