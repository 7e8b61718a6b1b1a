"""Widgets built from a settings model, so that no page knows any one method's or algorithm's settings."""

from collections.abc import Collection, Mapping
from typing import Any, Literal, get_args, get_origin

import streamlit as st
from pydantic.fields import FieldInfo

from isocore.core.display.numbers import count_label, split_counts
from isocore.core.display.wording import setting_title
from isocore.core.settings import Entry, Settings
from isocore.ui.shell import state

RETRIEVAL_TITLES = {"nn": "Cosine", "csls": "CSLS"}

_COLUMNS = 4


def choose_entry(label: str, table: Mapping[str, Entry[Any]], key: str, *, default: str | None = None) -> str:
    meanings = "\n\n".join(f"**{entry.title}.** {entry.summary}" for entry in table.values())
    first = list(table).index(default) if default else 0
    return st.selectbox(
        label, list(table), first, lambda name: table[name].title, key=key, help=meanings, **state.IN_URL
    )


def choose_preset(entry: Entry[Any], key: str, *, default: str = "default") -> str:
    names = entry.preset_names
    meaning = "A named group of settings. Those named after a paper use that paper's."
    return st.selectbox(
        "Preset", names, names.index(default), key=key, help=meaning, disabled=len(names) == 1, **state.IN_URL
    )


def choose_retrieval(place: Any) -> str:
    meaning = "*Cosine* takes the nearest word. *CSLS* marks down the words that are near to everything."
    return state.segments(
        place, "Retrieval", RETRIEVAL_TITLES, "retrieval", format_func=RETRIEVAL_TITLES.get, help=meaning
    )


def ask_name(label: str, suggestion: str, key: str, **look: Any) -> str:
    default, key = state.suggest(key, suggestion)
    return st.text_input(label, default, key=key, **look)


def edit(settings: Settings, key: str, *, without: Collection[str] = ()) -> dict[str, Any]:
    """Show a widget for each setting, and return those that the user changed."""
    values = {name: value for name, value in settings.model_dump().items() if name not in without}
    return edit_values(type(settings), values, key)


def edit_values(model: type[Settings], values: Mapping[str, Any], key: str) -> dict[str, Any]:
    changed, names = {}, list(values)
    for start in range(0, len(names), _COLUMNS):
        for column, name in zip(st.columns(_COLUMNS, vertical_alignment="bottom"), names[start:], strict=False):
            with column:
                value = _widget(name, model.model_fields[name], values[name], f"{key}.{name}")
            if value != values[name]:
                changed[name] = value
    return changed


def _widget(name: str, field: FieldInfo, value: Any, key: str) -> Any:
    shared = {"key": key, "help": f"{field.description or ''} In a command or a spec it is `{name}`.", **state.IN_URL}
    if name == "retrieval":
        return st.selectbox(
            "Retrieval", RETRIEVAL_TITLES, list(RETRIEVAL_TITLES).index(value), RETRIEVAL_TITLES.__getitem__, **shared
        )
    title, kind = setting_title(name), field.annotation
    if get_origin(kind) is Literal:
        return st.selectbox(title, get_args(kind), get_args(kind).index(value), **shared)
    if get_origin(kind) is list and get_origin(get_args(kind)[0]) is Literal:
        return st.multiselect(title, get_args(get_args(kind)[0]), value, wrap=True, **shared)
    if get_origin(kind) is list:
        shown = ", ".join(count_label(item) if isinstance(item, int) else item for item in value)
        typed = st.text_input(title, shown, **shared)
        return value if typed == shown else split_counts(typed)
    if kind is bool:
        return st.toggle(title, value, **shared)
    if kind is float:
        return st.number_input(title, value=float(value), step=abs(value) / 10 or 0.1, format="%g", **shared)
    if kind is int:
        return st.number_input(title, value=value, step=1, **shared)
    shown = "" if value is None else str(value)  # the model converts what is typed
    return value if (typed := st.text_input(title, shown, **shared)) == shown else typed
