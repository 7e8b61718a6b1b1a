"""Unsupervised validation: whether a map found without a dictionary can be trusted.

The true map lies in a wide, deep basin: a handful of its pairs lead independent searches back to it, and it
brings the words far closer than a blind search does. From a false map, searches drift apart.
``python -m benchmarks DATA trust`` shows where good and bad maps lie.
"""

from collections.abc import Callable
from functools import partial
from itertools import chain, islice

import numpy as np

from isocore.alignment.unsupervised.sampled_learning import FREQUENT_WORDS, Sample, SearchView
from isocore.core.alignment import Sign, Trust
from isocore.core.arrays import Matrix
from isocore.core.kernel.cores import side_by_side
from isocore.core.kernel.matching import Matches, match
from isocore.core.normalize import unit

MEANINGS = {
    "agreement": (
        "Restarts agree",
        "Two independent searches are told a few of the map's pairs. The map has this share of the translations that "
        "both end up sure of. A false map is not found twice.",
    ),
    "lead": (
        "Lead over random starts",
        "By this share those restarts bring the words closer to their translations than searches from random "
        "rotations do. A false map is no better than any other.",
    ),
}

LEAST_WORDS = 50
"""With fewer, chance alone could pass both tests, so no map is trusted."""

_AGREEMENT, _LEAD = 0.5, 0.05
_HINTS, _ROUNDS, _ADDED_ROUNDS = 100, 15, 8
_LEAST_SHARED = 0.06  # of the words. Restarts from a false map share up to 0.04, and the map has half of those.
_RIVALS, _BLIND_SEARCHES = 2, 8
_SAME_MAP = 0.5


def assess(source: Matrix, target: Matrix, maps: tuple[Matrix, Matrix], random: np.random.Generator) -> Trust:
    """Weigh the maps that take two preprocessed spaces into one."""
    if (words := min(len(source), len(target), FREQUENT_WORDS)) < LEAST_WORDS:
        return Trust(())
    under_the_map = match(unit(source[:FREQUENT_WORDS] @ maps[0]), unit(target[:FREQUENT_WORDS] @ maps[1]))
    view, surest = SearchView.of(source, target), under_the_map.mutual()

    def search(links: Matrix) -> Callable[[], Matches]:
        """Return a search from ``links``. Its samples are drawn now, so it gives the same whenever it runs."""
        return partial(_search, view, links, view.samples(_ROUNDS, random))

    hinted = [search(view.links(surest[random.permutation(len(surest))[:_HINTS]])) for _ in range(2)]
    searches = (search(random.standard_normal(view.shape, dtype=np.float32)) for _ in range(_BLIND_SEARCHES))
    one, other, *first = side_by_side([*hinted, *islice(searches, _RIVALS)])
    sure = one.mutual()
    shared = sure[(other.forward[sure.source] == sure.target) & (other.backward[sure.target] == sure.source)]
    # A blind search that happens on the same map is no rival. If all do, every start leads there: nothing is shown.
    blind = chain(first, (run() for run in searches))
    rivals = (matches for matches in blind if np.mean(matches.forward == one.forward) < _SAME_MAP)
    rival = max((matches.closeness for matches in islice(rivals, _RIVALS)), default=1.0)
    confirmed = np.count_nonzero(under_the_map.forward[shared.source] == shared.target)
    agreement = float(confirmed / max(len(shared), _LEAST_SHARED * words))
    lead = ((one.closeness + other.closeness) / 2 - rival) / (1 - rival) if rival < 1 - 1e-4 else 0.0
    # The fewer the words, the closer can the best map bring two spaces that have nothing in common.
    needed = round(_LEAD * (FREQUENT_WORDS / words) ** 0.5, 2)
    return Trust((Sign("agreement", agreement, _AGREEMENT), Sign("lead", lead, needed)))


def _search(view: SearchView, links: Matrix, samples: list[Sample]) -> Matches:
    """Self-learn from ``links``, and match by the sum of the last rounds, as each has the noise of its sample."""
    rounds = [view.learn(links, samples[: 1 - _ADDED_ROUNDS])]
    for sample in samples[1 - _ADDED_ROUNDS :]:
        rounds.append(view.learn(rounds[-1], [sample]))
    return view.matches(np.sum(rounds, axis=0))


def describe(trust: Trust) -> str:
    if not trust.evidence:
        return f"Not trusted: with fewer than {LEAST_WORDS} words, a map cannot be told from chance."
    facts = (f"{MEANINGS[item.name][0]}: {item.value:z.2f}, of {item.needed:.2f} needed." for item in trust.evidence)
    return " ".join(["Trusted." if trust.trusted else "Not trusted.", *facts])
