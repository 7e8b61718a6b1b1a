"""Estimating the size of a study's corpora and spaces from their first bytes."""

from functools import cache

from isocore.io.corpora import read_corpus
from isocore.io.files import File
from isocore.studies.engine.costs import Shape
from isocore.text.tokens import TokenizerName, tokenizer
from isocore.workspace.items import Item

SAMPLED_TOKENS = 400_000
"""A smaller corpus is counted, and a larger one estimated."""
_USUAL_DIMENSION = 300
_BYTES_PER_NUMBER = 4


@cache
def tokens_in(corpus: File, encoding: str, name: TokenizerName) -> int:
    split, tokens = tokenizer(name), 0
    reached = [(0, 0.0)]  # the tokens and the share of the corpus, each time that more of it has been read

    def note(share: float, _: str) -> None:
        if share > reached[-1][1]:
            reached.append((tokens, share))

    for passage in read_corpus(corpus.path, encoding=encoding, progress=note):
        if reached[-1][0] > SAMPLED_TOKENS and len(reached) > 2:
            # The file is read ahead of its use, by about what the first report shows.
            return int((reached[-1][0] - reached[1][0]) / (reached[-1][1] - reached[1][1]))
        tokens += sum(map(len, split(passage.text)))
    return tokens


def shape_of(space: File | Item | None, max_words: int) -> Shape:
    if isinstance(space, Item):
        return Shape(min(space.details["words"], max_words), space.details["dimension"])
    words = space.path.stat().st_size // (_BYTES_PER_NUMBER * _USUAL_DIMENSION) + 1 if space else max_words
    return Shape(min(words, max_words), _USUAL_DIMENSION)
