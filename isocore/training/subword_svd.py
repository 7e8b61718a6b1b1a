"""Vectors from counts: the correspondence analysis of how often each part of a word stands near each context.

``N[p, c]`` counts context ``c`` around the words that have part ``p`` (see ``text/subwords.py``). A context is a
neighbour's first letters, weighted down with its distance, or a common word directly to the left or to the right.
With ``R = √N``, its row sums ``r`` and its column sums ``k``,

    S = diag(r)^-½ R diag(k)^-⅜,    SᵀS = V Λ Vᵀ,    a part's vector is its row of S V Λ^-⅛

and a word's vector is the sum of its parts' (compare Stratos, Collins and Hsu, 2015). ``k`` and ``V`` come from the
commonest parts alone. The directions are in order of ``Λ``, so a narrower space is the first columns of a wider one.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field

from isocore.core.arrays import Matrix, Rows
from isocore.core.errors import InputError
from isocore.core.progress import Progress, part
from isocore.core.space import Space, frozen
from isocore.text.subwords import Subwords, membership, parts_of
from isocore.training.algorithm import Algorithm, Run, Snapshot, TrainSettings
from isocore.training.corpus import Corpus

if TYPE_CHECKING:
    from scipy.sparse import csr_array

WIDTH = 300

_STEM_LETTERS = 5
_ADJACENT = 200
"""So many of the commonest contexts also count apart when directly to the left, and when directly to the right."""
_FITTED_PARTS = 12_000
_BAND_PARTS = 2_000
_CHUNK_CELLS = 8_000_000
_SPARE_DIRECTIONS, _ITERATIONS = 40, 5
_CONTEXT_POWER, _VALUE_POWER = -3 / 8, -1 / 8
_NEGLIGIBLE = 1e-5  # of the largest eigenvalue


class SubwordSvdSettings(TrainSettings):
    dim: int = Field(WIDTH, ge=2, le=2_048, description="Dimensions of each vector.")
    window: int = Field(10, ge=1, le=100, description="Context words on each side. The nearer ones count more.")
    min_count: int = Field(3, ge=1, description="Rarer words get no vector, but their parts are counted.")
    max_words: int = Field(30_000, ge=2, description="At most so many words get a vector, the commonest.")
    contexts: int = Field(2_000, ge=_ADJACENT, le=10_000, description="So many common word starts are contexts.")


def count_contexts(corpus: Corpus, window: int, contexts: int, progress: Progress) -> "csr_array":
    """Return the table of words × contexts. Its rows are the corpus's words, and then its rare ones."""
    from scipy import sparse

    words = [*corpus.words, *corpus.rare]
    starts = Counter[str]()
    for word, count in zip(words, [*corpus.counts.tolist(), *corpus.rare.values()], strict=True):
        starts[word[:_STEM_LETTERS]] += count
    columns = {start: column for column, (start, _) in enumerate(starts.most_common(contexts))}
    context_of = np.array([columns.get(word[:_STEM_LETTERS], -1) for word in words], np.int32)
    rows, read = {word: row for row, word in enumerate(words)}, 0
    table = sparse.csr_array((len(words), 2 * _ADJACENT + len(columns)), dtype=np.float32)
    for sentences in corpus.chunks(_CHUNK_CELLS // (2 * window + 2)):
        tokens = np.fromiter(map(rows.__getitem__, chain.from_iterable(sentences)), np.int32)
        lengths = np.array([len(sentence) for sentence in sentences])
        places = np.arange(len(tokens), dtype=np.int32)
        occurrences = sparse.csr_array((np.ones(len(tokens), np.float32), (tokens, places)), (len(words), len(tokens)))
        table += occurrences @ _windows(context_of[tokens], lengths, window, table.shape[1])
        read += len(tokens)
        progress(read / corpus.tokens, "Counting contexts")
    return table


def _windows(contexts: Rows, lengths: Rows, window: int, width: int) -> "csr_array":
    """Return tokens × contexts: the weight of each context around each token. -1 is no context."""
    from scipy import sparse

    places = np.arange(len(contexts)) + window * np.repeat(np.arange(1, len(lengths) + 1), lengths)
    spaced = np.full(places[-1] + window + 1, -1, np.int32)  # so that no window reaches into another sentence
    spaced[places] = contexts
    around = np.lib.stride_tricks.sliding_window_view(spaced, 2 * window + 1)[places - window]
    beside = around[:, [window - 1, window + 1]]
    around[:, window] = -1
    present = np.hstack([around >= 0, (beside >= 0) & (beside < _ADJACENT)])
    columns = np.hstack([around + 2 * _ADJACENT, beside + np.array([0, _ADJACENT], np.int32)])
    weights = np.r_[1 - (abs(np.arange(-window, window + 1)) - 1) / window, 1, 1].astype(np.float32)
    ends = np.r_[0, np.cumsum(np.count_nonzero(present, axis=1))].astype(np.int32)
    cells = np.broadcast_to(weights, present.shape)[present], columns[present], ends
    return sparse.csr_array(cells, shape=(len(contexts), width))


def _parts(corpus: Corpus, words: tuple[str, ...]) -> tuple[tuple[str, ...], "csr_array"]:
    """Return the parts of ``words``, the commonest first, and parts × the table's rows.

    A part that only one word has would say that word's own row again, and is left out.
    """
    names = list(dict.fromkeys(chain.from_iterable(map(parts_of, words))))
    columns = {name: column for column, name in enumerate(names)}
    members = membership([*corpus.words, *corpus.rare], columns).T.tocsr()
    telling = np.diff(members.indptr) > 1
    telling[[columns[parts_of(word)[0]] for word in words]] = True
    uses = members @ np.array([*corpus.counts.tolist(), *corpus.rare.values()], float)
    order = np.argsort(-uses * telling, kind="stable")[: telling.sum()]
    return tuple(names[column] for column in order), members[order]


def _leading_directions(gram: Matrix, count: int, seed: int) -> Matrix:
    """Return ``V Λ^-⅛`` for the largest eigenvalues of a Gram matrix, by subspace iteration (Halko et al., 2011)."""
    from scipy import linalg  # NumPy's would work in float64

    basis = np.random.default_rng(seed).standard_normal((len(gram), count + _SPARE_DIRECTIONS), dtype=np.float32)
    for _ in range(_ITERATIONS):
        basis = linalg.qr(gram @ basis, mode="economic")[0]
    values, turn = linalg.eigh(basis.T @ (gram @ basis))
    strong = np.flatnonzero(values > _NEGLIGIBLE * values[-1])[::-1][:count]
    return basis @ (turn[:, strong] * values[strong] ** _VALUE_POWER)


def factorise(table: "csr_array", members: "csr_array", dimension: int, seed: int, progress: Progress) -> Matrix:
    """Return the parts' vectors. A tiny table may have fewer directions than ``dimension``."""

    def scaled_roots(start: int) -> tuple[Matrix, Matrix]:
        """Return a band of ``diag(r)^-½ R``, and its share of ``k``."""
        roots = (members[start : start + _BAND_PARTS] @ table).toarray()
        np.sqrt(roots, out=roots)
        column_sums = roots.sum(axis=0)
        roots /= np.sqrt(np.maximum(roots.sum(axis=1, keepdims=True), 1e-9))
        return roots, column_sums

    starts = range(0, members.shape[0], _BAND_PARTS)
    fitted, column_sums = zip(*map(scaled_roots, starts[: _FITTED_PARTS // _BAND_PARTS]), strict=True)
    progress(0.3, "Factorising the table")
    by_column = np.maximum(sum(column_sums), 1e-9) ** _CONTEXT_POWER
    gram = sum(band.T @ band for band in fitted) * by_column * by_column[:, None]
    directions = by_column[:, None] * _leading_directions(gram, max(dimension, WIDTH), seed)
    vectors = np.empty((members.shape[0], min(dimension, directions.shape[1])), np.float32)
    for number, start in enumerate(starts):
        band = fitted[number] if number < len(fitted) else scaled_roots(start)[0]
        vectors[start : start + _BAND_PARTS] = (band @ directions)[:, :dimension]
        progress(0.6 + 0.4 * number / len(starts), "Factorising the table")
    return vectors


def _train(run: Run, settings: SubwordSvdSettings) -> Iterator[Snapshot]:
    corpus, words = run.corpus, run.corpus.words[: settings.max_words]
    table = count_contexts(corpus, settings.window, settings.contexts, part(run.progress, 0, 0.4))
    if not table.nnz:
        raise InputError("No two words share a sentence, so there is nothing to learn. Put a sentence on each line.")
    parts, members = _parts(corpus, words)
    subwords = Subwords(parts, factorise(table, members, settings.dim, run.seed, part(run.progress, 0.4, 1)))
    yield Snapshot(corpus.tokens, Space(words, frozen(subwords.vectors_of(words))), None, subwords=subwords)


SUBWORD_SVD = Algorithm(
    title="Subword SVD",
    summary="Counts the contexts of words and their parts, and factorises that in seconds. The best for a small text.",
    model=SubwordSvdSettings,
    presets={"quick": {"contexts": 1_200}, "small": {}},
    engines={"scipy": _train},
    counts_pairs=True,
    has_loss=False,
)
