"""What every kind of evidence provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import ClassVar, TypeAlias

import numpy as np

from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.kernel.similarity import best_columns, csls_penalty, picked
from isocore.core.lexicon import Pairs
from isocore.drafting.languages import Languages
from isocore.workspace.cache import NOTHING_KEPT, Steps


@dataclass(frozen=True, eq=False)
class Opinion:
    """What one kind of evidence says about a band of source words."""

    nominees: list[Rows]
    """Tables of target rows, with a line for each source word."""
    features: Callable[[Rows], dict[str, Matrix]]
    """From such a table to the numbers that the ranker weighs, by name."""


Judge: TypeAlias = Callable[[Rows, int], Opinion]
"""Takes source words, and how many tables of nominees to search all targets for. Without a search it is quick."""
EVERY_SEARCH = 99


class EvidenceKind(ABC):
    """Does once what needs no seeds. ``judge`` does the rest, for each set of seeds."""

    title: ClassVar[str]
    summary: ClassVar[str]

    searches_in_a_refit: ClassVar[int] = 0
    """How many of its first tables of nominees a few more seeds change enough to be worth a new search."""
    helps_a_lexicon: ClassVar[bool] = True
    """Whether its ``sure_pairs`` are worth having beside a lexicon, and not only in place of one."""

    def __init__(self, languages: Languages) -> None:
        self.languages, self.source, self.target = languages, languages.source, languages.target

    @classmethod
    def applies(cls, languages: Languages) -> bool:
        return True

    def sure_pairs(self) -> Pairs:
        """Return the pairs that this evidence can offer as seeds, with no lexicon."""
        return Pairs.of([])

    @abstractmethod
    def judge(self, seeds: Pairs) -> Judge: ...


def by_csls(
    source: Matrix,
    target: Matrix,
    name: str,
    *,
    count: int,
    hub_words: int,
    squared: bool = False,
    steps: Steps = NOTHING_KEPT,
) -> Judge:
    """Judge by two sets of vectors in one space. A hub is a target near many of the first ``hub_words`` sources.

    Pass ``steps`` only for vectors that owe nothing to the seeds.
    """
    penalty: Values = steps.kept(lambda: csls_penalty(target, source[:hub_words]), f"{name} hubness")
    # With a 1 after each query, the product takes the penalty off.
    columns = np.ascontiguousarray(np.c_[target, -penalty].T)
    keys = cache(lambda: np.ascontiguousarray(columns.T))  # only a refit needs this copy

    def opinion(queries: Rows, searches: int) -> Opinion:
        asked = np.pad(source[queries], [(0, 0), (0, 1)], constant_values=1)
        scores = asked @ columns if searches > 0 else None

        def features(rows: Rows) -> dict[str, Matrix]:
            own = (keys()[rows] @ asked[:, :, None])[:, :, 0] if scores is None else picked(scores, rows)
            close = {f"close {name}": np.maximum(own, 0) ** 2} if squared else {}
            return {name: own, f"{name} hubness": penalty[rows], **close}

        return Opinion([] if scores is None else [best_columns(scores, count)], features)

    return opinion


def together(*judges: Judge) -> Judge:
    def opinion(queries: Rows, searches: int) -> Opinion:
        parts = [judge(queries, searches - place) for place, judge in enumerate(judges)]
        return Opinion(
            [rows for own in parts for rows in own.nominees],
            lambda rows: {name: values for own in parts for name, values in own.features(rows).items()},
        )

    return opinion
