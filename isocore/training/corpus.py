"""A corpus made ready for training: tokenised on disk, counted, and with some text held out."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from isocore.core.arrays import Rows
from isocore.core.errors import InputError
from isocore.io.corpora import read_corpus
from isocore.text.orthography import AUTO, Orthography
from isocore.text.sampling import first_tokens, shuffled
from isocore.text.tokens import TokenizerName, looks_unsegmented

LONGEST_SENTENCE = 1_000
"""Longer ones are cut up here, since gensim and fastText would silently drop or cut their ends."""

_HELD_OUT_SENTENCES = 500
_HELD_OUT_ONE_IN = 100
_SAMPLED_CHARACTERS = 1_500_000
_READ_BYTES = 2**18


@dataclass(frozen=True, eq=False)
class Corpus:
    path: Path
    """A sentence a line, in a scratch folder."""
    tokens: int
    """How many tokens one epoch reads, rare words included."""
    words: tuple[str, ...]
    """The words that reach the minimum count, the most frequent first."""
    counts: Rows
    held_out: list[list[str]]
    notes: tuple[str, ...] = ()
    """How its text was split into words."""

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def sentences(self) -> Iterator[list[str]]:
        """The file is closed between reads: a reader may stop early, and Windows deletes no file that is open."""
        place, size = 0, self.path.stat().st_size
        while place < size:
            with self.path.open("rb") as file:
                file.seek(place)
                lines, place = file.readlines(_READ_BYTES), file.tell()
            yield from (line.decode().split() for line in lines)

    def encode(self, sentences: Iterable[list[str]]) -> tuple[Rows, Rows]:
        """Return the row of each token that has one, and the number of the sentence it is in."""
        encoded = [[row for word in sentence if (row := self.rows.get(word)) is not None] for sentence in sentences]
        rows = np.array([row for sentence in encoded for row in sentence], dtype=np.int32)
        return rows, np.repeat(np.arange(len(encoded)), [len(sentence) for sentence in encoded])


def orthography_in(path: Path, encoding: str, split: TokenizerName, letters: str = AUTO) -> Orthography:
    """Return the orthography that the setting ``letters`` gives, or else that which a corpus's opening shows."""
    if split != "words":
        return Orthography()
    if letters != AUTO:
        return Orthography.given(letters)
    sample, characters = [], 0
    for passage in read_corpus(path, encoding=encoding):
        sample.append(passage.text)
        if (characters := characters + len(passage.text)) > _SAMPLED_CHARACTERS:
            break
    return Orthography.shown_by("\n".join(sample)[:_SAMPLED_CHARACTERS])


def prepare(
    sentences: Iterable[list[str]],
    scratch: Path,
    *,
    name: str,
    min_count: int,
    shuffle_seed: int | None = None,
    size: int | None = None,
) -> Corpus:
    """Write the training text into ``scratch``: shuffled if there is a seed, and cut at ``size`` tokens."""
    everything, lines = scratch / "sentences.txt", 0
    with everything.open("wb") as file:
        for sentence in sentences:
            for start in range(0, len(sentence), LONGEST_SENTENCE):
                file.write(" ".join(sentence[start : start + LONGEST_SENTENCE]).encode(errors="replace") + b"\n")
                lines += 1
    if not lines:
        raise InputError(f"{name}: the corpus is empty: no words were found in it.")

    held_out: list[list[str]] = []
    stride = max(_HELD_OUT_ONE_IN, lines // _HELD_OUT_SENTENCES)

    def training_sentences() -> Generator[list[str], None, None]:
        with everything.open("rb") as in_order:
            for number, line in enumerate(in_order if shuffle_seed is None else shuffled(everything, shuffle_seed), 1):
                if number % stride:
                    yield line.decode().split()
                else:
                    held_out.append(line.decode().split())

    path, counts, stream = scratch / "train.txt", Counter[str](), training_sentences()
    with closing(stream), path.open("w", encoding="utf-8", newline="\n") as train:
        for sentence in stream if size is None else first_tokens(stream, size):
            counts.update(sentence)
            train.write(" ".join(sentence) + "\n")
        for _ in stream:  # every size of one shuffle is given the same held-out text
            pass
    everything.unlink()
    kept = _vocabulary(counts, name, min_count, [word for sentence in held_out for word in sentence])
    return Corpus(path, counts.total(), tuple(kept), np.array(list(kept.values())), held_out)


def _vocabulary(counts: Counter[str], name: str, min_count: int, sample: list[str]) -> dict[str, int]:
    if looks_unsegmented(sample or list(counts)):
        raise InputError(
            f"{name}: the text has no spaces between its words. "
            f"For Japanese, use `settings={{'tokenizer': 'japanese'}}`; "
            "segment any other language first."
        )
    ranked = counts.most_common()
    kept = {word: count for word, count in ranked if count >= min_count}
    if len(kept) < 2:
        raise InputError(
            f"{name}: a minimum count of {min_count:,} leaves {'one word' if kept else 'no words'} to train. "
            f'The most frequent, "{ranked[0][0]}", has a count of {ranked[0][1]:,}. Lower `min_count`, or add text.'
        )
    return kept
