"""isocore's app: the navigation, and the pair of spaces that every page shares."""

import streamlit as st

from isocore.io.assets import ASSETS
from isocore.ui.shell.frame import frame
from isocore.ui.shell.server import server_options

PAGES = {
    "overview": ("Overview", "dashboard"),
    "spaces": ("Spaces", "folder_open"),
    "train": ("Train", "model_training"),
    "translate": ("Translate", "translate"),
    "dictionary": ("Dictionary", "dictionary"),
    "compare": ("Compare", "grid_on"),
    "learning_curves": ("Learning curves", "trending_up"),
    "spectra": ("Spectra", "equalizer"),
    "persistence": ("Persistence", "barcode"),
    "neighbourhoods": ("Neighbourhoods", "hub"),
    "adversarial": ("Adversarial", "swords"),
    "lessons": ("Lessons", "school"),
}


def main() -> None:
    # Without an icon of its own, the tab would show the page's, which the browser fetches from Google.
    st.set_page_config(layout="wide", page_icon=str(ASSETS / "icon.svg"))
    pages = [
        st.Page(f"pages/{file}.py", title=title, icon=f":material/{icon}:") for file, (title, icon) in PAGES.items()
    ]
    page = st.navigation(pages, expanded=True)
    with frame():
        page.run()


# As a plain script, this file would be skipped by a deep link to a server that has just started.
app = st.App(main, **server_options())
