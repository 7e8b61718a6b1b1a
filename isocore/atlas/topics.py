"""A space's frequent words in clusters, each named by its own words."""

from dataclasses import dataclass

import numpy as np

from isocore.core.arrays import Matrix, Rows
from isocore.core.display.examples import is_coarse
from isocore.core.normalize import normalized, unit
from isocore.core.space import Space
from isocore.core.spelling import fold

MOST_WORDS = 20_000
"""Of each space. More would not be seen on a screen, and every word is compared with every other."""

_MOST_TOPICS = 24
_WORDS_PER_TOPIC = 100
_ROUNDS = 30
_SMALLEST_SHARE = 0.2  # of the mean size
_NAMING_WORDS = 3
_STEM_LETTERS = 4
_COSINE_PER_TENFOLD_RANK = 0.2


@dataclass(frozen=True, eq=False)
class Topics:
    names: tuple[str, ...]
    of_word: Rows
    """The topic of each of the space's first words."""


def directions(space: Space) -> Matrix:
    """Return the vectors that topics, neighbours and layouts are made from. They depend on no alignment."""
    return normalized(space.vectors[:MOST_WORDS])


def find_topics(space: Space, most: int = _MOST_TOPICS) -> Topics:
    """Cluster by spherical k-means (Dhillon and Modha, 2001). A tiny cluster's words go to the others."""
    vectors = directions(space)
    count = int(np.clip(len(vectors) // _WORDS_PER_TOPIC, 1, most))
    centres = vectors[np.random.default_rng(0).choice(len(vectors), count, replace=False)]
    for _ in range(_ROUNDS):
        members = np.eye(len(centres), dtype=np.float32)[(vectors @ centres.T).argmax(axis=1)]
        sizes = members.sum(axis=0)
        centres = unit(members.T @ vectors)[sizes >= _SMALLEST_SHARE * sizes.mean()]
    cosines = vectors @ centres.T
    typicality = cosines.max(axis=1)
    if space.frequency_ordered:
        typicality -= _COSINE_PER_TENFOLD_RANK * np.log10(np.arange(len(vectors)) + 100)
    of_word = np.unique(cosines.argmax(axis=1), return_inverse=True)[1]
    ranked = np.argsort(-typicality, kind="stable")
    names = (_name([space.words[row] for row in ranked[of_word[ranked] == topic]]) for topic in np.unique(of_word))
    return Topics(tuple(names), of_word)


def _name(words: list[str]) -> str:
    """Join the first few words that begin differently. Numbers and marks serve only where there is nothing else."""
    by_stem: dict[str, str] = {}
    for word in [word for word in words if word[:1].isalpha() and not is_coarse(word)] or words:
        by_stem.setdefault(fold(word)[:_STEM_LETTERS], word)
    return ", ".join(list(by_stem.values())[:_NAMING_WORDS])
