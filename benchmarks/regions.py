"""Whether what ``regions`` says holds, on copies of a space in which the truth is known."""

from collections.abc import Iterator

import numpy as np
from scipy.stats import ortho_group

import isocore
from benchmarks.data import Data
from benchmarks.figure import Figure
from isocore.atlas.agreement import Basis
from isocore.core.arrays import Matrix
from isocore.core.normalize import normalized

_WORDS, _DRAWS = 6_000, 12
# The terms for crowding were chosen on other spaces: the demo's Spanish and Japanese, and SGNS on the novels.
_NOISE: dict[str, dict[Basis, float]] = {
    "vectors/en": {"translations": 2.7, "neighbours": 1.2},
    "algorithms/cbow.b": {"translations": 1.6, "neighbours": 0.8},
    "algorithms/ppmi-svd.b": {"translations": 1.8, "neighbours": 0.8},
}


def _regions(space: isocore.Space, vectors: Matrix, by: Basis) -> isocore.RegionsResult:
    copy = isocore.Space.from_array(vectors, space.words, name="copy")
    return isocore.regions(isocore.align(space, copy, lexicon=[(word, word) for word in space.words[::2]]), by=by)


def _noisy(space: isocore.Space, noise: float, seed: int) -> Matrix:
    added = np.random.default_rng(seed).standard_normal(space.vectors.shape) * noise / space.dimension**0.5
    return (normalized(space.vectors) + added) @ ortho_group.rvs(space.dimension, random_state=seed)


def run(data: Data) -> Iterator[Figure]:
    alarms: dict[Basis, list[bool]] = {"translations": [], "neighbours": []}
    covered: dict[Basis, list[bool]] = {"translations": [], "neighbours": []}
    worst = []
    for name, levels in _NOISE.items():
        space = data.given(name).head(_WORDS)
        for by, noise in levels.items():
            draws = [_regions(space, _noisy(space, noise, seed), by) for seed in range(_DRAWS)]
            tables = [draw.to_frame().dropna().set_index("name") for draw in draws]
            alarms[by] += [draw.beyond_noise for draw in draws]
            for table in tables:
                truth = sum(other["agreement"] for other in tables if other is not table) / (_DRAWS - 1)
                covered[by] += (table["low"].le(truth) & table["high"].ge(truth)).tolist()
            yield Figure(f"{name}, by {by}: mean agreement", float(np.mean(draws[0].agreement.values)))
        for seed, region in enumerate(draws[0].regions[::3]):
            vectors, rows = _noisy(space, levels["translations"], seed), np.array(list(map(space.row_of, region.words)))
            vectors[rows] = vectors[np.random.default_rng(seed).permutation(rows)]
            last = _regions(space, vectors, "translations").to_frame().dropna().iloc[-1]
            worst.append(last["name"] == region.name and last["differs"] == "worse")
    for by, raised in alarms.items():
        yield Figure(f"Even noise, by {by}: of {len(raised)} runs, said to differ", sum(raised), at_most=1)
        yield Figure(
            "  the share of intervals that hold the other draws' mean", float(np.mean(covered[by])), at_least=0.93
        )
    yield Figure(f"A shuffled topic: of {len(worst)}, last and called worse", sum(worst), at_least=len(worst))
