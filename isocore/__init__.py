"""See whether, and why, two word-embedding spaces can be aligned.

The names in ``__all__`` and the figures in ``isocore.plots`` are the API. Everything else may change.
"""

import importlib
from types import ModuleType

from isocore.api.align import align
from isocore.api.changes import changes
from isocore.api.check import check
from isocore.api.compare import compare
from isocore.api.dictionary import dictionary
from isocore.api.explore import neighbourhoods, project
from isocore.api.fetch import FetchResult, fetch
from isocore.api.inspect import inspect
from isocore.api.measure import measure
from isocore.api.study import read_study, study
from isocore.api.train import import_snapshots, train
from isocore.comparison.result import CompareResult
from isocore.core.alignment import Alignment
from isocore.core.errors import InputError, IsocoreError
from isocore.core.lexicon import Lexicon
from isocore.core.space import Space
from isocore.core.version import __version__
from isocore.diagnosis.result import CheckResult, Diagnosis
from isocore.drafting.result import DictionaryResult
from isocore.evaluation.bli.result import AlignResult
from isocore.io.lexicons import read_lexicon
from isocore.io.maps import read_alignment
from isocore.io.models import read_model
from isocore.io.vectors import read_space
from isocore.measures.neighbourhood import Neighbourhoods
from isocore.measures.projection import Projection
from isocore.measures.result import InspectResult, MeasureResult
from isocore.semantic_change.result import ChangesResult
from isocore.studies.tables.result import StudyResult
from isocore.training.result import TrainResult
from isocore.workspace import Workspace

__all__ = [
    "AlignResult",
    "Alignment",
    "ChangesResult",
    "CheckResult",
    "CompareResult",
    "Diagnosis",
    "DictionaryResult",
    "FetchResult",
    "InputError",
    "InspectResult",
    "IsocoreError",
    "Lexicon",
    "MeasureResult",
    "Neighbourhoods",
    "Projection",
    "Space",
    "StudyResult",
    "TrainResult",
    "Workspace",
    "__version__",
    "align",
    "changes",
    "check",
    "compare",
    "dictionary",
    "fetch",
    "import_snapshots",
    "inspect",
    "measure",
    "neighbourhoods",
    "project",
    "read_alignment",
    "read_lexicon",
    "read_model",
    "read_space",
    "read_study",
    "study",
    "train",
]


def __getattr__(name: str) -> ModuleType:
    """Load ``isocore.plots``, and Plotly with it, only when it is used."""
    if name != "plots":
        raise AttributeError(f"module 'isocore' has no attribute {name!r}")
    return importlib.import_module("isocore.plots")
