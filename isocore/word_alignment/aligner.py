"""Two hidden Markov aligners that must agree, on words that are pooled with their other forms.

In each direction a word ``f`` comes from the word ``e`` at place ``a`` with probability ``s(a - a') t(f | e)``, where
``a'`` is the origin of the word before it (Vogel et al., 1996), or from none. A link counts with the product of the two
directions' posteriors (Liang et al., 2006). ``t`` is a weighted mean over ways of pooling words by their first or last
letters. With ``E`` and ``F`` the two words' pools, ``n`` a count of tokens and ``c`` one of links, each way gives

    t(f | e) = c(E, F) / (n(E) + 2) × n(f) / n(F).
"""

from dataclasses import dataclass
from functools import partial, reduce

import numpy as np

from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.kernel.cores import side_by_side
from isocore.core.lexicon import Pairs
from isocore.core.progress import Progress, silent
from isocore.core.spelling import fold
from isocore.word_alignment.bitext import Bitext, TextSide

_POOLINGS = {None: 2.0, 5: 1.0, 4: 1.0, -5: 1.0, -4: 0.5}
"""Each way of pooling, with its weight: not at all, by so many first letters, or if negative, by so many last ones."""
_ROUNDS, _ROUNDS_BY_DIAGONAL = 7, 3
_UNLINKED = 0.125
_SMOOTHING, _FLOOR = 2, 1e-7
_LONGEST_PASSAGE = 120
_MOST_CELLS = 5 * 10**7
_SHARES = 2
_LEAST_KEPT = 0.02
_SURE_LINKS, _SURE_SHARE = 2, 0.15


@dataclass(frozen=True, eq=False)
class WordLinks:
    """The pairs of words that are linked at all, in the order of their source words. Words go by their numbers."""

    pairs: Pairs
    agreed: Values
    """The expected number of links on which both directions agree."""
    forward: Values
    """That of the links in which the target word comes from the source word."""
    backward: Values
    together: Values
    """How often a token of each stands in one passage."""
    passages: Rows
    """A short passage in which the two are clearly linked."""
    surest: Pairs
    """One-to-one pairs whose links are a good share of both words' tokens, the surest first."""
    notes: tuple[str, ...]


def link_words(bitext: Bitext, progress: Progress = silent) -> WordLinks:
    """Align a parallel text by expectation-maximisation. The first rounds know only that links keep to the diagonal."""
    from isocore.word_alignment import loops

    sides, (passage_of, starts) = (bitext.source, bitext.target), _pieces(bitext)
    cell_starts = np.r_[0, np.cumsum(np.diff(starts[0]) * np.diff(starts[1]))]
    tokens = [side.tokens[: piece_starts[-1]] for side, piece_starts in zip(sides, starts, strict=True)]
    by_word, piece_of = np.argsort(tokens[0], kind="stable"), np.repeat(np.arange(len(passage_of)), np.diff(starts[0]))
    cells, sources, targets = loops.number_cells(tokens[0], tokens[1], starts, cell_starts, by_word, piece_of)
    counts: list[Rows] = [np.bincount(used, minlength=len(s.words)) for used, s in zip(tokens, sides, strict=True)]
    table = _TranslationTable(sides, counts, Pairs(sources, targets))
    unlinked = tuple((_UNLINKED * n / n.sum()).astype(np.float32)[used] for n, used in zip(counts, tokens, strict=True))

    together = np.bincount(cells).astype(np.float32)
    links = together**2 / (counts[0][sources] + counts[1][targets])
    links *= np.minimum(counts[0] / np.maximum(np.bincount(sources, links, len(counts[0])), _FLOOR), 1)[sources]
    jumps = np.ones((2, 2 * loops.FAR + 1), np.float32)
    for done in range(_ROUNDS):
        progress(done / _ROUNDS, "Linking the words")
        model = cells, cell_starts, starts, unlinked, table.from_links(links), jumps, done >= _ROUNDS_BY_DIAGONAL
        shares = np.array_split(np.arange(len(passage_of)), _SHARES)
        totals, clearest, jump_counts = zip(
            *side_by_side([partial(loops.expect, share, *model) for share in shares]), strict=True
        )
        links, jumps = reduce(np.add, (total[:, 0] for total in totals)), reduce(np.add, jump_counts) + 1

    agreed, forward, backward, _ = reduce(np.add, totals).T
    kept = np.flatnonzero(forward + backward >= _LEAST_KEPT)
    best = np.argmax([total[kept, 3] for total in totals], axis=0)
    passages = passage_of[np.choose(best, [found[kept] for found in clearest])]
    note = f"Only the first {passage_of[-1] + 1:,} parallel passages were aligned, to bound the memory."
    notes = (note,) if passage_of[-1] + 1 < len(bitext.source.passages) else ()
    pairs, agreed = Pairs(sources[kept], targets[kept]), agreed[kept]
    surest = _surest(pairs, agreed, counts[0][pairs.source] + counts[1][pairs.target])
    return WordLinks(pairs, agreed, forward[kept], backward[kept], together[kept], passages, surest, notes)


