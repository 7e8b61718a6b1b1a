"""Parts of a page that answer their own controls, while the rest stays as drawn."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec

import streamlit as st

from isocore.ui.shell import state, text

P = ParamSpec("P")


def section(draw: Callable[P, None]) -> Callable[P, None]:
    """Make a function rerun alone when its widgets change. It changes others only by ``state.rerun_with``."""

    @st.fragment
    @wraps(draw)
    def run(*arguments: P.args, **options: P.kwargs) -> None:
        with text.messages():
            draw(*arguments, **options)

    return run


@contextmanager
def open_tab(titles: Sequence[str], key: str) -> Iterator[str]:
    """Show tabs, and give the title of the open one, inside it. Only that one is computed."""
    tabs = dict(zip(titles, st.tabs(titles, key=key, on_change="rerun", **state.IN_URL), strict=True))
    title = next(title for title, tab in tabs.items() if tab.open)
    with tabs[title], text.messages():
        yield title
