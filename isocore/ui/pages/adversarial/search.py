"""The search that succeeds where the GAN fails, vote by vote."""

from typing import Any

import streamlit as st

from isocore.api.for_pages.searches import WatchedSearch, recorded_search, unmatched_topics, watch_search
from isocore.core.alignment import Trace
from isocore.evaluation.bli.scores import SCORE_MEANINGS
from isocore.ui.shell import figures, state, text, work
from isocore.ui.shell.pair import Pair
from isocore.ui.shell.sections import section
from isocore.ui.widgets import topics, trust


def watch(pair: Pair) -> None:
    st.caption(
        f"{text.space(pair.source_name)} against {text.space(pair.target_name)}, by `auto`. Each space is split into "
        "topics, and each way of matching them is a vote. Self-learning goes on from the sum of the votes. "
        "No word is looked at."
    )
    seed = st.number_input("Seed", 0, 999, key="search-seed", width=130, help="Each votes differently.", **state.IN_URL)
    recorded = recorded_search()
    is_recorded = (pair.source_name, pair.target_name) == recorded.topics.names and not seed
    if not (search := recorded if is_recorded else _live(pair, seed)):
        return
    _replay(search)
    if search.p_at_1 is not None:
        meaning = f"{SCORE_MEANINGS['p_at_1']} By CSLS, on all of the lexicon, which the search never saw."
        text.metrics({"P@1 of the polished map": (search.p_at_1, meaning)})
    trust.show(search.trust)
    if is_recorded:
        st.caption("This run is recorded. Another seed or another pair runs live.")


def _live(pair: Pair, seed: int) -> WatchedSearch | None:
    spaces: dict[str, Any] = {"source": pair.source, "target": pair.target}

    def draw(trace: Trace) -> None:
        if unmatched := work.compute(unmatched_topics, "Finding the topics", **spaces):
            so_far = WatchedSearch(unmatched, trace, None, None)
            st.markdown(f"**{so_far.stages()[-1]}**")
            figures.draw(topics.picture(so_far.at(-1)), "live-topics")

    given = spaces | {"lexicon": pair.lexicon if pair.has_translations else None, "seed": seed}
    return work.compute(watch_search, f"Searching {pair}", slow=True, button="Start the search", live=draw, **given)


@section
def _replay(search: WatchedSearch) -> None:
    stages = search.stages()
    stage = st.select_slider("Replay up to", stages, stages[-1], key="search-stage", **state.IN_URL)
    topics.show(search.at(stages.index(stage)))
