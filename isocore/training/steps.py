"""The compiled inner loops of GloVe, Hyperwords-SGNS and fastText. Importing this module loads numba."""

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


@njit(cache=True, nogil=True, fastmath=_FAST, error_model="numpy")
def subword_steps(
    weights: tuple[Matrix, Matrix, Matrix],
    ngrams: tuple[Rows, Rows],
    words: Rows,
    windows: tuple[Rows, Rows],
    noise: Rows,
    cbow: bool,
    rate: float,
) -> None:
    """Take fastText's steps on each word's window. ``noise`` has a row of random words for each prediction.

    ``weights`` are the words' own rows, the n-grams' and the outputs. ``ngrams`` are all words' buckets, and where each
    word's start. fastText adds a step to every input row, which moves their mean by that step. So the mean is kept
    here, and the rows get the sum of a window's steps at its end.
    """
    (own, shared, outputs), (buckets, starts), drawn = weights, ngrams, 0
    width = own.shape[1]
    hidden, step, total = np.zeros(width, np.float32), np.zeros(width, np.float32), np.zeros(width, np.float32)
    for centre in range(len(words)):
        hidden[:], total[:], count = 0, 0, 0
        for place in range(windows[0][centre], windows[1][centre]):
            if (place == centre) != cbow:
                word = words[place]
                _add(hidden, own[word], 1)
                for entry in range(starts[word], starts[word + 1]):
                    _add(hidden, shared[buckets[entry]], 1)
                count += 1 + starts[word + 1] - starts[word]
        if not count:
            continue
        hidden /= np.float32(count)
        for place in range(windows[0][centre], windows[1][centre]):
            if (place == centre) == cbow:
                step[:] = 0
                _predict(hidden, outputs[words[place]], 1, rate, step)
                for other in range(noise.shape[1]):
                    if noise[drawn, other] != words[place]:
                        _predict(hidden, outputs[noise[drawn, other]], 0, rate, step)
                _add(hidden, step, 1)
                _add(total, step, 1)
                drawn += 1
        for place in range(windows[0][centre], windows[1][centre]):
            if (place == centre) != cbow:
                word = words[place]
                _add(own[word], total, 1)
                for entry in range(starts[word], starts[word + 1]):
                    _add(shared[buckets[entry]], total, 1)


@njit(inline="always")
def _predict(hidden: Values, output: Values, truth: int, rate: float, step: Values) -> None:
    score = np.float32(0)
    for k in range(len(hidden)):
        score += hidden[k] * output[k]
    slope = np.float32(rate) * (np.float32(truth) - np.float32(1) / (np.float32(1) + np.exp(-score)))
    _add(step, output, slope)
    _add(output, hidden, slope)


@njit(inline="always")
def _add(total: Values, row: Values, times: float) -> None:
    for k in range(len(total)):
        total[k] += np.float32(times) * row[k]
