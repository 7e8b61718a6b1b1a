"""What every kind of evidence provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, TypeAlias

import numpy as np

from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.kernel.similarity import best_columns, picked
from isocore.core.lexicon import Pairs
from isocore.drafting.languages import Languages


@dataclass(frozen=True, eq=False)
class Opinion:
    """What one kind of evidence says about a band of source words."""

    nominees: list[Rows]
    """Tables of target rows, with a line for each source word."""
    features: Callable[[Rows], dict[str, Matrix]]
    """From such a table to the numbers that the ranker weighs, by name."""


Judge: TypeAlias = Callable[[Rows, Rows | None], Opinion]
"""Takes source words, and the targets to search for nominees: ``None`` for all. Without a search it is quick."""
Hubness: TypeAlias = Callable[[str, Matrix, Matrix], Values]
"""From a comparison's name, the targets and the frequent sources to what CSLS takes off each target."""
NO_TARGETS: Rows = np.zeros(0, np.intp)


class EvidenceKind(ABC):
    """Does once what needs no seeds. ``judge`` does the rest, for each set of seeds."""

    title: ClassVar[str]
    summary: ClassVar[str]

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

    def relatives(self, answers: Pairs) -> Rows:
        """Return the targets of which a few more seeds change so much that a refit must search them."""
        return NO_TARGETS

    @abstractmethod
    def judge(self, seeds: Pairs, hubness: Hubness) -> Judge: ...


def by_csls(
    source: Matrix, target: Matrix, name: str, hubness: Hubness, *, count: int, hub_words: int, squared: bool = False
) -> Judge:
    """Judge by two sets of vectors in one space. A hub is a target near many of the first ``hub_words`` sources."""
    penalty = hubness(name, target, source[:hub_words])
    # With a 1 after each query, the product takes the penalty off.
    keys = np.c_[target, -penalty]

    def opinion(queries: Rows, among: Rows | None) -> Opinion:
        asked = np.pad(source[queries], [(0, 0), (0, 1)], constant_values=1)
        scores = asked @ (keys if among is None else keys[among]).T

        def features(rows: Rows) -> dict[str, Matrix]:
            own = picked(scores, rows) if among is None else (keys[rows] @ asked[:, :, None])[:, :, 0]
            close = {f"close {name}": np.maximum(own, 0) ** 2} if squared else {}
            return {name: own, f"{name} hubness": penalty[rows], **close}

        best = best_columns(scores, min(count, scores.shape[1]))
        return Opinion([best if among is None else among[best]], features)

    return opinion


def together(*judges: Judge) -> Judge:
    def opinion(queries: Rows, among: Rows | None) -> Opinion:
        parts = [judge(queries, among) for judge in judges]
        return Opinion(
            [rows for own in parts for rows in own.nominees],
            lambda rows: {name: values for own in parts for name, values in own.features(rows).items()},
        )

    return opinion
