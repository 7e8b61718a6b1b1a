"""See whether, and why, two word-embedding spaces can be aligned.

The names in ``__all__`` and the figures in ``isocore.plots`` are the API. Everything else may change.
"""

from isocore.api.align import align
from isocore.api.check import check
from isocore.api.explore import neighbourhoods, project
from isocore.api.fetch import fetch
from isocore.api.inspect import inspect
from isocore.api.measure import measure
from isocore.api.study import study
from isocore.api.train import import_snapshots, train
from isocore.core.alignment import Alignment
from isocore.core.errors import InputError, IsocoreError
from isocore.core.lexicon import Lexicon
from isocore.core.space import Space
from isocore.core.version import __version__
from isocore.io.lexicons import read_lexicon
from isocore.io.maps import read_alignment
from isocore.io.vectors import read_space
from isocore.workspace import Workspace

__all__ = [
    "Alignment",
    "InputError",
    "IsocoreError",
    "Lexicon",
    "Space",
    "Workspace",
    "__version__",
    "align",
    "check",
    "fetch",
    "import_snapshots",
    "inspect",
    "measure",
    "neighbourhoods",
    "project",
    "read_alignment",
    "read_lexicon",
    "read_space",
    "study",
    "train",
]
