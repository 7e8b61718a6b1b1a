"""Unsupervised validation: whether a map found without a dictionary can be trusted.

The true map lies in a wide, deep basin: a handful of its pairs lead a new search back to it, and it
brings the words far closer than a blind search does. A false map is one of many shallow dents.
``python -m benchmarks DATA trust`` calibrates the two thresholds and tests them.
"""

from itertools import islice

import numpy as np

from isocore.alignment.supervised.procrustes import nearest_rotation, procrustes
from isocore.alignment.supervised.self_learning import settle
from isocore.alignment.views import principal
from isocore.core.alignment import Sign, Trust
from isocore.core.arrays import Matrix
from isocore.core.kernel.matching import Matches, match
from isocore.core.normalize import unit

NEEDED = {"agreement": 0.52, "lead": 0.08}
MEANINGS = {
    "agreement": (
        "Restarts agree",
        "New searches are told a few of the map's pairs. The map has this share of the translations that they "
        "end up sure of. A false map is not found twice.",
    ),
    "lead": (
        "Lead over blind searches",
        "By this share those restarts bring the words closer to their translations than searches from random "
        "rotations do. A false map is no better than any other.",
    ),
}

WORDS = 2_000
LEAST_WORDS = 50
"""With fewer, chance alone could pass both tests, so no map is trusted."""

_DIMENSIONS = 64
_RESTARTS = 2
_HINTED_ROUNDS, _BLIND_ROUNDS = 8, 14
_SAME_MAP = 0.5


def assess(source: Matrix, target: Matrix, maps: tuple[Matrix, Matrix], random: np.random.Generator) -> Trust:
    """Weigh the maps that take two preprocessed spaces into one."""
    source, target = source[:WORDS], target[:WORDS]
    if min(len(source), len(target)) < LEAST_WORDS:
        return Trust(())
    own = match(unit(source @ maps[0]), unit(target @ maps[1]))
    left, right = principal(source, _DIMENSIONS, 0.5), principal(target, _DIMENSIONS, 0.5)
    shape, surest = (left.shape[1], right.shape[1]), own.mutual()

    def hinted() -> Matches:
        hints = surest[random.permutation(len(surest))[: max(shape)]]
        return settle(left, right, procrustes(left, right, hints), _HINTED_ROUNDS, random)

    def blind() -> Matches:
        start = nearest_rotation(random.standard_normal(shape, dtype=np.float32))
        return settle(left, right, start, _BLIND_ROUNDS, random)

    def confirmed(restart: Matches) -> float:
        """Fit the restart's dictionary in all dimensions, and count how many of its surest pairs the map has too."""
        sure = match(unit(source @ procrustes(source, target, restart.union())), unit(target)).mutual()
        return float(np.mean(own.forward[sure.source] == sure.target)) if sure else 0.0

    restarts = [hinted() for _ in range(_RESTARTS)]
    best = max(restarts, key=lambda matches: matches.closeness)
    # A blind search that happens on the same map is no rival. If all do, every start leads there: nothing is shown.
    tried = (blind() for _ in range(4 * _RESTARTS))
    others = (matches for matches in tried if np.mean(matches.forward == best.forward) < _SAME_MAP)
    rival = max((matches.closeness for matches in islice(others, _RESTARTS)), default=1.0)
    values = {
        "agreement": float(np.mean([confirmed(restart) for restart in restarts])),
        "lead": (best.closeness - rival) / (1 - rival) if rival < 1 - 1e-4 else 0.0,
    }
    return Trust(tuple(Sign(name, value, NEEDED[name]) for name, value in values.items()))


def describe(trust: Trust) -> str:
    if not trust.evidence:
        return f"Not trusted: with fewer than {LEAST_WORDS} words, a map cannot be told from chance."
    facts = (f"{MEANINGS[item.name][0]}: {item.value:z.2f}, of {item.needed:.2f} needed." for item in trust.evidence)
    return " ".join(["Trusted." if trust.trusted else "Not trusted.", *facts])
