"""Both vocabularies on one plane, with all that a reader may look up there."""

from dataclasses import dataclass

import numpy as np

from isocore.atlas import layout
from isocore.atlas.agreement import NEIGHBOURS
from isocore.atlas.regions import RegionsResult
from isocore.atlas.topics import MOST_WORDS, Topics, directions, find_topics
from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.kernel.similarity import nearest, nearest_within
from isocore.core.lexicon import Pairs
from isocore.core.progress import Progress, silent
from isocore.core.space import Space
from isocore.evaluation.bli.result import AlignResult
from isocore.measures.projection import stack

SKETCHED_WORDS = 2_000
"""Of the target."""
SMOOTHED_OVER = 20

_CANDIDATES = 5


@dataclass(frozen=True, eq=False)
class Lookups:
    """What takes a comparison of every word with every other."""

    neighbours: list[Rows]
    """Of each source word, and of each target word."""
    candidates: Rows
    """Each source word's best translations among the target words that are drawn."""
    cosines: Matrix


@dataclass(frozen=True, eq=False)
class WordMap:
    source: Space
    target: Space
    regions: RegionsResult
    points: Matrix
    """Of the source's first words."""
    hosts_before: Rows
    """For each of the target's first words, the source word that it stands beside when neither space is turned."""
    hosts: Rows
    """The same under the map."""
    nearby_agreement: Values
    """For each source word, the mean agreement of the tested words that are nearest to it."""
    known_pairs: Pairs
    held_out_pairs: Pairs
    lookups: Lookups | None
    """A sketch has none."""


@dataclass(frozen=True, eq=False)
class SourceAlone:
    """What can be shown before there is any map."""

    source: Space
    topics: Topics
    points: Matrix


def source_alone(source: Space) -> SourceAlone:
    topics = find_topics(source)
    return SourceAlone(source, topics, layout.islands(directions(source), topics.of_word))


def sketch(result: AlignResult, regions: RegionsResult) -> WordMap:
    """Make a map in a second: each region a disc, with the target's most frequent words only."""
    points = layout.islands(directions(result.source), regions.region_of_word)
    return _placed(result, regions, points, SKETCHED_WORDS, None)


def whole_map(result: AlignResult, regions: RegionsResult, progress: Progress = silent) -> WordMap:
    progress(0, "Laying out the words. The first time, UMAP compiles for a minute or two")
    recorded = layout.recorded_layout_file(result.source)
    points = np.load(recorded) if recorded.exists() else layout.by_umap(result.source, regions.region_of_word)
    progress(0.5, "Finding each word's neighbours and translations")
    neighbours = [nearest_within(directions(space), NEIGHBOURS).rows for space in (result.source, result.target)]
    source, target = result.translator.source[:MOST_WORDS], result.translator.target[:MOST_WORDS]
    penalty = np.zeros(len(target), np.float32) if result.penalty is None else result.penalty[:MOST_WORDS]
    found = nearest(source, target, _CANDIDATES, penalty=penalty)
    cosines = (found.scores + penalty[found.rows]).astype(np.float16)
    lookups = Lookups([rows.astype(np.int16) for rows in neighbours], found.rows.astype(np.int16), cosines)
    progress(0.75, "Placing the target's words")
    return _placed(result, regions, points, MOST_WORDS, lookups)


def _placed(
    result: AlignResult, regions: RegionsResult, points: Matrix, count: int, lookups: Lookups | None
) -> WordMap:
    source, agreement = directions(result.source), regions.agreement
    unturned = stack(source, directions(result.target)[:count])
    nearby = nearest(source, source[agreement.rows], SMOOTHED_OVER).rows
    return WordMap(
        result.source,
        result.target,
        regions,
        points,
        layout.match_to_source(unturned[: len(source)], unturned[len(source) :]),
        layout.match_to_source(result.translator.source[:MOST_WORDS], result.translator.target[:count]),
        agreement.values[nearby].mean(axis=1),
        result.protocol.known_pairs,
        result.protocol.test_pairs,
        lookups,
    )
