"""Which words to ask a speaker next."""

from itertools import islice

import numpy as np

from isocore.core.arrays import Rows, Values
from isocore.core.display.examples import is_coarse
from isocore.core.kernel.similarity import nearest
from isocore.drafting.entries import Entries
from isocore.drafting.languages import Vocabulary

_POOL = 2_000
_NEIGHBOURS = 20
_LEAST_DOUBT = 0.4


def choose_questions(entries: Entries, source: Vocabulary, known: Rows, count: int) -> tuple[str, ...]:
    """Choose among the common headwords that are neither names nor function words, and have no translation yet."""
    settled = {entries.headword(entry.source) for entry in entries.confirmed}
    plain = (word for word in entries.open_proposals if entries.headword(word) == word and word not in settled)
    words = list(islice((word for word in plain if _is_a_word(word) and not entries.headwords.kind(word)), _POOL))
    rows = np.array([source.space.find(word) for word in words], np.intp)
    doubt = np.array([1 - entries.open_proposals[word][0].probability for word in words])
    if source.text:
        doubtful_tokens = doubt * source.counts[rows] * (doubt > _LEAST_DOUBT)
        return tuple(words[place] for place in np.argsort(-doubtful_tokens, kind="stable")[:count])
    return tuple(words[place] for place in by_coverage(source, rows, doubt, known, count))


def by_coverage(source: Vocabulary, pool: Rows, doubt: Values, known: Rows, count: int) -> list[int]:
    """Choose places in a pool, one by one: the word that is nearest to the most doubt which has no seed as near.

    It is the greedy solution of a facility location problem. ``benchmarks/questions.py`` sets it beside simpler ways.
    """
    if not len(pool):
        return []
    vectors = source.directions
    near = nearest(vectors[pool], vectors[pool], _NEIGHBOURS)
    covered = nearest(vectors[pool], vectors[known], 1).scores[:, 0] if len(known) else np.zeros(len(pool))
    chosen: list[int] = []
    for _ in range(min(count, len(pool))):
        gains = (np.maximum(near.scores - covered[near.rows], 0) * doubt[near.rows]).sum(axis=1)
        gains[chosen] = -1
        chosen.append(best := int(gains.argmax()))
        covered[near.rows[best]] = np.maximum(covered[near.rows[best]], near.scores[best])
    return chosen


def _is_a_word(word: str) -> bool:
    """Say whether to ask a speaker for this: it is no number, mark, stray Latin letter or obscenity."""
    return word[:1].isalpha() and (len(word) > 2 or not word.isascii()) and not is_coarse(word)
