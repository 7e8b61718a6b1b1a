"""isocore's app: the navigation, and the pair of spaces that every page shares."""

from typing import Any

import streamlit as st

from isocore.io.assets import ASSETS
from isocore.ui.shell.frame import frame
from isocore.ui.shell.server import server_options

PAGES = {
    "overview": ("Overview", ""),
    "explore": ("Explore", ""),
    "what_if": ("What if", ""),
    "dictionary": ("Dictionary", ""),
    "spaces": ("Spaces", "Your data"),
    "train": ("Train", "Your data"),
    "translate": ("Translate", "Look closer"),
    "compare": ("Compare", "Look closer"),
    "neighbourhoods": ("Neighbourhoods", "Look closer"),
    "spectra": ("Spectra", "Look closer"),
    "persistence": ("Persistence", "Look closer"),
    "lessons": ("Lessons", "The papers"),
    "learning_curves": ("Learning curves", "The papers"),
    "adversarial": ("Adversarial", "The papers"),
}
"""Each route's title, and the menu that it is in."""

_SIDEBAR_PIXELS = 250


def main() -> None:
    st.set_page_config(layout="wide", page_icon=str(ASSETS / "icon.svg"), initial_sidebar_state=_SIDEBAR_PIXELS)
    menus: dict[str, list[Any]] = {}
    for route, (title, menu) in PAGES.items():
        menus.setdefault(menu, []).append(st.Page(f"pages/{route}.py", title=title))
    page = st.navigation(menus, position="top")
    with frame():
        page.run()


# As a plain script, this file would be skipped by a deep link to a server that has just started.
app = st.App(main, **server_options())
