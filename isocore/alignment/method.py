"""What an alignment method is given, and what it returns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

import numpy as np
from pydantic import Field

from isocore.core.alignment import Trace
from isocore.core.arrays import Matrix
from isocore.core.lexicon import Pairs
from isocore.core.normalize import DEFAULT_NORMALIZATION, Normalization
from isocore.core.progress import Progress, silent
from isocore.core.settings import Entry, Settings


class MethodSettings(Settings):
    normalize: Normalization = Field(DEFAULT_NORMALIZATION, description="How both spaces are preprocessed.")


M = TypeVar("M", bound=MethodSettings)


@dataclass(frozen=True, eq=False)
class Fit:
    """The matrices that take each side's preprocessed rows into the shared space."""

    source: Matrix
    target: Matrix
    trace: Trace = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    @classmethod
    def onto_target(cls, matrix: Matrix, trace: Trace | None = None, notes: tuple[str, ...] = ()) -> "Fit":
        """Return the fit in which ``matrix`` maps the source into the target's own coordinates."""
        return cls(matrix, np.eye(matrix.shape[1], dtype=np.float32), trace or {}, notes)


@dataclass(frozen=True, eq=False)
class Problem:
    """Two preprocessed spaces. A method never sees their words."""

    source: Matrix
    target: Matrix
    seeds: Pairs
    seed: int = 0
    progress: Progress = silent
    observe: Callable[[int, Fit], None] = lambda step, fit: None
    narrowed: bool = False
    """Whether these are wide spaces in the rank of their rows."""


@dataclass(frozen=True, kw_only=True)
class Method(Entry[M], Generic[M]):
    """An alignment method's entry in ``METHODS``."""

    fit: Callable[[Problem, M], Fit]
    needs: Literal["seed pairs", "identical strings", "nothing"]
    seconds: Callable[[M, int, int], float] = lambda settings, words, dimension: 0
    """Estimates one core's time for a fit, beyond that of one rotation."""
    iterative: bool = False
    scored_on_the_way: bool = False
    """Whether each row of its trace gets a P@1, if there is a test. The method itself never sees that."""


def clamp_notes(problem: Problem, settings: MethodSettings, *names: str) -> tuple[str, ...]:
    """Say which of the named settings ask for more words than a space has."""
    words = min(len(problem.source), len(problem.target))
    larger = [f"{name} = {getattr(settings, name):,}" for name in names if getattr(settings, name) > words]
    return (f"A space has only {words:,} words, so all were used in place of {', '.join(larger)}.",) if larger else ()


def record(trace: Trace, **values: float) -> None:
    """Add one row to a trace."""
    for column, value in values.items():
        trace.setdefault(column, []).append(value if isinstance(value, int) else float(value))
