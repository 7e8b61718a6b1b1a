"""What a lesson is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import plotly.graph_objects as go

from isocore.api.study import listed_title, read_study
from isocore.atlas.motion import Motion
from isocore.studies.tables.result import StudyResult
from isocore.workspace import Workspace

Number: TypeAlias = tuple[float | str | None, str]
"""A value, and what it means."""
Controls: TypeAlias = Mapping[str, str | list[str]]


@dataclass(frozen=True)
class Shown:
    figure: go.Figure | Motion
    reading: str
    ours: dict[str, Number]
    paper: dict[str, Number]
    further: Controls = field(default_factory=dict)
    """The controls with which the step's page shows the same thing, as its address has them."""


@dataclass(frozen=True, kw_only=True)
class Step:
    title: str
    minutes: int
    claim: str
    control: str
    choices: Sequence[str]
    """The step opens on the first."""
    task: str
    """What to try with the control."""
    show: Callable[[str], Shown]
    page: str
    """The page that goes further."""


@dataclass(frozen=True)
class Lesson:
    key: str
    """Names its controls in the address."""
    paper: str
    caveat: str
    steps: tuple[Step, ...]


def recorded(name: str) -> StudyResult:
    return read_study(f"recorded/{name}")


def study_title(name: str) -> str:
    """Return a recorded study as the pages list it."""
    return listed_title(Workspace().study_items()[f"recorded/{name}"])
