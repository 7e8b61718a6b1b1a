"""Where EVS and GH come from, in a sentence each: the answers of the Spectra and Persistence pages."""

import numpy as np

from isocore.core.display.numbers import show
from isocore.measures.evs import Spectra
from isocore.measures.gh import Diagrams
from isocore.measures.result import MeasureResult


def evs_in_words(result: MeasureResult, *, smallest: bool) -> str:
    spectra = result.detail(Spectra)
    left, right = spectra.compared(smallest=smallest)
    gaps = np.sort((left - right) ** 2)[::-1]
    if show(float(gaps.sum())) == show(0.0):
        return "EVS is 0: the eigenvalues that count are the same in both, as in a space and its rotation."
    half = int(np.searchsorted(gaps.cumsum(), gaps.sum() / 2)) + 1
    return (
        f"EVS is {show(float(gaps.sum()))}, where a rotated copy has 0. Half of it comes from {half:,} of the "
        f"{len(gaps):,} eigenvalues that count. The largest belong to the words around "
        f"“{result.source.words[spectra.source.hubs[0]]}” and “{result.target.words[spectra.target.hubs[0]]}”."
    )


def gh_in_words(result: MeasureResult) -> str:
    diagrams = result.detail(Diagrams)
    costs = diagrams.costs()
    if show(result.gh) == show(0.0):
        return "GH is 0: clusters merge at the same distances in both, as in a space and its rotation."
    worst, merges = int(costs.argmax()), []
    for space, side in ((result.source, diagrams.source), (result.target, diagrams.target)):
        one, other = (space.words[row] for row in side.joined[worst])
        merges.append(f"“{one}” joins “{other}” at {side.deaths[worst]:.3f}")
    return (
        f"GH is {show(result.gh)}, where a rotated copy has 0. It is set by one match of {len(costs):,}: "
        f"{merges[0]} in the source, and {merges[1]} in the target."
    )
