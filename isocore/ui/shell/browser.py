"""The browser's width, scroll position and history, which Streamlit does not reach."""

from pathlib import Path

import streamlit as st

NARROW_PIXELS = 700

# Streamlit asks for Plotly's 5 MB only with the first chart. Asked for at once, they load while that is computed.
_PLOTLY = [file.name for file in Path(st.__file__).parent.glob("static/static/js/PlotlyChart.*.js")]

# Streamlit adds up to four history entries for one click, of which the first has lost the page's controls.
# Here the first of them is added and the others replace it, so that Back undoes one click.
_SCRIPT = """
let acted = false, scrolls = 0;
for (const name of ["pointerdown", "click", "keydown"]) addEventListener(name, () => { acted = true }, true);
addEventListener("popstate", () => { acted = false });
history.pushState = (...entry) => {
  History.prototype[acted ? "pushState" : "replaceState"].apply(history, entry);
  acted = false;
};

export default ({ data, setStateValue }) => {
  for (const name of data.plotly) import(new URL(name, document.querySelector("script[type=module][src]").src));
  if (data.scrolls > scrolls) document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
  scrolls = data.scrolls;
  const narrow = matchMedia(`(max-width: ${data.pixels}px)`);
  narrow.onchange = () => setStateValue("narrow", narrow.matches);
  if (narrow.matches !== data.narrow) narrow.onchange();
  return () => { narrow.onchange = null };
};
"""


def connect() -> None:
    component = st.components.v2.component("isocore_browser", js=_SCRIPT)
    data = {"pixels": NARROW_PIXELS, "narrow": is_narrow(), "scrolls": st.session_state.get("scrolls", 0)}
    component(key="browser", data=data | {"plotly": _PLOTLY}, on_narrow_change=lambda: None)


def is_narrow() -> bool:
    return bool(st.session_state.get("browser", {}).get("narrow"))


def scroll_to_top() -> None:
    """Show the top of the page when the app next runs."""
    st.session_state["scrolls"] = st.session_state.get("scrolls", 0) + 1
