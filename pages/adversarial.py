"""Alignment without a dictionary: where the GAN of Hartmann et al. fails, recorded and live, and what succeeds."""

from functools import partial

import streamlit as st

from isocore import plots
from isocore.api.study import open_study, study
from isocore.evaluation.bli.scores import SCORE_TITLES
from isocore.studies.tables.algorithms import AlgorithmTable
from isocore.ui.pages.adversarial import game, search
from isocore.ui.shell import browser, figures, state, text, work
from isocore.ui.shell.pair import current, show_only
from isocore.ui.shell.sections import open_tab
from isocore.ui.widgets import studies, study_form

SCORES = {SCORE_TITLES[key]: key for key in ("p_at_1", "p_at_10")}


def open_games(widget: str, source: str, target: str) -> None:
    browser.scroll_to(".st-key-chosen-pair")
    state.rerun_with(**{widget: game.label((source, target))})


st.title("Adversarial", anchor=False)
with open_tab(["Studies", "Play it live", "Watch the search", "Run a study"], "view") as title:
    if title in ("Studies", "Run a study"):
        show_only()
    if title == "Play it live":
        game.live(current())
    elif title == "Watch the search":
        search.watch(current())
    elif title == "Run a study":
        work.recent_jobs(study)
        study_form.new_game_study()
    else:
        controls = st.container(horizontal=True, vertical_alignment="bottom")
        with controls:
            item = studies.choose("game")
        if (result := open_study(item)) is None:
            work.recent_jobs(study)
            studies.offer_resume(item)
            st.stop()
        entry, key = result.entry, item.folder.name
        with controls:
            split = st.selectbox(
                "The two sides read", result.conditions["split"], key=f"{key}.split", width=200, **state.IN_URL
            )
            score = SCORES[st.selectbox("Score", SCORES, key="game-score", width=130, **state.IN_URL)]
        table = AlgorithmTable.of(result, split)
        pairs = {game.label(pair): pair for pair in table.pairs}
        text.answer(game.mean_scores(table, score))
        draw = plots.algorithm_matrices if result.settings["pairs"] == "all" else plots.scores_by_variant
        figures.show(
            figures.kept(draw, result, score, split=split),
            "algorithm-scores",
            "Each word should find itself, or its translation. Procrustes is given seed words, and shows that a "
            "rotation exists; the other methods must find it unaided. A run tends to find all or nothing, so hover to "
            "see each seed, and click to open its games below.",
            on_click=partial(open_games, f"{key}.pair"),
        )
        st.caption(f"{entry.summary} {entry.paper}.")

        with st.container(horizontal=True, vertical_alignment="bottom", key="chosen-pair"):
            first = min(1, len(pairs) - 1)
            pair = pairs[st.selectbox("Pair", pairs, first, key=f"{key}.pair", width=420, **state.IN_URL)]
            normalize = studies.fix_condition(result, "normalize", key)
            game.offer_pair(table, pair, item)
        game.details(result, table, pair, normalize)
        studies.provenance(item, result)
