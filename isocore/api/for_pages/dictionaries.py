"""The demo's dictionary, which is recorded."""

from functools import cache

from isocore.drafting.result import DictionaryResult
from isocore.io.assets import ASSETS
from isocore.workspace import Workspace, packing

DEMO, RECORDED_DRAFT = "demo/en-es-small", ASSETS / "dictionaries" / "en-es-small" / "draft.npz"


@cache
def recorded_draft() -> DictionaryResult:
    """Return the draft of the demo's dictionary, which ``scripts/build_demo.py`` records."""
    return packing.load(RECORDED_DRAFT, Workspace())
