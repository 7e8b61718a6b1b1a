"""The parts of the Compare page."""

from contextlib import suppress
from typing import Any

import streamlit as st

from isocore.alignment import METHODS
from isocore.api.for_pages.comparisons import compare_stored, members
from isocore.api.series import Series
from isocore.comparison.result import CompareResult
from isocore.core.display.plurals import counted
from isocore.core.errors import InputError
from isocore.core.space import Space
from isocore.evaluation.bli.scores import SCORE_MEANINGS
from isocore.measures import SCORES
from isocore.ui.shell import state, text, work
from isocore.ui.shell.pair import current, is_large

EXAMPLE = [f"recorded/algorithms/{name}-a" for name in ("fastText", "GloVe", "CBOW", "Hyperwords-SGNS")]
_QUICK_PAIRS = 10
_SLOW_MEASURES = {"evs", "gh", "loops", "modularity"}


def choose(label: str, key: str, first: list[str], **look: Any) -> list[Space | Series]:
    """Return the chosen spaces and runs, opened. One that is gone or damaged is said, and left out."""
    workspace, opened = state.workspace(), list[Space | Series]()
    runs = workspace.folder("runs").items()
    names = [*runs, *workspace.space_names(), *st.query_params.get_all(key), *st.session_state.get(key, ())]
    options = list(filter(None, dict.fromkeys(names)))
    for name in st.multiselect(label, options, first, key=key, wrap=True, **look, **state.IN_URL):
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


def reading(result: CompareResult, score: str, *, curve: bool) -> str:
    meaning = SCORES[score].meaning if score in SCORES else SCORE_MEANINGS[score]
    if curve:
        alike = f" {SCORES[score].alike.capitalize()} is more alike." if score in SCORES else ""
        return f"{meaning}{alike} Click a point to open its pair."
    directed = " A cell translates from its row's space into its column's." * (score not in SCORES)
    together = " Similar spaces sit together." * (result.sources == result.targets and not result.sources.axis)
    return f"{meaning}{directed} Greener is more alike.{together} Click a cell to open its pair."
