"""Places on the plane. The source is laid out alone, and each target word stands beside the source word it matches.

A joint layout would pull the languages apart, since even aligned words have mostly their own language's neighbours.
This one depends on no map, so it holds still while the map or the target changes.
"""

import warnings
from pathlib import Path

import numpy as np

from isocore.atlas.topics import directions
from isocore.core.arrays import Matrix, Rows
from isocore.core.kernel.matching import match, match_uncompiled
from isocore.core.kernel.similarity import nearest
from isocore.core.space import Space
from isocore.io.assets import ASSETS
from isocore.measures.projection import principal_plane

_PACKING_STEPS = 300
_GAP_BETWEEN_ISLANDS = 1.08
_SAME_TOPIC_BONUS = 0.1  # added to a cosine, so that a region is one patch and its name stands on it
_UMAP_NEIGHBOURS = 11
_LEAST_FOR_UMAP = 50
_MOST_UNCOMPILED = 5_000
_GUEST_DISTANCE = 0.65  # which is about half of that to a point's second nearest
_GOLDEN_ANGLE = np.pi * (3 - 5**0.5)


def islands(vectors: Matrix, topic_of_word: Rows) -> Matrix:
    """Give each topic a disc near those of like topics, and spread its words over it by their own principal plane."""
    members = [np.flatnonzero(topic_of_word == topic) for topic in _in_order_of_appearance(topic_of_word)]
    radii = np.sqrt([len(rows) / len(vectors) for rows in members])
    centres = _packed(principal_plane(np.stack([vectors[rows].mean(axis=0) for rows in members])), radii)
    points = np.empty((len(vectors), 2), np.float32)
    for rows, centre, radius in zip(members, centres, radii, strict=True):
        x, y = principal_plane(vectors[rows]).T
        outwards = np.argsort(np.argsort(np.hypot(x, y)))
        points[rows] = centre + _polar(radius * np.sqrt((outwards + 0.5) / len(rows)), np.arctan2(y, x))
    return points


def _in_order_of_appearance(topic_of_word: Rows) -> list[int]:
    """Return the topics by their first words, so that a layout does not depend on how they are numbered."""
    return list(dict.fromkeys(topic_of_word.tolist()))


def _packed(centres: Matrix, radii: Matrix) -> Matrix:
    """Draw discs towards the middle, sideways less, while those that overlap push each other apart."""
    room = _GAP_BETWEEN_ISLANDS * (radii[:, None] + radii)
    centres = centres / max(centres.std(), 1e-9) + _polar(0.01, _GOLDEN_ANGLE * np.arange(len(radii)))
    for pull in np.linspace(0.03, 0, _PACKING_STEPS):
        offsets = centres[:, None] - centres
        distances = np.maximum(np.linalg.norm(offsets, axis=2), 1e-6)
        pushes = np.maximum(room - distances, 0) / distances
        centres = centres * (1 - pull * np.array([0.6, 1])) + 0.3 * (pushes[..., None] * offsets).sum(axis=1)
    return centres


def recorded_layout_file(space: Space) -> Path:
    """Name the file of a demo space's layout. For any other space there is none."""
    return ASSETS / "layouts" / f"{space.fingerprint[:16]}.npy"


def by_umap(space: Space, topic_of_word: Rows) -> Matrix:
    """Lay out by UMAP (McInnes et al., 2018), from exact neighbours and with the ``islands`` as its start."""
    vectors = directions(space)
    start = islands(vectors, topic_of_word)
    if len(vectors) < _LEAST_FOR_UMAP:
        return start
    from umap import UMAP

    membership = topic_of_word[:, None] == _in_order_of_appearance(topic_of_word)
    marked = np.hstack([vectors, np.float32(_SAME_TOPIC_BONUS**0.5) * membership])
    near = nearest(marked, marked, _UMAP_NEIGHBOURS)
    graph = near.rows, np.maximum(1 + _SAME_TOPIC_BONUS - near.scores, 0)
    look = {"min_dist": 0.15, "repulsion_strength": 4, "compatibility_layout": False}
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"precomputed_knn\[2\]")  # that no new words can be placed later
        umap = UMAP(_UMAP_NEIGHBOURS, precomputed_knn=graph, init=start, random_state=0, n_jobs=1, **look)
        return umap.fit_transform(marked)


def match_to_source(source: Matrix, target: Matrix) -> Rows:
    """Return for each target row the best source row by CSLS, which keeps a hub from gathering them all."""
    return (match if len(target) > _MOST_UNCOMPILED else match_uncompiled)(source, target).backward


def beside(points: Matrix, hosts: Rows) -> Matrix:
    """Place a guest at each of the ``hosts``, which are rows of ``points``. A host's guests form a spiral, in order."""
    order = np.argsort(hosts, kind="stable")
    turn = np.empty(len(hosts))
    turn[order] = np.arange(len(hosts)) - np.searchsorted(hosts[order], hosts[order])
    radii = _GUEST_DISTANCE * points.std(axis=0).mean() * np.sqrt((turn + 1) / len(points))
    return (points[hosts] + _polar(radii, _GOLDEN_ANGLE * turn - np.pi / 2)).astype(np.float32)


def _polar(radii: Matrix | float, angles: Matrix) -> Matrix:
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])