def _surest(pairs: Pairs, links: Values, tokens: Rows) -> Pairs:
    shares = 2 * links / (tokens + 1)
    sure = np.flatnonzero((links >= _SURE_LINKS) & (shares >= _SURE_SHARE))
    return pairs[sure[np.argsort(-shares[sure], kind="stable")]].one_to_one()


def _pieces(bitext: Bitext) -> tuple[Rows, tuple[Rows, Rows]]:
    """Cut long passages into equal parts, as time grows with the cube of the length, and keep what memory allows.

    Return each piece's passage, and where the pieces start among each side's tokens.
    """
    lengths = np.diff(bitext.source.starts), np.diff(bitext.target.starts)
    parts = np.maximum(*lengths) // _LONGEST_PASSAGE + 1
    passage_of = np.repeat(np.arange(len(parts)), parts)
    part = np.arange(len(passage_of)) - np.repeat(np.cumsum(parts) - parts, parts)
    source, target = (
        np.r_[side.starts[passage_of] + length[passage_of] * part // parts[passage_of], side.starts[-1]]
        for side, length in zip((bitext.source, bitext.target), lengths, strict=True)
    )
    kept = int(np.searchsorted(np.cumsum(np.diff(source) * np.diff(target)), _MOST_CELLS))
    return passage_of[:kept], (source[: kept + 1], target[: kept + 1])


class _TranslationTable:
    """``t(target | source)`` and ``t(source | target)`` of each pair, as the module's formula has them."""

    def __init__(self, sides: tuple[TextSide, TextSide], counts: list[Rows], pairs: Pairs) -> None:
        from isocore.word_alignment import loops

        self._pairs, self._poolings = pairs, []
        pair_starts = np.searchsorted(pairs.source, np.arange(len(counts[0]) + 1))
        spellings = [list(map(fold, side.words)) for side in sides]
        for letters, weight in _POOLINGS.items():
            pools = [pools_of(words, letters) for words in spellings]
            sizes = [np.bincount(pool, count)[pool] for pool, count in zip(pools, counts, strict=True)]
            given = [weight / sum(_POOLINGS.values()) / (size + _SMOOTHING) for size in sizes]
            emitted = [count / np.maximum(size, 1) for count, size in zip(counts, sizes, strict=True)]
            factors = np.c_[given[0], emitted[0]].astype(np.float32), np.c_[emitted[1], given[1]].astype(np.float32)
            self._poolings.append(
                (loops.number_pools(pair_starts, pairs.target, pools[0], pools[1], np.argsort(pools[0])), factors)
            )

    def from_links(self, links: Values) -> Matrix:
        from isocore.word_alignment import loops

        table, links = np.full((len(links), 2), _FLOOR, np.float32), links.astype(np.float32)
        for pools, factors in self._poolings:
            loops.add_pooled(table, links, pools, self._pairs.source, self._pairs.target, *factors)
        return table


def pools_of(words: list[str], letters: int | None) -> Rows:
    """Number words by their first ``letters``, or by their last ones if that is negative.

    >>> pools_of(["walked", "walks", "talked"], 4), pools_of(["walked", "walks", "talked"], -4)
    (array([0, 0, 1]), array([0, 1, 0]))
    """
    cut = slice(letters, None) if letters and letters < 0 else slice(letters)
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(word[cut], len(numbers)) for word in words])
