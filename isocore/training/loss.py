"""The loss on held-out text, by one definition for every algorithm.

For each held-out word and context word, it is ``-ln σ(s) - Σ ln σ(-sₙ)``: ``s`` is the model's score for
the pair, and ``sₙ`` its scores for ``k`` random contexts. A model that knows nothing has ``(k + 1) ln 2``.
The draws are seeded, so all snapshots of a run meet the same examples.
"""

from dataclasses import dataclass

import numpy as np

from isocore.core.arrays import Matrix, Rows, Values
from isocore.training.corpus import Corpus

COUNT_MODEL_NEGATIVES = 5
"""GloVe and PPMI-SVD draw no random contexts. Their score is their estimate of PMI, less ``ln k``."""

_MOST_EXAMPLES = 20_000


@dataclass(frozen=True, eq=False)
class HeldOutText:
    contexts: Rows
    """For each example, the input words: one for skip-gram, the window for CBOW, padded with -1."""
    outputs: Rows
    """For each example, the true output word and then the random ones."""

    @property
    def untrained_loss(self) -> float:
        return self.outputs.shape[1] * float(np.log(2))

    def loss(self, inputs: Matrix, outputs: Matrix, weights: Values | None = None) -> float | None:
        """Return the mean of ``-ln σ(s) - Σ ln σ(-sₙ)`` over the held-out examples.

        ``weights`` are the words' shares in a window's mean: fastText counts each of their n-grams.
        """
        if not len(self.outputs):
            return None
        shares = (self.contexts >= 0) * (1.0 if weights is None else weights[self.contexts])
        shares /= shares.sum(axis=1, keepdims=True)
        hidden = sum(inputs[rows] * share[:, None] for rows, share in zip(self.contexts.T, shares.T, strict=True))
        scores = np.stack([np.einsum("ij,ij->i", hidden, outputs[rows]) for rows in self.outputs.T])
        scores[0] *= -1
        return float(np.logaddexp(0, scores).sum(axis=0).mean())


def keep_chances(counts: Rows, threshold: float) -> Values:
    """Return word2vec's chance that a token of each word survives subsampling."""
    ratio = threshold * counts.sum() / counts
    return np.minimum(np.sqrt(ratio) + ratio, 1) if threshold else np.ones(len(counts))


def noise_distribution(counts: Rows, exponent: float) -> Values:
    weights = counts.astype(np.float64) ** exponent
    return weights / weights.sum()


def held_out_examples(
    corpus: Corpus, *, window: int, negatives: int, exponent: float, subsample: float = 0, cbow: bool = False
) -> HeldOutText:
    random = np.random.default_rng(0)
    rows, sentence = corpus.encode(corpus.held_out)
    kept = random.random(len(rows)) < keep_chances(corpus.counts, subsample)[rows]
    rows, sentence = rows[kept], sentence[kept]
    centres = random.permutation(len(rows))[:_MOST_EXAMPLES]
    places = centres[:, None] + np.r_[-window:0, 1 : window + 1]
    inside = (places >= 0) & (places < len(rows))
    places *= inside
    contexts = np.where(inside & (sentence[places] == sentence[centres, None]), rows[places], -1)
    if cbow:
        chosen = np.flatnonzero(contexts.max(axis=1) >= 0)
        contexts = contexts[chosen]
    else:
        chosen, column = (index[:_MOST_EXAMPLES] for index in np.nonzero(contexts >= 0))
        contexts = contexts[chosen, column][:, None]
    noise = random.choice(len(corpus.words), (len(chosen), negatives), p=noise_distribution(corpus.counts, exponent))
    return HeldOutText(contexts, np.column_stack([rows[centres[chosen]], noise]))
