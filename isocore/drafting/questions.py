"""Which words to ask a speaker next."""

from itertools import islice

import numpy as np

from isocore.core.arrays import Rows
from isocore.core.kernel.similarity import nearest
from isocore.core.normalize import unit
from isocore.core.space import Space
from isocore.core.spelling import is_coarse
from isocore.drafting.ranker import Shortlist

_POOL = 2_000
_NEIGHBOURS = 20


def by_coverage(source: Space, answered: Rows, shortlist: Shortlist, count: int) -> Rows:
    """Choose, one by one, the frequent word that is nearest to the most doubtful words which have no seed as near.

    It is the greedy solution of a facility location problem. ``benchmarks/questions.py`` sets it beside simpler ways.
    """
    worth_asking = (place for place, row in enumerate(shortlist.queries) if _is_a_word(source.words[row]))
    places = list(islice(worth_asking, _POOL))
    pool, doubt, vectors = shortlist.queries[places], 1 - shortlist.probabilities[places, 0], unit(source.vectors)
    if not places:
        return pool
    near = nearest(vectors[pool], vectors[pool], _NEIGHBOURS)
    covered = nearest(vectors[pool], vectors[answered], 1).scores[:, 0] if len(answered) else np.zeros(len(pool))
    chosen: list[int] = []
    for _ in range(min(count, len(pool))):
        gains = (np.maximum(near.scores - covered[near.rows], 0) * doubt[near.rows]).sum(axis=1)
        gains[chosen] = -1
        chosen.append(best := int(gains.argmax()))
        covered[near.rows[best]] = np.maximum(covered[near.rows[best]], near.scores[best])
    return pool[chosen]


def _is_a_word(word: str) -> bool:
    """A number, a mark or a stray Latin letter or two is not worth a speaker's time."""
    return word[:1].isalpha() and (len(word) > 2 or not word.isascii()) and not is_coarse(word)
