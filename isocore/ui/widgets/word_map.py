"""The map of the words on a page. Once it is drawn, all that is done with it happens in the browser."""

import zlib
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import streamlit as st

from isocore.api.explore import motion
from isocore.core.series import Axis
from isocore.plots.word_maps import SCRIPT, STYLE, MapFigure
from isocore.ui.shell import figures, work
from isocore.ui.shell.pair import Pair, is_large
from isocore.ui.widgets import word_list

_MOTION_HEIGHT = "clamp(400px, 100vh - 19rem, 640px)"
_MOUNTING = """
export default ({ data, parentElement, setTriggerValue }) => {
  const root = parentElement.querySelector(".word-map") ?? parentElement.appendChild(element("div", "word-map"));
  const useWords = (page, chosen) => setTriggerValue("use", { page, chosen });
  root.style.setProperty("--height", data.height);
  if (root.digest !== data.digest) mount(root, JSON.parse(data.map), { inAddress: data.inAddress, useWords });
  root.digest = data.digest;
};
"""


kept = lru_cache(maxsize=8)(MapFigure.of)


def show(figure: MapFigure, key: str, *, height: str = _MOTION_HEIGHT, in_address: bool = False) -> None:
    """Draw a map of a CSS ``height``. ``in_address`` keeps its word, region and colour in the page's address."""
    component = st.components.v2.component("isocore_word_map", js=SCRIPT + _MOUNTING, css=STYLE)
    data = {"map": figure.data, "digest": zlib.crc32(figure.data.encode()), "height": height, "inAddress": in_address}
    if asked := component(key=key, data=data, on_use_change=lambda: None).use:
        page = "spectra" if asked["page"] == "Spectra" else "persistence"
        st.switch_page(
            f"pages/{page}.py", query_params={"words": word_list.FROM_THE_MAP, "chosen": str(asked["chosen"])}
        )


def offer_file(figure: MapFigure) -> None:
    figures.download("Save as HTML", lambda: figure.to_html().encode(), "word-map.html")


def play(axis: Axis, frames: Mapping[int, Pair], key: str, *, height: str = _MOTION_HEIGHT, buttons: Any = st) -> None:
    """Play through the pairs at some positions on an axis."""
    spaces = {label: (frames[at].source, frames[at].target) for at, label in axis.apart(sorted(frames)).items()}
    last, slow = frames[max(frames)], is_large(*(target for _, target in spaces.values()))
    options: dict[str, Any] = {"frames": spaces, "lexicon": last.dictionary, "normalize": last.normalize}
    if moved := work.compute(motion, "Following the words", slow=slow, part=key, **options):
        show(figure := kept(moved), f"motion-{key}", height=height)
        with buttons.container(width="content"):
            offer_file(figure)
