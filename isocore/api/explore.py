"""``isocore.project`` and ``isocore.neighbourhoods``, and a map's answer for each test word."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

import numpy as np

from isocore.core.arguments import public
from isocore.core.errors import InputError
from isocore.core.kernel.similarity import nearest
from isocore.core.lexicon import Pairs
from isocore.core.settings import choose
from isocore.evaluation.bli.result import AlignResult
from isocore.measures.measure import LEAST_WORDS
from isocore.measures.neighbourhood import Neighbourhoods, neighbourhood, shared_neighbours
from isocore.measures.projection import PROJECTIONS, Projection, stack

_FUNCTION_WORDS = 100


@dataclass(frozen=True)
class Answer:
    """How the map did on one test word."""

    word: str
    frequency_rank: int
    translations: tuple[str, ...]
    first: str
    rank: int


@public
def project(result: AlignResult, *, technique: str = "PCA", pairs: int = 200, seed: int = 0) -> Projection:
    """Place test words and their best translations in two dimensions, before and after the map.

    Without a test, the seeds are placed instead.

    Args:
        result: The result of ``isocore.align``.
        technique: "PCA" keeps large distances. "UMAP" keeps neighbours, and is slow.
        pairs: How many pairs are placed, at most.
        seed: Seeds everything random.

    Returns:
        A ``Projection``, which ``isocore.plots.before_and_after`` draws.

    Example:
        >>> import isocore
        >>> result = isocore.align("demo/en", "demo/es", lexicon="demo/en-es", max_words=2000)
        >>> isocore.project(result, pairs=50).after.shape
        (100, 2)
    """
    place = choose(PROJECTIONS, technique, "projection")
    best = result.ranking.best() if result.ranking else None
    known = (Pairs(best.source, best.target) if best else result.protocol.seeds).one_to_one()
    if len(known) < LEAST_WORDS:
        raise InputError(f"A picture needs at least {LEAST_WORDS} translation pairs, and there are {len(known)}.")
    chosen = known[np.sort(np.random.default_rng(seed).permutation(len(known))[:pairs])]
    source, target, alignment = result.source, result.target, result.alignment
    left, right = source.vectors[chosen.source], target.vectors[chosen.target]
    return Projection(
        technique,
        (source.name, target.name),
        tuple(source.words[row] for row in chosen.source),
        tuple(target.words[row] for row in chosen.target),
        place(stack(alignment.source.preprocessing.apply(left), alignment.target.preprocessing.apply(right)), seed),
        place(stack(alignment.map_source(left), alignment.map_target(right)), seed),
    )


@public
def neighbourhoods(
    result: AlignResult, word: str, *, side: Literal["source", "target"] = "source", neighbours: int = 10
) -> Neighbourhoods:
    """Find a word's nearest neighbours and its translation's, and which of them translate each other.

    Translations come from the lexicon where it has one, and else from the map.

    Args:
        result: The result of ``isocore.align``.
        word: The word in the centre.
        side: Which space that word is from.
        neighbours: How many on each side.

    Returns:
        A ``Neighbourhoods``, which ``isocore.plots.neighbourhood_graphs`` draws.

    Example:
        >>> import isocore
        >>> result = isocore.align("demo/en", "demo/es", lexicon="demo/en-es", max_words=2000)
        >>> isocore.neighbourhoods(result, "water").target.centre
        'agua'
    """
    row = choose({"source": result.source, "target": result.target}, side, "side").row_of(word)
    known, translator = known_pairs(result), result.translator
    if side == "source":
        rows = row, _partner(row, known, translator.source, translator.target)
    else:
        rows = _partner(row, Pairs(known.target, known.source), translator.target, translator.source), row
    normalize = result.settings["normalize"]
    left = neighbourhood(result.source, rows[0], neighbours, normalize)
    right = neighbourhood(result.target, rows[1], neighbours, normalize)
    mapped = translator.candidates(np.array(left.rows), 1).rows[:, 0]
    authorities = {
        "the lexicon": set(zip(known.source.tolist(), known.target.tolist(), strict=True)),
        "the map": set(zip(left.rows, mapped.tolist(), strict=True)),
    }
    shared = shared_neighbours(left, right, authorities)
    return Neighbourhoods(result.source.name, result.target.name, left, right, shared)


def answers(result: AlignResult) -> list[Answer]:
    """Return every test word with its first candidate, the most frequent word first."""
    if not result.ranking:
        return []
    source, target, best = result.source.words, result.target.words, result.ranking.best()
    translations = defaultdict(list)
    for left, right in zip(result.ranking.source, result.ranking.target, strict=True):
        translations[left].append(target[right])
    return [
        Answer(source[row], int(row) + 1, tuple(translations[row]), target[first], int(rank))
        for row, first, rank in zip(best.source, best.first, best.rank, strict=True)
    ]


def known_pairs(result: AlignResult) -> Pairs:
    return sum((fold.test for fold in result.protocol.folds), result.protocol.seeds)


def example_word(result: AlignResult) -> str:
    """Return a source word to open on: a familiar one if it is English, else a frequent word that means something."""
    for word in ("king", "water"):
        if result.source.find(word) is not None:
            return word
    rows = np.unique(known_pairs(result).source)
    return result.source.words[rows[min(_FUNCTION_WORDS, len(rows) // 2)] if len(rows) else 0]


def _partner(row: int, known: Pairs, own: np.ndarray, other: np.ndarray) -> int:
    """Return the known translation that the map puts nearest, or without any, the nearest word."""
    listed = known.target[known.source == row]
    found = int(nearest(own[[row]], other[listed] if len(listed) else other, 1).rows[0, 0])
    return int(listed[found]) if len(listed) else found
