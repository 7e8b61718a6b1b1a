"""The cell that scores one pair of spaces of a study in every way that its spec asks."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from isocore.alignment import METHODS, fit_alignment
from isocore.core.kernel.similarity import Retrieval
from isocore.core.series import axis_in
from isocore.core.settings import validate
from isocore.core.space import Space
from isocore.evaluation.bli.ranking import Policy
from isocore.evaluation.bli.scores import THIN_BIN
from isocore.evaluation.isomorphism import prepare_pair
from isocore.evaluation.word_similarity import covered, word_similarity
from isocore.measures import run_measures
from isocore.measures.measure import MeasureSettings, at_most
from isocore.measures.rsim import RSIM
from isocore.studies.engine import costs
from isocore.studies.engine.fixed_test import ALL_WORDS, Dictionaries, FixedTest, Measured
from isocore.studies.engine.runs import StudyRun
from isocore.studies.engine.study import Cell, CellFolders, Row
from isocore.workspace import entries

_SHARED_MEASURES = {"rsim": "rsim_shared", "gh": "gh", "evs": "evs"}
"""Their names in the table, by their names elsewhere."""


@dataclass(frozen=True)
class Scoring:
    dictionaries: Dictionaries
    methods: dict[str, dict[str, Any]]
    """Each method with its settings."""
    seed_pairs: tuple[int, ...]
    normalizations: tuple[str, ...]
    retrieval: Retrieval
    max_words: int
    ratings: tuple[tuple[str, str, float], ...] = ()

    def cell(self, label: str, point: "Point") -> Cell:
        shapes = [run.shape(self.max_words) for run in (point.run, point.fixed)]
        shape = costs.Shape(sum(words for words, _ in shapes) // 2, shapes[0].dimension)
        cost = costs.isomorphism(shape)
        for method, settings in self.methods.items():
            cost += costs.translation(shape, method, settings, self.retrieval) * len(self.seed_pairs)
        return Cell(label, score_point, (point, self), cost * len(self.normalizations))


@dataclass(frozen=True)
class Point:
    """One space of a curve, with the spaces that fix the curve's test."""

    varied: Literal["source", "target"]
    run: StudyRun
    index: int
    """Which of the run's spaces; one past its last is no point."""
    fixed: StudyRun
    largest: StudyRun
    smallest: tuple[StudyRun, ...]
    """Each seed's first run."""
    by_size: bool
    """Whether it stands at the size of its corpus, and not at its place in its run."""
    columns: Row
    """What the table says about every row of this point."""


def score_point(folders: CellFolders, point: Point, scoring: Scoring) -> list[Row]:
    items = point.run.items(folders)
    if point.index >= len(items):  # the run ended before this stop
        return []
    item, partner = items[point.index], point.fixed.items(folders)[-1]
    space, fixed = (entries.open_space(entry).head(scoring.max_words) for entry in (item, partner))
    largest = point.largest.final(folders).head(scoring.max_words)
    smallest = _common([entries.open_space(run.items(folders)[0]).head(scoring.max_words) for run in point.smallest])

    def pair(varied: Space) -> tuple[Space, Space]:
        return (varied, fixed) if point.varied == "source" else (fixed, varied)

    fixed_test = FixedTest.of(*pair(largest), scoring.dictionaries)
    rows = [_row(ALL_WORDS, ("words", len(space), len(space)))]
    rows += [_row(ALL_WORDS, (name, item.details[name], 0)) for name in ("loss", "objective") if item.details.get(name)]
    if len(ratings := covered(covered(scoring.ratings, smallest), space)) >= THIN_BIN:
        rows.append(_row(ALL_WORDS, ("word_similarity", word_similarity(ratings, space), len(ratings))))
    for normalize in scoring.normalizations:
        rows += _isomorphism(fixed_test, pair(space), pair(smallest), normalize)
        rows += _rsim(fixed_test, pair(space), normalize)
        rows += _translation(fixed_test, pair(space), pair(smallest), normalize, scoring, point.columns["seed"])
    source, target = pair(space)
    axis = "tokens" if point.by_size else axis_in(item.details).name
    position = item.details.get("corpus_tokens" if point.by_size else axis)
    about = {axis: position, "source": source.name, "target": target.name}
    return [about | point.columns | row for row in rows]


