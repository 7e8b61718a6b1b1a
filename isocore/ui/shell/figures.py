"""A figure on a page: with how to read it, its data to download, and points that can be clicked."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from isocore.plots import figure_data
from isocore.plots.stacking import stacked
from isocore.ui.shell import browser

ONE_WORD = "One word"
"""The tab of the Neighbourhoods page that has a word's graphs."""


def _config(name: str) -> dict[str, Any]:
    """Return Plotly's toolbar options, with which its camera saves SVG."""
    saving = {"format": "svg", "filename": name}
    return {"displaylogo": False, "modeBarButtonsToRemove": ["lasso2d", "select2d"], "toImageButtonOptions": saving}


def open_word(side: str, word: str, page: str = "neighbourhoods") -> None:
    tab = {"list": ONE_WORD} if page == "neighbourhoods" else {}
    st.switch_page(f"pages/{page}.py", query_params={"word": word, "side": side, **tab})


@lru_cache(maxsize=48)
def kept(plot: Callable[..., go.Figure], /, *results: Any, **options: Any) -> go.Figure:
    """Plot results, or return the figure made of them before. Plotly takes up to a tenth of a second for one."""
    return plot(*results, **options)


def show(figure: go.Figure, name: str, reading: str, *, on_click: Callable[..., None] | None = open_word) -> None:
    """Draw a figure above the sentence on ``reading`` it. A click passes the point's two custom values on."""
    # A chart keeps its selection. Under a new key it has none, so that one click acts once.
    clicks = st.session_state.get("clicks", 0)
    clickable = on_click is not None and any(trace.customdata is not None for trace in figure.data)
    options: dict[str, Any] = {"on_select": "rerun", "selection_mode": "points"} if clickable else {}
    event = st.plotly_chart(
        _fitted(figure), key=f"{name}-{clicks}", config=_config(name), alt=name.replace("-", " "), **options
    )
    with st.container(horizontal=True, wrap=False):
        st.caption(reading)
        download("Data", partial(figure_data, figure), f"{name}.csv", kind="tertiary")
    if clickable and on_click:
        for point in event["selection"]["points"]:
            if "customdata" in point:
                st.session_state["clicks"] = clicks + 1
                on_click(*_values(point["customdata"]))


def plot(place: Any, figure: Callable[..., go.Figure], result: Any, reading: str, **options: Any) -> None:
    """Show a kept figure of one result, under the name of its function."""
    on_click = options.pop("on_click", open_word)
    with place:
        show(kept(figure, result, **options), figure.__name__.replace("_", "-"), reading, on_click=on_click)


def draw(figure: go.Figure, name: str) -> None:
    """Draw a figure that is still changing."""
    st.plotly_chart(_fitted(figure), key=name, config=_config(name), alt=name.replace("-", " "))


def download(label: str, make: Callable[[], bytes], file_name: str, *, kind: Any = "secondary") -> None:
    """Offer a file that is only made when it is asked for."""
    key = f"download-{label}-{file_name}"
    st.download_button(label, make, file_name, key=key, icon=":material/download:", type=kind, on_click="ignore")


def _fitted(figure: go.Figure) -> go.Figure:
    return stacked(figure) if browser.is_narrow() else figure


def _values(custom: Any) -> list[str]:
    return [str(value) for value in (custom.values() if isinstance(custom, dict) else custom)]
