"""The browser's width, scroll position and history, which Streamlit does not reach."""

from pathlib import Path
from typing import Any

import streamlit as st

NARROW_PIXELS = 700

# Streamlit asks for Plotly's 5 MB only with the first chart. Asked for at once, they load while that is computed.
_PLOTLY = [file.name for file in Path(st.__file__).parent.glob("static/static/js/PlotlyChart.*.js")]

# Streamlit adds no history entry for a changed control, and up to four for a click that changes the page.
# Here the first new address after a click or a key is added and the others replace it, so that Back undoes one click.
_SCRIPT = """
let acted = false, leftAField = false, scrolls = 0;
const onPress = () => { acted = true; leftAField = false; delete window.addressReturnedTo };
for (const name of ["pointerdown", "keydown"]) addEventListener(name, onPress, true);
// A click is a step of its own if its press only sent off a typed text, or if it had no press, as by a screen reader.
addEventListener("change", () => { leftAField = true }, true);
addEventListener("click", event => { acted ||= leftAField || !event.detail }, true);
// Back to another page makes Streamlit drop what is not its own from the address, before that page's map can read it.
addEventListener("popstate", () => { acted = false; window.addressReturnedTo = location.href });
history.pushState = history.replaceState = (...entry) => {
  History.prototype[acted ? "pushState" : "replaceState"].apply(history, entry);
  acted = false;
};

export default ({ data, setStateValue }) => {
  for (const name of data.plotly) import(new URL(name, document.querySelector("script[type=module][src]").src));
  if (data.scrolls > scrolls) {
    document.querySelector(data.destination)?.scrollIntoView();
    const focused = data.focus && document.querySelector(data.focus);
    if (focused) Object.assign(focused, { tabIndex: -1 }).focus({ preventScroll: true });
  }
  scrolls = data.scrolls;
  const narrow = matchMedia(`(max-width: ${data.pixels}px)`);
  narrow.onchange = () => setStateValue("narrow", narrow.matches);
  if (narrow.matches !== data.narrow) narrow.onchange();
  return () => { narrow.onchange = null };
};
"""


def connect() -> None:
    component = st.components.v2.component("isocore_browser", js=_SCRIPT)
    data = {"pixels": NARROW_PIXELS, "narrow": is_narrow(), "plotly": _PLOTLY, **_last_scroll()}
    component(key="browser", data=data, on_narrow_change=lambda: None)


def is_narrow() -> bool:
    return bool(st.session_state.get("browser", {}).get("narrow"))


def scroll_to_top(focus: str = "") -> None:
    """Show the top of the page when the app next runs."""
    scroll_to(".stMainBlockContainer", focus)


def scroll_to(selector: str, focus: str = "") -> None:
    """When the app next runs, bring one element to the top of the window, and give another the keyboard's focus."""
    st.session_state["scroll"] = {"scrolls": _last_scroll()["scrolls"] + 1, "destination": selector, "focus": focus}


def _last_scroll() -> dict[str, Any]:
    """Return how many scrolls have been asked for, and where the last one leads."""
    return st.session_state.get("scroll", {"scrolls": 0})
