"""How far each shared word lies from itself in two spaces of one language, and how firmly each space places it."""

from dataclasses import dataclass

import numpy as np

from isocore.alignment import fit_alignment
from isocore.alignment.supervised.vecmap import VecMapSettings
from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.display.plurals import counted
from isocore.core.errors import InputError
from isocore.core.kernel.similarity import nearest
from isocore.core.lexicon import Lexicon, Pairs
from isocore.core.normalize import normalized, unit
from isocore.core.space import Space

LEAST_WORDS = 100

_FITTED_WORDS = 20_000
_NEIGHBOURS, _NEIGHBOURS_AMONG = 10, 20_000
_COMMONEST = 20  # the very first ranks are about equally well trained
_TINY = 1e-3


@dataclass(frozen=True, eq=False)
class Shifts:
    """The shared words' rows, and the cosine distance of each word to itself after VecMap."""

    pairs: Pairs
    distances: Values
    neighbours: tuple[Rows, Rows]
    """Each word's nearest, in the source and in the target."""
    signs_of_noise: Matrix
    """A row for each word: ``_placement``'s in each space, and the logarithm of its length, as fastText's n-grams
    place a short word badly."""

    @classmethod
    def of(cls, source: Space, target: Space, settings: VecMapSettings, seed: int) -> "Shifts":
        pairs = Lexicon.identical(source, target).resolve(source, target).pairs.one_to_one()
        if len(pairs) < LEAST_WORDS:
            shared = counted(len(pairs), "word")
            raise InputError(f"{source.name} and {target.name} share {shared}. Changes need {LEAST_WORDS}.")
        source_neighbours, source_signs = _placement(source, pairs.source, settings.normalize)
        target_neighbours, target_signs = _placement(target, pairs.target, settings.normalize)
        distances = _distances(source, target, pairs, settings, seed)
        lengths = np.log([max(len(source.words[row]), 1) for row in pairs.source])
        signs = np.column_stack([source_signs, target_signs, lengths])
        return cls(pairs, distances, (source_neighbours, target_neighbours), signs)


def _distances(source: Space, target: Space, pairs: Pairs, settings: VecMapSettings, seed: int) -> Values:
    """Measure each word by a map that was fitted on the other half of the words. A wide map would lay it on itself."""
    distances, halves = np.empty(len(pairs)), np.random.default_rng(seed).permutation(len(pairs)) % 2
    for half in (0, 1):
        found = fit_alignment(source, target, pairs[halves != half][:_FITTED_WORDS], "vecmap", settings)
        held = pairs[halves == half]
        left, right = found.map_source(source.vectors[held.source]), found.map_target(target.vectors[held.target])
        distances[halves == half] = 1 - np.einsum("ij,ij->i", unit(left), unit(right))
    return np.maximum(distances, 0)


def _placement(space: Space, rows: Rows, normalize: str) -> tuple[Rows, Matrix]:
    """Return the words' neighbours, and the logarithms of two signs that chance had a hand in a word's place.

    They are its frequency rank, and its mean cosine distance to those neighbours.
    """
    vectors = unit(normalized(space.vectors, normalize))
    found = nearest(vectors[rows], vectors[:_NEIGHBOURS_AMONG], _NEIGHBOURS + 1)
    others = np.argsort(found.rows == rows[:, None], axis=1, kind="stable")[:, :_NEIGHBOURS]
    rarity = rows * space.frequency_ordered + _COMMONEST
    loneliness = 1 - np.take_along_axis(found.scores, others, axis=1).mean(axis=1)
    signs = np.column_stack([rarity, loneliness])
    return np.take_along_axis(found.rows, others, axis=1), np.log(np.maximum(signs, 0) + _TINY)
