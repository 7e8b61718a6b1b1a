"""Samples of a corpus. None of this holds more than a pile or a document in memory."""

import random
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile

_PILE_BYTES = 2**22
_MOST_PILES = 200  # macOS lets a process open 256 files


def shuffled(path: Path, seed: int) -> Iterator[bytes]:
    """Yield the lines in a random order, by dealing them onto piles on disk and shuffling each pile."""
    dealer = random.Random(seed)
    count = min(path.stat().st_size // _PILE_BYTES + 1, _MOST_PILES)
    with ExitStack() as stack:
        piles = [stack.enter_context(TemporaryFile(dir=path.parent)) for _ in range(count)]
        for line in stack.enter_context(path.open("rb")):
            dealer.choice(piles).write(line)
        for pile in piles:
            pile.seek(0)
            lines = pile.readlines()
            dealer.shuffle(lines)
            yield from lines


def first_tokens(sentences: Iterable[list[str]], count: int) -> Iterator[list[str]]:
    """Yield exactly the first ``count`` tokens. Of one shuffled order, each sample lies inside every larger one."""
    for sentence in sentences:
        if count <= 0:
            return
        yield sentence[:count]
        count -= len(sentence)


def within_budgets(
    documents: Iterable[tuple[str, list[list[str]]]], budgets: Mapping[str, int], seed: int
) -> Iterator[list[str]]:
    """Yield random sentences of each document, as many tokens as its budget. It may come in several parts."""
    left = dict(budgets)
    for name, sentences in documents:
        if left.get(name, 0) > 0:
            random.Random(f"{seed} {name}").shuffle(sentences)
            yield from first_tokens(sentences, left[name])
            left[name] -= sum(map(len, sentences))
