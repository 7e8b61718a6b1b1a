"""The parts of the Translate page: which map is fitted, and its mistakes."""

from typing import Any

import streamlit as st

from isocore.alignment import METHODS
from isocore.api.explore import answers
from isocore.core.display.numbers import show
from isocore.core.display.plurals import counted
from isocore.core.normalize import DEFAULT_NORMALIZATION
from isocore.evaluation.bli.result import AlignResult
from isocore.evaluation.bli.scores import SCORE_MEANINGS, SCORE_TITLES
from isocore.io.tables import to_csv
from isocore.ui.shell import figures, state, text
from isocore.ui.shell.pair import Pair
from isocore.ui.widgets import exports, forms

_ALL_SEEDS = "All"
_SEEDS = [25, 50, 100, 250, 500, 1000, 2500, 5000, _ALL_SEEDS]
_MAPS = "As on Overview", "By a method"


def chosen_map(pair: Pair) -> AlignResult | None:
    """Ask which map to show, and return it. Without a lexicon, that is at first the verdict's."""
    if pair.lacks_lexicon and state.segments(st, "Map", _MAPS, "map") == _MAPS[0]:
        st.caption("With no lexicon, it is tested on held-out words that are spelled alike, or nearly so.")
        return pair.align()
    return _by_method(pair)


def _by_method(pair: Pair) -> AlignResult | None:
    columns = st.columns([4, 3, 3, 3])
    with columns[0]:
        name = forms.choose_entry("Method", METHODS, "method")
    method = METHODS[name]
    with columns[1]:
        preset = forms.choose_preset(method, f"preset.{name}")
    meaning = "How many of the lexicon's pairs the map may learn from. The test words are held out in any case."
    seed_pairs = columns[2].select_slider(
        "Seed pairs",
        _SEEDS,
        _ALL_SEEDS,
        key="seeds",
        disabled=method.needs != "seed pairs",
        help=meaning,
        **state.IN_URL,
    )
    retrieval = forms.choose_retrieval(columns[3])
    with st.expander("Settings and test lexicon"):
        settings = forms.edit(method.configure(preset), f"{name}.{preset}", without=["normalize"])
        stored = state.with_missing("test", state.workspace().lexicon_names())
        held_out = st.selectbox(
            "Test on", stored, None, key="test", placeholder="Words held out of the lexicon", **state.IN_URL
        )

    options: dict[str, Any] = {"method": name, "retrieval": retrieval, "preset": preset, "settings": settings}
    if (its_own := method.presets.get(preset, {}).get("normalize", pair.normalize)) != pair.normalize:
        if pair.normalize == DEFAULT_NORMALIZATION:
            options["normalize"] = its_own
            text.notes(
                [f'This preset has its own preprocessing, "{its_own}", which is used in place of the sidebar\'s.']
            )
        else:
            text.notes(
                [f'The sidebar\'s preprocessing, "{pair.normalize}", is used in place of this preset\'s, "{its_own}".']
            )
    if method.needs == "seed pairs" and seed_pairs != _ALL_SEEDS:
        options["seed_pairs"] = seed_pairs
    if held_out:
        seeds = pair.lexicon if method.needs == "seed pairs" else None
        options |= {"lexicon": None, "train": seeds, "test": pair.stored_lexicon(held_out)}
    return pair.align(slow=method.iterative, **options)


def headline(result: AlignResult, *, on_lookalikes: bool) -> str:
    """Say how many test words the map gets right, beside chance."""
    method = METHODS[result.alignment.method].title
    doubt = " The map is not trusted." * (result.trusted is False)
    if result.p_at_1 is None:
        return f"{method} gave a map, but there is no lexicon to score it by.{doubt}"
    expected = "the word spelled alike" if on_lookalikes else "a right translation"
    return (
        f"{method} puts {expected} first for {round(result.p_at_1 * result.queries):,} of "
        f"{counted(result.queries, 'test word')}: a P@1 of {show(result.p_at_1)}, where chance gives "
        f"{show(result.shuffled_p_at_1)}.{doubt}"
    )


def scores(result: AlignResult) -> None:
    shown: dict[str, tuple[float | None, str]] = {
        SCORE_TITLES[key]: (score.value, f"{SCORE_MEANINGS[key]} 95% interval: {score.low:.3f} to {score.high:.3f}.")
        for key, score in result.scores.items()
    }
    if (unlike := result.p_at_1_without_copies) not in (None, result.p_at_1):
        shown["P@1 without copies"] = unlike, SCORE_MEANINGS["p_at_1_without_copies"]
    coverage = "The share of the lexicon's source words that both spaces can be tested on. The scores count only those."
    shown["Coverage"] = result.coverage, coverage
    shown["Seed pairs"] = len(result.protocol.seeds), "Translations that the map was fitted on."
    text.metrics(shown, chance={"P@1": result.shuffled_p_at_1})


def mistakes(result: AlignResult, *, on_lookalikes: bool) -> None:
    """List the test words whose first candidate is not the expected word, and offer the map's files."""
    title, expected = ("Other choices", "Spelled alike") if on_lookalikes else ("Mistakes", "The lexicon says")
    st.subheader(title, anchor=False)
    header = ["Word", "Frequency rank", "First candidate", expected, "Its rank"]
    missed = [a for a in answers(result) if a.rank > 1]
    rows = [[a.word, a.frequency_rank, a.first, ", ".join(a.translations), a.rank] for a in missed]
    count = f"{len(rows):,} of {counted(result.queries, 'test word')}"
    near = sum(answer.rank <= 10 for answer in missed)
    reading = (
        f"For {count} the map prefers another word to the one spelled alike. It may be right, as "
        "that one is often no translation."
        if on_lookalikes
        else f"{count}. For {near:,} of them, a right translation is among the first ten."
    )
    st.caption(f"{reading} Select a row to open its neighbourhoods.")
    event = st.dataframe(
        [dict(zip(header, row, strict=True)) for row in rows], on_select="rerun", selection_mode="single-row"
    )
    for place in event["selection"]["rows"]:
        figures.open_word("source", missed[place].word)
    exports.offer(result, more={title: (f"{title.lower().replace(' ', '-')}.csv", lambda: to_csv(header, rows))})
