"""Whether a pair, with its control if it has one, lets a change be told from noise."""

import numpy as np

from isocore.diagnosis.guards import GuardedPair
from isocore.semantic_change.noise import Noise, least_significant
from isocore.semantic_change.shifts import LEAST_WORDS, Shifts

_UNRELATED_FROM = 0.8
_MATCHING_NOISE = 1.25


def obstacle(pairs: list[GuardedPair], shifts: list[Shifts]) -> str | None:
    """Say why no change can be called real, if that is so. Each list has the pair's, and then the control's."""
    if defect := next((defect for pair in pairs for health in pair.health for defect in health.defects()), None):
        return defect.text
    if shifts[0].distances.mean() > _UNRELATED_FROM:
        return "The two spaces barely align, so every word has moved."
    return _mismatch(pairs, shifts) if len(pairs) > 1 else None


def needed_score(noise: Noise, control: Shifts | None) -> float:
    """Return the score from which a change is real. With a control, that is also above any word's score there."""
    if control is None:
        return least_significant(noise.scores)
    null = Noise.of(control).scores
    return max(least_significant(noise.scores, null), float(np.nextafter(null.max(), np.inf)))


def _mismatch(pairs: list[GuardedPair], shifts: list[Shifts]) -> str | None:
    """Compare the typical distance in the pair and in the control, on the words that both have."""
    pair, control = (
        dict(zip((guarded.source.words[row] for row in moved.pairs.source), moved.distances, strict=True))
        for guarded, moved in zip(pairs, shifts, strict=True)
    )
    shared, way_out = pair.keys() & control.keys(), "Use one that was trained alike, on as much text, or none."
    if len(shared) < LEAST_WORDS:
        return f"The control has too few of this pair's words. {way_out}"
    here, there = (np.median([distances[word] for word in shared]) for distances in (pair, control))
    if max(here, there) <= _MATCHING_NOISE * min(here, there) + 1e-3:
        return None
    return f"The control does not match: a typical word moves by {there:.3f} there, and by {here:.3f} here. {way_out}"
