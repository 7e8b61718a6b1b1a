"""The parts of the Compare page."""

from contextlib import suppress
from operator import itemgetter
from typing import Any

import streamlit as st

from isocore.alignment import METHODS
from isocore.api.for_pages.comparisons import compare_stored, members
from isocore.api.series import Series
from isocore.comparison.result import CompareResult
from isocore.core.display.numbers import show
from isocore.core.display.plurals import counted
from isocore.core.display.titles import space_title
from isocore.core.errors import InputError
from isocore.core.space import Space
from isocore.evaluation.bli.scores import SCORE_MEANINGS
from isocore.measures import SCORES
from isocore.plots.comparison import short_titles
from isocore.ui.shell import state, text, work
from isocore.ui.shell.pair import current, is_large

_EXAMPLE = [f"recorded/algorithms/{name}-a" for name in ("fastText", "GloVe", "CBOW", "Hyperwords-SGNS")]
_QUICK_PAIRS = 10
_SLOW_MEASURES = {"evs", "gh", "loops", "modularity"}


def first_spaces() -> list[str]:
    """Return what the page opens on: some of the user's own spaces, if there are two, and else four algorithms."""
    stored = list(state.workspace().folder("spaces").items())
    return stored[: len(_EXAMPLE)] if len(stored) > 1 else _EXAMPLE


def choose(label: str, key: str, first: list[str], **look: Any) -> list[Space | Series]:
    """Return the chosen spaces and runs, opened. One that is gone or damaged is said, and left out."""
    workspace, opened = state.workspace(), list[Space | Series]()
    runs = workspace.folder("runs").items()
    names = {space_title(name): name for name in (*runs, *workspace.space_names())}
    linked = [names.get(title, title) for title in st.query_params.get_all(key)]
    options = list(filter(None, dict.fromkeys([*names.values(), *linked, *st.session_state.get(key, ())])))
    arriving = key not in st.session_state
    chosen = st.multiselect(label, options, first, space_title, key=key, wrap=True, **look, **state.IN_URL)
    if arriving and set(filter(None, linked)) - set(chosen):  # a link has names, where Streamlit expects titles
        state.rerun_with(**{key: linked})
    for name in chosen:
        with text.messages():
            opened.append(Series.of(workspace, runs[name]) if name in runs else workspace.space(name))
    return opened


def count_pairs(spaces: list[Space | Series], against: list[Space | Series]) -> int:
    count = len(members(spaces))
    return count * len(members(against)) if against else count * (count - 1) // 2


def compute(spaces: list[Space | Series], against: list[Space | Series], **options: Any) -> CompareResult | None:
    workspace, pairs, lexicons = state.workspace(), count_pairs(spaces, against), []
    for name in workspace.lexicon_names():
        with suppress(InputError):  # the Spaces page says which are damaged
            lexicons.append(workspace.lexicon(name))
    slow = pairs > _QUICK_PAIRS or is_large(*members(spaces + against)) or bool(_SLOW_MEASURES & set(options["only"]))
    slow |= any(METHODS[name].iterative for name in options["method"])
    options |= {"spaces": spaces, "against": against, "lexicons": lexicons, "normalize": current().normalize}
    return work.compute(
        compare_stored, f"Comparing {counted(pairs, 'pair')}", slow=slow, button="Compare them", **options
    )


def extremes(result: CompareResult, score: str, method: str) -> str:
    """Name the pairs with the lowest and the highest score, among those that have a lexicon if any has."""
    rows = [row for row in result.cells(method).values() if row.value(score) is not None]
    rows = [row for row in rows if row.source != row.target] or rows
    if not (rows := [row for row in rows if not row.lookalikes] or rows):
        return f"No pair has a value of {result.titles[score]}."
    short = short_titles(name for row in rows for name in (row.source, row.target))
    joiner = "and" if score in SCORES else "into"
    scored = sorted(
        ((row.value(score), f"“{short[row.source]}” {joiner} “{short[row.target]}”") for row in rows),
        key=itemgetter(0),
    )
    lowest, highest = (f"{show(value)} for {pair}" for value, pair in (scored[0], scored[-1]))
    span = highest if scored[0][0] == scored[-1][0] else f"between {lowest}, and {highest}"
    caveat = " There was no lexicon, only words spelled alike." if rows[0].lookalikes else ""
    return f"{result.titles[score]} is {span}.{caveat}"


def reading(result: CompareResult, score: str, *, curve: bool) -> str:
    meaning = SCORES[score].meaning if score in SCORES else SCORE_MEANINGS[score]
    if curve:
        alike = f" {SCORES[score].alike.capitalize()} is more alike." if score in SCORES else ""
        return f"{meaning}{alike} Click a point to open its pair."
    directed = " A cell translates from its row's space into its column's." * (score not in SCORES)
    together = " Similar spaces sit together." * (result.sources == result.targets and not result.sources.axis)
    return f"{meaning}{directed} Greener is more alike.{together} Click a cell to open its pair."
