"""The workspace's entries on a page: choosing one, renaming it, deleting it and bringing it back."""

from collections.abc import Callable, Mapping

import streamlit as st

from isocore.api.library import describe_size
from isocore.core.display.numbers import duration
from isocore.jobs import delete_entry
from isocore.ui.shell import pair, state, text
from isocore.workspace import KINDS
from isocore.workspace.items import UNDO_DAYS, Item, seconds_since_deletion

_WITH = {"run": " with its snapshots", "study": " with its table and spaces", "dictionary": " with your answers"}
_SPACE_WIDGETS = ("source", "target", "space")
_WIDGETS = {
    "space": _SPACE_WIDGETS,
    "lexicon": ("lexicon", "own-lexicon"),
    "text": ("text",),
    "run": ("run",),
    "dictionary": ("dictionary",),
    "study": ("study", "game-study"),
}


def choose(
    label: str, kind: str, items: Mapping[str, Item], first: str, key: str, title: Callable[[str], str] = str
) -> Item:
    """Show a list of entries, and what can be done with the chosen one if it is the user's own."""
    if st.session_state.get(key, first) is None:  # its entry has just been deleted
        st.session_state[key] = first if first in items else next(iter(items))
    state.follow_linked_name(key, items, title)
    names = state.with_missing(key, items, map(title, items))
    place, titles = names.index(first) if first in names else 0, {name: title(name) for name in items}
    width = 440 if kind == "study" else 340
    name = st.selectbox(label, names, place, lambda name: titles.get(name, name), key=key, width=width, **state.IN_URL)
    if name not in items:
        raise state.missing(kind, name)
    if name in state.workspace().folder(KINDS[kind]).items():
        _rename(items[name], kind)
        _delete(items[name], kind)
    return items[name]


def table(kind: str, items: Mapping[str, Item], sizes: dict[str, str]) -> None:
    columns = sizes | {"From": "origin", "Licence": "licence"}
    rows = [
        {kind: name} | {title: (item.details or {"origin": "Damaged"}).get(key) for title, key in columns.items()}
        for name, item in items.items()
    ]
    numbers = dict.fromkeys(sizes, st.column_config.NumberColumn(format="localized"))
    st.dataframe(rows, column_config=numbers, placeholder="")


def offer_restore(*kinds: str) -> None:
    deleted = [(kind, item) for kind in kinds for item in state.workspace().folder(KINDS[kind]).deleted().values()]
    if not deleted:
        return
    with st.expander(f"Deleted in the last {UNDO_DAYS} days", key="deleted"):
        for kind, item in reversed(deleted):
            with st.container(horizontal=True, vertical_alignment="center"), text.messages():
                facts = describe_size(kind, item), f"deleted {duration(seconds_since_deletion(item))} ago"
                st.markdown(f"The {kind} {text.code(item.name)}: {', '.join(filter(None, facts))}", width="content")
                if st.button("Restore", key=f"restore-{item.folder.name}", icon=":material/undo:"):
                    state.rerun_with(f"{text.code(state.workspace().restore(item.full_name, kind=kind))} is back.")


# A popover is keyed by its entry, so that it closes when the entry goes, and never stands open for the next.
def _rename(item: Item, kind: str) -> None:
    key = f"{item.folder.name}-{item.name}"
    with st.popover("Rename", icon=":material/edit:", key=f"rename-{key}"), st.form(f"name-{key}", border=False):
        typed = st.text_input("New name", item.name)
        if st.form_submit_button("Save", type="primary") and typed.strip() != item.name:
            with text.messages():
                name = state.workspace().rename(item.name, typed, kind=kind)
                chosen = {key: name + old.removeprefix(item.name) for key, old in _naming(item, kind).items()}
                pair.let_go()
                state.rerun_with(f"{text.code(item.name)} is now {text.code(name)}.", **chosen)


def _delete(item: Item, kind: str) -> None:
    with st.popover("Delete", icon=":material/delete:", key=f"delete-{item.folder.name}"), text.messages():
        st.markdown(f"Delete {text.code(item.name)}{_WITH.get(kind, '')}? You can restore it for {UNDO_DAYS} days.")
        if st.button(f"Delete the {kind}", key=f"confirm-{item.folder.name}", type="primary"):
            delete_entry(state.workspace(), item.name, kind)
            pair.let_go()
            reset = {key: pair.DEFAULTS.get(key) for key in _naming(item, kind)}
            state.rerun_with(f"{text.code(item.name)} was deleted.", **reset)


def _naming(item: Item, kind: str) -> dict[str, str]:
    """Return the widgets that name an entry, or a snapshot of it, with their values."""
    values = st.session_state
    named = [key for key in _WIDGETS[kind] if values.get(key) == item.name]
    owned = _SPACE_WIDGETS if kind in ("run", "study") else ()
    snapshots = [key for key in owned if (values.get(key) or "").startswith(f"{item.name}/")]
    return {key: values[key] for key in (*named, *snapshots)}
