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
    weights: tuple[Matrix, ...],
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
    (word_rows, shared, outputs), (buckets, starts), drawn = weights, ngrams, 0
    work = np.zeros((3, word_rows.shape[1]), np.float32)
    hidden, step, total = 0, 1, 2
    rows, slopes = np.zeros(1 + noise.shape[1], np.intp), np.zeros(1 + noise.shape[1], np.float32)
    for centre in range(len(words)):
        work[:], count = 0, 0
        for place in range(windows[0][centre], windows[1][centre]):
            if (place == centre) != cbow:
                word = words[place]
                _add(work, hidden, word_rows, word, 1)
                for entry in range(starts[word], starts[word + 1]):
                    _add(work, hidden, shared, buckets[entry], 1)
                count += 1 + starts[word + 1] - starts[word]
        if not count:
            continue
        for k in range(work.shape[1]):
            work[hidden, k] /= np.float32(count)
        for place in range(windows[0][centre], windows[1][centre]):
            if (place == centre) == cbow:
                # All scores come before any step, so that the processor can work on them side by side.
                for other in range(len(slopes)):
                    rows[other], score = noise[drawn, other - 1] if other else words[place], np.float32(0)
                    for k in range(work.shape[1]):
                        score += work[hidden, k] * outputs[rows[other], k]
                    slopes[other] = score
                for other in range(len(slopes)):
                    slopes[other] = rate * ((other == 0) - 1 / (1 + np.exp(-slopes[other])))
                for other in range(len(slopes)):
                    if other == 0 or rows[other] != rows[0]:
                        _add(work, step, outputs, rows[other], slopes[other])
                        _add(outputs, rows[other], work, hidden, slopes[other])
                _add(work, hidden, work, step, 1)
                _add(work, total, work, step, 1)
                work[step], drawn = 0, drawn + 1
        for place in range(windows[0][centre], windows[1][centre]):
            if (place == centre) != cbow:
                word = words[place]
                _add(word_rows, word, work, total, 1)
                for entry in range(starts[word], starts[word + 1]):
                    _add(shared, buckets[entry], work, total, 1)


@njit(inline="always")
def _add(onto: Matrix, row: int, taken: Matrix, taken_row: int, times: float) -> None:
    """Add a multiple of one row to another. Rows go by number, since numba counts the references of every view."""
    for k in range(onto.shape[1]):
        onto[row, k] += np.float32(times) * taken[taken_row, k]
