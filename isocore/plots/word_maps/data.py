"""A map or a motion as the title and the JSON that assets/word-map draws. ``words.js`` there names the fields."""

import json
from dataclasses import asdict
from typing import Any

import numpy as np

from isocore.atlas.layout import beside
from isocore.atlas.motion import ABSENT, Motion
from isocore.atlas.regions import LEAST_TESTED, RegionsResult
from isocore.atlas.topics import Topics
from isocore.atlas.word_map import SMOOTHED_OVER, SourceAlone, WordMap
from isocore.core.arrays import Matrix, Rows
from isocore.core.display.examples import is_coarse
from isocore.core.lexicon import Pairs

_THREADS = 120
_GRID = 30_000  # points are whole numbers up to about this


def of_word_map(word_map: WordMap) -> tuple[str, str]:
    source, target, regions, lookups = word_map.source, word_map.target, word_map.regions, word_map.lookups
    words = source.words[: len(word_map.points)], target.words[: len(word_map.hosts)]
    known, held_out = (
        pairs[(pairs.source < len(words[0])) & (pairs.target < len(words[1]))]
        for pairs in (word_map.known_pairs, word_map.held_out_pairs)
    )
    frames = [("Before alignment", word_map.hosts_before), ("After alignment", word_map.hosts)]
    data = _common((source.name, target.name), words, word_map.points, frames, known, held_out) | {
        "headline": regions.headline,
        "fingerprint": source.fingerprint[:8],
        "ordered": source.frequency_ordered and target.frequency_ordered,
        "regionOf": regions.region_of_word,
        "regions": [vars(region) | {"words": len(region.words)} for region in regions.regions],
        "agreement": _agreement(regions) | {"nearby": word_map.nearby_agreement},
        "tests": _tests(word_map),
        "lookups": lookups and vars(lookups),
    }
    return f"Where {source.name} and {target.name} agree", _as_json(data)


def of_motion(motion: Motion) -> tuple[str, str]:
    words, frames = (motion.source_words, motion.moving_words), list(zip(motion.labels, motion.hosts, strict=True))
    data = _common(motion.names, words, motion.points, frames, motion.translations, motion.translations)
    data |= _topics(motion.topics) | {"lines": [asdict(line) for line in (*motion.lines, motion.at_home())]}
    return f"Words moving over {motion.names[0]}", _as_json(data)


def of_source_alone(alone: SourceAlone) -> tuple[str, str]:
    name, words, nothing = alone.source.name, alone.source.words[: len(alone.points)], Pairs.of([])
    data = _common((name, ""), (words, ()), alone.points, [("", nothing.source)], nothing, nothing)
    return f"The topics of {name}", _as_json(data | _topics(alone.topics))


def _topics(topics: Topics) -> dict[str, Any]:
    return {"regionOf": topics.of_word, "regions": [{"name": name} for name in topics.names]}


def _common(
    names: tuple[str, str],
    words: tuple[tuple[str, ...], ...],
    points: Matrix,
    frames: list[tuple[str, Rows]],
    known: Pairs,
    held_out: Pairs,
) -> dict[str, Any]:
    scaled = (points - points.min(axis=0)) * _GRID / max(np.ptp(points, axis=0).max(), 1e-9)
    threads = held_out.one_to_one()
    threads = threads[np.random.default_rng(0).permutation(len(threads))[:_THREADS]]
    return {
        "names": names,
        "words": words,
        "unlabelled": [place for place, word in enumerate((*words[0], *words[1])) if is_coarse(word)],
        "points": scaled.astype(int).ravel(),
        "frames": [{"label": label, "hosts": hosts, "points": _guests(scaled, hosts)} for label, hosts in frames],
        "pairs": np.column_stack([known.source, known.target]),
        "threads": np.column_stack([threads.source, threads.target]),
    }


def _guests(points: Matrix, hosts: Rows) -> Rows:
    return (beside(points, hosts) * (hosts != ABSENT)[:, None]).astype(int).ravel()


def _agreement(regions: RegionsResult) -> dict[str, Any]:
    agreement = regions.agreement
    return {
        "meaning": regions.meaning,
        "leastTested": LEAST_TESTED,
        "smoothedOver": SMOOTHED_OVER,
        "dependence": agreement.dependence,
        "rows": agreement.rows,
        "values": agreement.values,
        "chance": agreement.chance,
        "by_frequency": regions.by_frequency,
        "expected": regions.expected,
    }


def _tests(word_map: WordMap) -> list[tuple[int, str, str]] | None:
    """Return for each tested word its best translation's rank, that translation, and its first candidate."""
    if (ranking := word_map.regions.agreement.ranking) is None:
        return None
    words, columns = word_map.target.words, (ranking.rank.tolist(), ranking.target, ranking.first)
    return [(rank, words[listed], words[first]) for rank, listed, first in zip(*columns, strict=True)]


def _as_json(data: dict[str, Any]) -> str:
    def listed(array: np.ndarray) -> list[Any]:
        return (array.astype(float).round(4) if array.dtype.kind == "f" else array).tolist()

    return json.dumps(data, default=listed, separators=(",", ":"), allow_nan=False)
