"""Parts of a page that answer their own controls, while the rest stays as drawn."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

import streamlit as st

from isocore.ui.shell import text

P = ParamSpec("P")


def section(draw: Callable[P, None]) -> Callable[P, None]:
    """A section runs without the app's frame, so it changes outer widgets by ``state.rerun_with`` only."""

    @st.fragment
    @wraps(draw)
    def run(*arguments: P.args, **options: P.kwargs) -> None:
        with text.messages():
            draw(*arguments, **options)

    return run
