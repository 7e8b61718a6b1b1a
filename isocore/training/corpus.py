"""A corpus made ready for training: tokenised on disk, counted, and with some text held out."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np

from isocore.core.arrays import Rows
from isocore.core.errors import InputError
from isocore.io.corpora import read_corpus
from isocore.text.lemmas import NO_LEMMATIZER, STEMS, by_first_letters, by_simplemma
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
    name: str
    path: Path
    """A sentence a line, in a scratch folder."""
    tokens: int
    """How many tokens one epoch reads, rare words included."""
    words: tuple[str, ...]
    """The words that reach the minimum count, the most frequent first."""
    counts: Rows
    held_out: list[list[str]]
    rare: dict[str, int] = field(default_factory=dict)
    """The other words, with their counts."""
    notes: tuple[str, ...] = ()
    """How its text was split into words."""

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def sentences(self) -> Iterator[list[str]]:
        """Yield the sentences. The file is closed between reads, since Windows deletes no file that is open."""
        place, size = 0, self.path.stat().st_size
        while place < size:
            with self.path.open("rb") as file:
                file.seek(place)
                lines, place = file.readlines(_READ_BYTES), file.tell()
            yield from (line.decode().split() for line in lines)

    def rewritten(self, sentences: Iterable[list[str]], min_count: int) -> "Corpus":
        """Return a corpus of other sentences in the same scratch folder, with none held out."""
        return prepare(sentences, self.path.parent, name=self.name, min_count=min_count, hold_out=False)

    def lemmatized(self, lemmatizer: str, min_count: int) -> "Corpus":
        """Return it with each word's lemma in its place. ``lemmatizer`` is a value of that setting."""
        if lemmatizer == NO_LEMMATIZER:
            return self
        words = [*self.words, *self.rare]
        lemmas = by_first_letters(words) if lemmatizer == STEMS else by_simplemma(words, lemmatizer)
        corpus = self.rewritten(([lemmas[word] for word in sentence] for sentence in self.sentences()), min_count)
        return replace(corpus, held_out=[[lemmas.get(word, word) for word in sentence] for sentence in self.held_out])

    def chunks(self, size: int) -> Iterator[list[list[str]]]:
        """Yield the sentences in lists of about ``size`` tokens."""
        chunk, tokens = [], 0
        for sentence in self.sentences():
            chunk.append(sentence)
            if (tokens := tokens + len(sentence)) >= size:
                yield chunk
                chunk, tokens = [], 0
        if chunk:
            yield chunk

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
    hold_out: bool = True,
) -> Corpus:
    """Write the training text into ``scratch``: shuffled if there is a seed, and cut at ``size`` tokens."""
    held_out: list[list[str]] = []
    stream = _in_training_order(_cut_up(sentences), scratch, shuffle_seed, held_out if hold_out else None)
    counts = Counter[str]()
    with closing(stream), NamedTemporaryFile("wb", suffix=".txt", dir=scratch, delete=False) as file:
        for sentence in stream if size is None else first_tokens(stream, size):
            counts.update(sentence)
            file.write(_line(sentence))
        for _ in stream if hold_out else ():  # every size of one shuffle is given the same held-out text
            pass
    if not counts:
        raise InputError(f"{name}: the corpus is empty: no words were found in it.")
    kept = _vocabulary(counts, name, min_count, [word for sentence in held_out for word in sentence])
    rare = {word: count for word, count in counts.items() if count < min_count}
    return Corpus(name, Path(file.name), counts.total(), tuple(kept), np.array(list(kept.values())), held_out, rare)


def _cut_up(sentences: Iterable[list[str]]) -> Iterator[list[str]]:
    for sentence in sentences:
        for start in range(0, len(sentence), LONGEST_SENTENCE):
            yield sentence[start : start + LONGEST_SENTENCE]


def _line(sentence: list[str]) -> bytes:
    return " ".join(sentence).encode(errors="replace") + b"\n"


def _in_training_order(
    sentences: Iterator[list[str]], scratch: Path, shuffle_seed: int | None, held_out: list[list[str]] | None
) -> Generator[list[str], None, None]:
    """Yield the sentences, less those that are put into ``held_out``. To shuffle or count them, they go to disk."""
    if shuffle_seed is None and held_out is None:
        yield from sentences
        return
    everything, lines = scratch / "sentences.txt", 0
    with everything.open("wb") as file:
        for sentence in sentences:
            file.write(_line(sentence))
            lines += 1
    stride = max(_HELD_OUT_ONE_IN, lines // _HELD_OUT_SENTENCES)
    with everything.open("rb") as in_order:
        for number, line in enumerate(in_order if shuffle_seed is None else shuffled(everything, shuffle_seed), 1):
            if held_out is None or number % stride:
                yield line.decode().split()
            else:
                held_out.append(line.decode().split())
    everything.unlink()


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
