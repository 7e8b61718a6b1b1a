"""Passages of real text that show a word and its candidates in use."""

from dataclasses import dataclass, field
from itertools import chain, islice, product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex

from isocore.core.lexicon import Pairs
from isocore.core.lexicon.glosses import bare_item, listed
from isocore.core.spelling import fold
from isocore.drafting.languages import Languages
from isocore.io.corpora import read_corpus
from isocore.text.tokens import tokenizer

_SEARCHED_LINES = 100_000
_CONTEXT = 130
_LEAST_LINKS = 0.1
_APOSTROPHES = "['’‘ʼʻꞌ´]"


class Marked(NamedTuple):
    """A line of text, cut around one word. ``word`` is empty if it could not be found there."""

    before: str
    word: str
    after: str

    @property
    def line(self) -> str:
        return "".join(self)


@dataclass(frozen=True, eq=False)
class Examples:
    """For pairs of words, a passage of the parallel text in which they are linked."""

    passages: tuple[tuple[str, str], ...] = ()
    places: dict[str, int] = field(default_factory=dict)
    """Among the passages, by the two words, folded, with a tab between them."""

    @classmethod
    def of(cls, languages: Languages, pairs: Pairs) -> "Examples":
        links, source, target = languages.links, languages.source, languages.target
        pairs = pairs[(pairs.source < source.size) & (pairs.target < target.size)]
        if not (links and source.text and target.text and pairs):
            return cls()
        table = languages.table((links.passages + 1) * (links.agreed >= _LEAST_LINKS), summed=False)
        numbers = table[pairs.source, pairs.target] - 1
        pairs, numbers = pairs[numbers >= 0], numbers[numbers >= 0]
        used, places = np.unique(numbers, return_inverse=True)
        words = source.words, target.words
        keys = (f"{words[0][left]}\t{words[1][right]}" for left, right in zip(pairs.source, pairs.target, strict=True))
        passages = tuple((source.text.passages[number], target.text.passages[number]) for number in used)
        return cls(passages, dict(zip(map(fold, keys), places.tolist(), strict=True)))

    def find(self, source: str, target: str) -> tuple[Marked, Marked] | None:
        """Return a passage for two words as the user has typed them: with any apostrophe or capital, or as glosses."""
        readings = ([typed, *map(bare_item, listed(typed))] for typed in (source, target))
        for left, right in product(*readings):
            if (place := self.places.get(fold(f"{left}\t{right}"))) is not None:
                return marked(left, self.passages[place][0]), marked(right, self.passages[place][1])
        return None


def lines_by_word(corpus: Path, encoding: str) -> dict[str, str]:
    """Return for each word of a corpus's opening, folded, the first line that has it."""
    split, found = tokenizer("words"), dict[str, str]()
    lines = (line for passage in read_corpus(corpus, encoding=encoding) for line in passage.text.splitlines())
    for line in islice(lines, _SEARCHED_LINES):
        for word in {fold(word) for word in chain(*split(line))} - found.keys():
            found[word] = line if len(line) < 2 * _CONTEXT else marked(word, line).line
    return found


def marked(word: str, text: str) -> Marked:
    """Find a word in a text, and keep some whole words of its line on each side.

    >>> marked("ka'", "Ka’ma, Ka’ yin.")
    Marked(before='Ka’ma, ', word='Ka’', after=' yin.')
    """
    spelled = regex.sub(_APOSTROPHES, _APOSTROPHES, regex.escape(word)).replace("i", "[iİ]")
    alone = rf"(?<![\p{{L}}\p{{M}}]){spelled}(?![\p{{L}}\p{{M}}])"
    match = regex.search(alone, text, regex.IGNORECASE) or regex.search(spelled, text, regex.IGNORECASE)
    start, end = match.span() if match else (0, 0)
    before, after = text[:start].rpartition("\n")[2], text[end:].partition("\n")[0]
    if len(before) > _CONTEXT:
        before = "… " + before[-_CONTEXT:].split(" ", 1)[-1]
    if len(after) > _CONTEXT:
        after = after[:_CONTEXT].rsplit(" ", 1)[0] + " …"
    return Marked(before.lstrip(), text[start:end], after.rstrip())
