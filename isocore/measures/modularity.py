"""Language modularity (Fujinuma et al., 2019): do aligned words still keep to their own language?"""

import numpy as np

from isocore.core.arrays import Matrix
from isocore.core.kernel.similarity import nearest_within
from isocore.core.lexicon import Pairs
from isocore.core.normalize import unit
from isocore.measures.measure import Measure, MeasureSettings, Numbers, PreparedPair, Score

_WORDS = 2_500
_NEIGHBOURS = 3


def language_modularity(source: Matrix, target: Matrix, k: int = _NEIGHBOURS) -> float | None:
    """Return ``Σ (e_l - a_l²) / (1 - Σ a_l²)`` over the two languages of an aligned pair.

    In the joint k-NN graph, weighted by non-negative cosines and made symmetric, ``e_l`` is the share
    of weight inside language ``l`` and ``a_l`` the share that ends in it.
    """
    found = nearest_within(unit(np.vstack([source, target])), k)
    language = (np.arange(len(found.rows)) >= len(source)).astype(int)
    mixing = np.zeros((2, 2))
    np.add.at(mixing, (language[:, None], language[found.rows]), np.maximum(found.scores, 0))
    mixing += mixing.T
    if not mixing.sum(axis=1).all():
        return None
    mixing /= mixing.sum()
    chance = np.sum(mixing.sum(axis=1) ** 2)
    return float((np.trace(mixing) - chance) / (1 - chance))


def _compute(prepared: PreparedPair, settings: MeasureSettings) -> Numbers:
    source, target = prepared.heads(_WORDS)
    seeds, rows = prepared.seeds, np.unique(prepared.seeds.target)
    dealt = Pairs(seeds.source, np.random.default_rng(0).permutation(rows)[np.searchsorted(rows, seeds.target)])
    value, chance = (
        language_modularity(*prepared.rotated(fitted_on, source.rows, target.rows)) for fitted_on in (seeds, dealt)
    )
    return Numbers({"modularity": value, "modularity_chance": chance})


MODULARITY = Measure(
    compute=_compute,
    scores={
        "modularity": Score(
            "Modularity",
            "lower",
            "After the best rotation, how far words keep to neighbours of their own language. "
            "1: the languages stay apart; 0 or less: they mix freely.",
        )
    },
    needs_pairs=True,
)
