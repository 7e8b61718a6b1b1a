"""The words whose meaning changed between two spaces of one language."""

from typing import Any

import streamlit as st

from isocore import plots
from isocore.api.changes import changes
from isocore.ui.shell import figures, state, text, work
from isocore.ui.shell.pair import Pair, is_large
from isocore.ui.widgets import words

_LISTED, _QUICK_WORDS = 500, 20_000
_COLUMNS = {
    "word": st.column_config.TextColumn("Word"),
    "score": st.column_config.NumberColumn(
        "Score", format="%.1f", help="Standard deviations of noise beyond the usual."
    ),
    "significant": st.column_config.CheckboxColumn("Beyond noise"),
    "source_neighbours": st.column_config.ListColumn("Neighbours in the source"),
    "target_neighbours": st.column_config.ListColumn("Neighbours in the target"),
}


def show(pair: Pair) -> None:
    workspace = state.workspace()
    meaning = "Two spaces trained like these, between which nothing changed, such as of two halves of a corpus."
    names = st.multiselect(
        "Control",
        workspace.space_names(),
        key="control",
        max_selections=2,
        help=meaning,
        placeholder="Optional: two spaces that show the noise",
        **state.IN_URL,
    )
    control = [workspace.space(name) for name in names] if len(names) == 2 else None
    if len(names) == 1:
        st.caption("A control needs a second space.")
    spaces = pair.source, pair.target, *(control or ())
    options: dict[str, Any] = {"control": control, "normalize": pair.normalize, "max_words": max(map(len, spaces))}
    slow = is_large(*spaces) or len(pair.source) > _QUICK_WORDS
    if not (
        result := work.compute(
            changes, f"Changes of {pair}", slow=slow, source=pair.source, target=pair.target, **options
        )
    ):
        return
    text.answer(result.summary())
    reading = "Rare and isolated words move further by noise, so each is judged among its like. Click one to open it."
    figures.show(figures.kept(plots.changed_words, result), "changed-words", reading, on_click=words.walk_to)
    rows = [{key: row[key] for key in _COLUMNS} for row in result.records(_LISTED)]
    st.caption(f"The {len(rows)} that moved most. The file has all, with their frequency ranks.")
    st.dataframe(rows, column_config=_COLUMNS, hide_index=True)
    figures.download("All words", result.to_csv, "changes.csv")
    text.notes(result.notes)
