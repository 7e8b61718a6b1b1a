"""isocore's app: the navigation, and the pair of spaces that every page shares."""

from typing import Any

import streamlit as st

from isocore.io.assets import ASSETS
from isocore.ui.shell.frame import frame
from isocore.ui.shell.server import server_options

PAGES = {
    "overview": ("Overview", "dashboard", ""),
    "explore": ("Explore", "explore", ""),
    "what_if": ("What if", "experiment", ""),
    "spaces": ("Spaces", "folder_open", "Bring"),
    "train": ("Train", "model_training", "Bring"),
    "translate": ("Translate", "translate", "Use"),
    "dictionary": ("Dictionary", "dictionary", "Use"),
    "compare": ("Compare", "grid_on", "Use"),
    "neighbourhoods": ("Neighbourhoods", "hub", "Look closer"),
    "spectra": ("Spectra", "equalizer", "Look closer"),
    "persistence": ("Persistence", "barcode", "Look closer"),
    "lessons": ("Lessons", "school", "The two papers"),
    "learning_curves": ("Learning curves", "trending_up", "The two papers"),
    "adversarial": ("Adversarial", "swords", "The two papers"),
}


def main() -> None:
    # Without an icon of its own, the tab would show the page's, which the browser fetches from Google.
    st.set_page_config(layout="wide", page_icon=str(ASSETS / "icon.svg"))
    groups: dict[str, list[Any]] = {}
    for file, (title, icon, group) in PAGES.items():
        groups.setdefault(group, []).append(st.Page(f"pages/{file}.py", title=title, icon=f":material/{icon}:"))
    page = st.navigation(groups, expanded=True)
    with frame():
        page.run()


# As a plain script, this file would be skipped by a deep link to a server that has just started.
app = st.App(main, **server_options())
