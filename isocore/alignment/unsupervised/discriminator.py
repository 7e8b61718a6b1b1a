"""MUSE's discriminator: a small network that tells mapped source vectors from target vectors."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from isocore.core.arrays import Matrix, Values

FOOLED_LOSS = float(np.log(2))
"""The loss of a discriminator that can only guess."""

_LEAK = 0.2


def least_loss(smoothing: float) -> float:
    """Return the loss of a perfect discriminator: the entropy of the smoothed labels.

    >>> round(least_loss(0.1), 3)
    0.325
    """
    return float(-sum(share * np.log(share) for share in (smoothing, 1 - smoothing) if share))


@dataclass(frozen=True, eq=False)
class Predictions:
    """The network's answers for a batch, with what the backward pass needs."""

    inputs: list[Matrix]
    """Each layer's input, a column for each word."""
    logits: Values

    def loss(self, labels: Values) -> float:
        """Return the mean binary cross-entropy."""
        return float(np.mean(np.logaddexp(0, self.logits) - labels * self.logits))

    def accuracy(self, labels: Values) -> float:
        return float(np.mean((self.logits > 0) == (labels > 0.5)))

    def loss_gradient(self, labels: Values) -> Matrix:
        return (((1 + np.tanh(self.logits / 2)) / 2 - labels) / len(labels))[None, :]


class Discriminator:
    """Two hidden layers with leaky ReLU, and one logit: above 0 means "a mapped source word"."""

    def __init__(self, dimension: int, hidden: int, random: np.random.Generator, dtype: type = np.float32) -> None:
        # BLAS can add a product to the weights in place, which NumPy cannot; at 2,048 units that halves the time.
        # It wants matrices in column order, so a batch is held with a column for each word.
        from scipy.linalg import get_blas_funcs

        def uniform(inputs: int, *shape: int) -> Matrix:  # as PyTorch starts a linear layer
            return np.asfortranarray(random.uniform(-1, 1, shape) / np.sqrt(inputs), dtype=dtype)

        sizes = list(pairwise((dimension, hidden, hidden, 1)))
        self.weights = [uniform(inputs, outputs, inputs) for inputs, outputs in sizes]
        self.biases = [uniform(inputs, outputs, 1) for inputs, outputs in sizes]
        self.multiply = get_blas_funcs("gemm", dtype=dtype)

    def judge(self, rows: Matrix) -> Predictions:
        inputs = [rows.T]
        for weights, bias in zip(self.weights[:-1], self.biases, strict=False):
            sums = self.multiply(1, weights, inputs[-1])
            sums += bias
            inputs.append(np.maximum(sums, _LEAK * sums, out=sums))
        return Predictions(inputs, (self.multiply(1, self.weights[-1], inputs[-1]) + self.biases[-1])[0])

    def learn(self, predictions: Predictions, labels: Values, rate: float) -> None:
        """Take one step down the gradient of the loss."""
        gradient = predictions.loss_gradient(labels)
        for layer in reversed(range(len(self.weights))):
            inputs = predictions.inputs[layer]
            below = self._through(layer, gradient, inputs) if layer else gradient
            self.multiply(-rate, gradient, inputs, beta=1, c=self.weights[layer], trans_b=True, overwrite_c=True)
            self.biases[layer] -= rate * gradient.sum(axis=1, keepdims=True)
            gradient = below

    def input_gradient(self, predictions: Predictions, labels: Values, count: int) -> Matrix:
        """Return the gradient of the loss in the batch's first ``count`` rows."""
        gradient = predictions.loss_gradient(labels)[:, :count]
        for layer in reversed(range(1, len(self.weights))):
            gradient = self._through(layer, gradient, predictions.inputs[layer][:, :count])
        return self.multiply(1, self.weights[0], gradient, trans_a=True).T

    def _through(self, layer: int, gradient: Matrix, inputs: Matrix) -> Matrix:
        """Carry a gradient back through a layer, and through the leaky ReLU that made its ``inputs``."""
        below = self.multiply(1, self.weights[layer], gradient, trans_a=True)
        below *= np.maximum(np.sign(inputs), _LEAK)
        return below
