"""Lines of real text that show a word and its candidates in use."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

import regex

from isocore.core.spelling import lower
from isocore.drafting.bitext import best_sides
from isocore.io.corpora import read_corpus
from isocore.io.parallel import read_parallel

_SEARCHED_PASSAGES = 100_000
_CONTEXT = 70


def find_examples(
    word: str, candidates: tuple[str, ...], parallel: tuple[Path, ...] | None, corpus: Path | None, encoding: str
) -> dict[str, tuple[str, ...]]:
    """Return for each candidate a passage with the word beside its translation, or else a line of its own language."""
    found: dict[str, tuple[str, ...]] = {}
    own, patterns = _pattern(word), {candidate: _pattern(candidate) for candidate in candidates}
    choose = partial(_sides_with, own, list(patterns.values()))
    for source, target in _first(read_parallel(parallel, encoding, [], choose) if parallel else ()):
        if lower(word) in lower(source) and (left := _around(own, source)):
            for candidate in patterns.keys() - found.keys():
                found |= {candidate: (left, right)} if (right := _around(patterns[candidate], target)) else {}
    for _, text in _first(read_corpus(corpus, encoding=encoding) if corpus else ()):
        if not (missing := patterns.keys() - found.keys()):
            break
        found |= {candidate: (line,) for candidate in missing if (line := _around(patterns[candidate], text))}
    return found


def _sides_with(
    word: regex.Pattern[str], candidates: list[regex.Pattern[str]], sides: Sequence[Iterator[str]]
) -> tuple[int, int]:
    """In a file of pairs, the source is the side that has the word most often, and the target has most candidates."""
    texts = ["\n".join(islice(side, _SEARCHED_PASSAGES)) for side in sides]
    uses = [len(word.findall(text)) for text in texts]
    present = [sum(bool(candidate.search(text)) for candidate in candidates) for text in texts]
    return best_sides([count / max(*uses, 1) for count in uses], [count / max(*present, 1) for count in present])


def _first(passages: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    return islice(passages, _SEARCHED_PASSAGES)


def _pattern(word: str) -> regex.Pattern[str]:
    return regex.compile(rf"(?<![\p{{L}}\p{{M}}]){regex.escape(word)}(?![\p{{L}}\p{{M}}])", regex.IGNORECASE)


def _around(pattern: regex.Pattern[str], text: str) -> str | None:
    """Return the word with some whole words of its line on each side."""
    if not (match := pattern.search(text)):
        return None
    before, after = text[: match.start()].rpartition("\n")[2], text[match.end() :].partition("\n")[0]
    if len(before) > _CONTEXT:
        before = "… " + before[-_CONTEXT:].partition(" ")[2]
    if len(after) > _CONTEXT:
        after = after[:_CONTEXT].rpartition(" ")[0] + " …"
    return f"{before}{match[0]}{after}".strip()