def _common(spaces: list[Space]) -> Space:
    """Return the first space, cut down to the words that all have."""
    shared = set.intersection(*(set(space.words) for space in spaces))
    return spaces[0].take(np.flatnonzero([word in shared for word in spaces[0].words]))


def _translation(
    fixed_test: FixedTest,
    spaces: tuple[Space, Space],
    smallest: tuple[Space, Space],
    normalize: str,
    scoring: Scoring,
    seed: int,
) -> Iterator[Row]:
    everywhere = fixed_test.carry(fixed_test.test, *smallest).source >= 0
    for count in scoring.seed_pairs:
        seeds = fixed_test.present(fixed_test.seeds.first(count), *spaces)
        for method, values in scoring.methods.items():
            columns = {"normalize": normalize, "method": method, "seed_pairs": count}
            yield _row(ALL_WORDS, ("usable_seeds", len(seeds), len(seeds)), **columns)
            alignment = None
            if seeds:
                settings = METHODS[method].configure(None, values | {"normalize": normalize})
                alignment = fit_alignment(*spaces, seeds, method, settings, seed=seed)
            ranking = fixed_test.ranking(alignment, *spaces, Policy(retrieval=scoring.retrieval))
            for label, score in fixed_test.translation_scores(ranking, everywhere):
                yield _row(label, score, **columns)


def _isomorphism(
    fixed_test: FixedTest, spaces: tuple[Space, Space], smallest: tuple[Space, Space], normalize: str
) -> Iterator[Row]:
    """Measure on the same words at every point: those that the smallest spaces have too.

    Overall, EVS and GH take the most frequent words. In a bin they take its dictionary words.
    """
    sizes = at_most(max(min(map(len, smallest)), THIN_BIN))
    settings = validate(MeasureSettings, {"normalize": normalize, **sizes})
    pairs = fixed_test.test + fixed_test.seeds
    pairs = pairs[fixed_test.carry(pairs, *smallest).source >= 0].one_to_one()
    for label, inside in fixed_test.bins(pairs):
        chosen = fixed_test.present(pairs[np.flatnonzero(inside)[: settings.pairs]], *spaces)
        if len(chosen) < THIN_BIN:
            yield from (
                _row(label, (name, None, len(chosen)), normalize=normalize) for name in _SHARED_MEASURES.values()
            )
            continue
        prepared = prepare_pair(*spaces, chosen, settings, subset=None if label == ALL_WORDS else chosen)
        for name, result in run_measures(_SHARED_MEASURES, prepared, settings).items():
            scores = result.scores()
            count = scores.get(f"{name}_words", len(chosen))
            yield _row(label, (_SHARED_MEASURES[name], scores[name], count), normalize=normalize)


def _rsim(fixed_test: FixedTest, spaces: tuple[Space, Space], normalize: str) -> Iterator[Row]:
    """Measure on the pairs that these two spaces have, as ``measure`` does."""
    settings = validate(MeasureSettings, {"normalize": normalize})
    for label, inside in fixed_test.bins(fixed_test.listed):
        prepared = prepare_pair(*spaces, fixed_test.present(fixed_test.listed[inside], *spaces), settings)
        count = len(prepared.pairs)
        value = RSIM.compute(prepared, settings).scores()["rsim"] if count >= THIN_BIN else None
        yield _row(label, ("rsim", value, count), normalize=normalize)


def _row(label: str, score: Measured, **columns: Any) -> Row:
    measure, value, count = score
    conditions = {"normalize": None, "method": None, "seed_pairs": None} | columns
    return {**conditions, "bin": label, "measure": measure, "value": value, "count": count}
