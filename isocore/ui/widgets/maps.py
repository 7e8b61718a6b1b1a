"""Leading to the Translate page with a map chosen."""

from collections.abc import Mapping
from typing import Any, NoReturn

import streamlit as st

from isocore.alignment import METHODS
from isocore.ui.shell import state
from isocore.ui.widgets.forms import RETRIEVAL_TITLES


def open_map(
    method: str, settings: Mapping[str, Any], retrieval: str, *, test: str | None = None, **sidebar: str
) -> NoReturn:
    """Open Translate with this map. The ``sidebar`` goes by the session, as the address cannot set it."""
    controls = {"map": "By a method", "method": METHODS[method].title, "retrieval": RETRIEVAL_TITLES[retrieval]}
    controls |= {f"{method}.default.{name}": str(value) for name, value in settings.items()}
    state.request(**sidebar)
    st.switch_page("pages/translate.py", query_params=controls | ({"test": test} if test else {}))
