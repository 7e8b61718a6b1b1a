"""How far each word's meaning moved between two spaces of one language, against the noise at its frequency."""

from dataclasses import dataclass

import numpy as np

from isocore.alignment import fit_alignment
from isocore.alignment.supervised.vecmap import VecMapSettings
from isocore.core.arrays import Values
from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon, Pairs
from isocore.core.normalize import unit
from isocore.core.space import Space

LEAST_WORDS = 100
FALSE_DISCOVERIES = 0.05

_BAND, _MOST_BANDS = 200, 25
_FITTED_WORDS = 20_000
_LEAST_SPREAD = 1e-3  # between copies, rounding is no change


@dataclass(frozen=True, eq=False)
class Shifts:
    """The shared words' rows, and the cosine distance of each word to itself after VecMap."""

    pairs: Pairs
    distances: Values
    rarity: Values
    """The logarithm of its rank where it is rarer. It is 0 for all words if the rows are in no order of frequency."""

    @classmethod
    def of(cls, source: Space, target: Space, settings: VecMapSettings, seed: int) -> "Shifts":
        pairs = Lexicon.identical(source, target).resolve(source, target).pairs.one_to_one()
        if len(pairs) < LEAST_WORDS:
            raise InputError(f"{source.name} and {target.name} share {len(pairs)} words. Changes need {LEAST_WORDS}.")
        # Each word is measured by a map that was fitted on the other half, or a wide map would lay it on itself.
        distances, half = np.empty(len(pairs)), np.random.default_rng(seed).permutation(len(pairs)) % 2
        for own in (0, 1):
            found = fit_alignment(source, target, pairs[half != own][:_FITTED_WORDS], "vecmap", settings)
            held = pairs[half == own]
            left, right = found.map_source(source.vectors[held.source]), found.map_target(target.vectors[held.target])
            distances[half == own] = 1 - np.einsum("ij,ij->i", unit(left), unit(right))
        ordered = source.frequency_ordered and target.frequency_ordered
        return cls(pairs, np.maximum(distances, 0), np.log1p(np.maximum(pairs.source, pairs.target)) * ordered)

    def noise(self, rarity: Values) -> tuple[Values, Values]:
        """Return the median distance at each rarity, and the standard deviation that the quantile above it implies."""
        order = np.argsort(self.rarity, kind="stable")
        count = np.clip(len(order) // _BAND, 1, _MOST_BANDS) if self.rarity.any() and rarity.any() else 1
        # The bands widen with the rank, as the noise changes fastest among frequent words.
        ends = _BAND / 2 * np.arange(1, count) + (len(order) - _BAND / 2 * count) * (np.arange(1, count) / count) ** 2
        bands = np.split(order, ends.astype(int))
        places = [np.median(self.rarity[band]) for band in bands]
        middle, upper = np.transpose([np.quantile(self.distances[band], [0.5, 0.8413]) for band in bands])
        return np.interp(rarity, places, middle), np.interp(rarity, places, np.maximum(upper - middle, _LEAST_SPREAD))


def least_significant(scores: Values) -> float:
    """Return the score from which a word counts as changed (Benjamini and Yekutieli, 2001), taking scores as normal."""
    from scipy.special import ndtri

    places = np.arange(1, len(scores) + 1)
    needed = -ndtri(FALSE_DISCOVERIES * places / len(scores) / np.sum(1 / places))
    passed = np.flatnonzero(np.sort(scores)[::-1] >= needed)
    return float(needed[passed[-1] if len(passed) else 0])
