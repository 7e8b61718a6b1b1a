"""Known ways of spoiling a copy of a space. Each takes a strength from 0 to 1."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from isocore.core.arrays import Matrix, Rows
from isocore.core.kernel.similarity import nearest
from isocore.core.normalize import unit

_HUBS = 20
_TWISTING_DIRECTIONS = 3


@dataclass(frozen=True, eq=False)
class Copy:
    """Twice as many words as are compared, so that the later ones can stand in for missing ones."""

    rows: Matrix
    kept: Rows
    """The words that the target has."""
    listed: Rows
    """For each word, the translation that the lexicon gives. The right one is the word itself."""


@dataclass(frozen=True)
class Distortion:
    meaning: str
    apply: Callable[[Copy, float, np.random.Generator], Copy]


def random_rotation(dimension: int, random: np.random.Generator) -> Matrix:
    return np.linalg.qr(random.standard_normal((dimension, dimension), dtype=np.float32))[0]


def _noise(copy: Copy, strength: float, random: np.random.Generator) -> Copy:
    steps = unit(random.standard_normal(copy.rows.shape, dtype=np.float32))
    return replace(copy, rows=unit(copy.rows + 3 * strength * steps))


def _stretch(copy: Copy, strength: float, random: np.random.Generator) -> Copy:
    scales = np.arange(1, copy.rows.shape[1] + 1, dtype=np.float32) ** (-1.5 * strength)
    return replace(copy, rows=unit(copy.rows @ random_rotation(len(scales), random) * scales))


def _hubs(copy: Copy, strength: float, random: np.random.Generator) -> Copy:
    hubs = copy.rows[random.permutation(copy.kept)[:_HUBS]]
    pull = 0.95 * strength
    return replace(copy, rows=unit((1 - pull) * copy.rows + pull * hubs[nearest(copy.rows, hubs, 1).rows[:, 0]]))


def _warp(copy: Copy, strength: float, random: np.random.Generator) -> Copy:
    """Turn each pair of coordinates by an angle that changes smoothly along the strongest directions."""
    rows, planes = copy.rows.copy(), copy.rows.shape[1] // 2
    places = rows @ np.linalg.eigh(rows.T @ rows)[1][:, -_TWISTING_DIRECTIONS:]
    angles = places @ random.standard_normal((places.shape[1], planes), dtype=np.float32)
    angles *= 3 * strength / (angles.std() if angles.any() else 1)
    turned = (rows[:, :planes] + 1j * rows[:, planes : 2 * planes]) * np.exp(1j * angles)
    rows[:, :planes], rows[:, planes : 2 * planes] = turned.real, turned.imag
    return replace(copy, rows=rows)


def _missing(copy: Copy, strength: float, random: np.random.Generator) -> Copy:
    count = int(0.5 * strength * len(copy.kept))
    staying = np.sort(random.permutation(copy.kept)[count:])
    return replace(copy, kept=np.concatenate([staying, len(copy.kept) + np.arange(count)]))


def _wrong_entries(copy: Copy, strength: float, random: np.random.Generator) -> Copy:
    listed, wrong = copy.listed.copy(), random.permutation(copy.kept)[: int(strength * len(copy.kept))]
    listed[wrong] = np.roll(listed[wrong], 1)
    return replace(copy, listed=listed)


DISTORTIONS = {
    "Noise": Distortion("Each word takes a random step of its own, up to three times its length.", _noise),
    "Stretch": Distortion("A few directions grow and the rest shrink. Still linear, but no rotation.", _stretch),
    "Hubs": Distortion(f"Each word is drawn towards the nearest of {_HUBS} hub words.", _hubs),
    "Warp": Distortion("Each region is turned by a rotation of its own, so no one linear map fits.", _warp),
    "Missing words": Distortion("Up to half the words give way to rarer ones. Nothing moves.", _missing),
    "Wrong entries": Distortion("This share of the lexicon is wrong. The spaces and the test are not.", _wrong_entries),
}
