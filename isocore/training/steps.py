"""The compiled inner loops of GloVe and Hyperwords-SGNS. Importing this module loads numba."""

import numpy as np
from numba import njit

from isocore.core.arrays import Matrix, Rows, Values

_FAST = {"reassoc", "contract", "arcp", "afn", "nsz"}  # all but the flags that would hide a NaN


@njit(cache=True, nogil=True, fastmath=_FAST, error_model="numpy")
def glove_steps(
    parameters: Matrix, squares: Matrix, cells: Rows, logs: Values, weights: Values, span: tuple[int, int], rate: float
) -> None:
    """Take an AdaGrad step on ``½ f(X) (w·c + b_w + b_c - ln X)²`` for each entry in ``span``, which may wrap.

    A row of ``parameters`` is a word's or a context's vector, then its bias. ``squares`` holds AdaGrad's sums.
    """
    last = parameters.shape[1] - 1
    for position in range(span[0], span[1]):
        entry = position % len(logs)
        word, context = parameters[cells[entry, 0]], parameters[cells[entry, 1]]
        word_squares, context_squares = squares[cells[entry, 0]], squares[cells[entry, 1]]
        error = word[last] + context[last] - logs[entry]
        for k in range(last):
            error += word[k] * context[k]
        slope = np.float32(rate) * weights[entry] * error
        for k in range(last):
            word_step, context_step = slope * context[k], slope * word[k]
            word[k] -= word_step / np.sqrt(word_squares[k])
            context[k] -= context_step / np.sqrt(context_squares[k])
            word_squares[k] += word_step * word_step
            context_squares[k] += context_step * context_step
        word[last] -= slope / np.sqrt(word_squares[last])
        context[last] -= slope / np.sqrt(context_squares[last])
        word_squares[last] += slope * slope
        context_squares[last] += slope * slope


@njit(cache=True, nogil=True, fastmath=_FAST)
def glove_objective(parameters: Matrix, cells: Rows, logs: Values, weights: Values) -> float:
    """Return the mean of ``½ f(X) (w·c + b_w + b_c - ln X)²`` over the entries."""
    last = parameters.shape[1] - 1
    total = 0.0
    for entry in range(len(logs)):
        word, context = parameters[cells[entry, 0]], parameters[cells[entry, 1]]
        error = word[last] + context[last] - logs[entry]
        for k in range(last):
            error += word[k] * context[k]
        total += weights[entry] * error * error / 2
    return total / len(logs)


@njit(cache=True, nogil=True, fastmath=_FAST)
def negative_sampling_steps(inputs: Matrix, outputs: Matrix, words: Rows, contexts: Rows, rate: float) -> None:
    """Pull each word towards its first context, and push it away from the others."""
    change = np.zeros(inputs.shape[1], dtype=np.float32)
    for example in range(len(words)):
        word = inputs[words[example]]
        change[:] = 0
        for place in range(contexts.shape[1]):
            context = outputs[contexts[example, place]]
            score = np.float32(0)
            for k in range(len(word)):
                score += word[k] * context[k]
            slope = np.float32(rate * ((place == 0) - 1 / (1 + np.exp(-score))))
            for k in range(len(word)):
                change[k] += slope * context[k]
                context[k] += slope * word[k]
        for k in range(len(word)):
            word[k] += change[k]
