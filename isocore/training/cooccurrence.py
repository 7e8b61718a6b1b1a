"""The table of how often each word occurs near each other word."""

from typing import TYPE_CHECKING

import numpy as np

from isocore.core.errors import InputError
from isocore.core.progress import Progress
from isocore.training.corpus import Corpus

if TYPE_CHECKING:
    from scipy.sparse import coo_array

_CHUNK_PAIRS = 4_000_000


def count_cooccurrences(corpus: Corpus, window: int, progress: Progress, *, harmonic: bool = False) -> "coo_array":
    """Return the symmetric table. With ``harmonic``, words ``d`` apart count ``1/d``, as in GloVe.

    Rare words are removed before the window is laid, and it does not reach across sentences.
    """
    from scipy import sparse

    shape = len(corpus.words), len(corpus.words)
    table, read = sparse.csr_array(shape, dtype=np.float64), 0
    for sentences in corpus.chunks(_CHUNK_PAIRS // window):
        rows, sentence = corpus.encode(sentences)
        starts = [np.flatnonzero(sentence[distance:] == sentence[:-distance]) for distance in range(1, window + 1)]
        distances = np.repeat(np.arange(1, window + 1), [len(start) for start in starts])
        places = np.concatenate(starts)
        weights = 1 / distances if harmonic else np.ones(len(places))
        table += sparse.csr_array((weights, (rows[places], rows[places + distances])), shape)
        read += sum(map(len, sentences))
        progress(read / corpus.tokens, "Counting co-occurrences")
    if not table.nnz:
        raise InputError("No two words share a sentence, so there is nothing to learn. Put a sentence on each line.")
    return (table + table.T).tocoo()
