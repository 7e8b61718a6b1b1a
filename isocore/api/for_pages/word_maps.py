"""The map that the app opens on, which is recorded so that a first visit waits for nothing."""

from functools import cache

from isocore.atlas.word_map import WordMap
from isocore.io.assets import ASSETS
from isocore.workspace import Workspace, packing

RECORDED_MAP = ASSETS / "map-en-es.npz"


@cache
def recorded_map() -> WordMap:
    """Return the map of the demo's English and Spanish that scripts/build_demo.py recorded."""
    return packing.load(RECORDED_MAP, Workspace())
