"""The Translate page's controls: which map is fitted, and on what."""

import streamlit as st

from isocore.alignment import METHODS
from isocore.core.kernel.similarity import RETRIEVALS
from isocore.core.normalize import DEFAULT_NORMALIZATION
from isocore.evaluation.bli.result import AlignResult
from isocore.ui.shell import state, text
from isocore.ui.shell.pair import Pair
from isocore.ui.widgets import forms

_ALL_SEEDS = "All"
_SEEDS = [25, 50, 100, 250, 500, 1000, 2500, 5000, _ALL_SEEDS]
_MAPS = "As on Overview", "By a method"


def chosen_map(pair: Pair) -> AlignResult | None:
    """Without a lexicon, open on the map that the verdict rests on."""
    if pair.lacks_lexicon and state.segments(st, "Map", _MAPS, "map") == _MAPS[0]:
        st.caption("With no lexicon, it is tested on held-out words that are spelled alike, or nearly so.")
        return pair.align()
    return _by_method(pair)


def _by_method(pair: Pair) -> AlignResult | None:
    columns = st.columns([3, 2, 3, 2])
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
    meaning = "*nn* takes the nearest word by cosine. *csls* marks down words that are near to everything."
    retrieval = state.segments(columns[3], "Retrieval", RETRIEVALS, "retrieval", help=meaning)
    with st.expander("Settings and test lexicon"):
        settings = forms.edit(method.configure(preset), f"{name}.{preset}", without=["normalize"])
        stored = state.with_missing("test", state.workspace().lexicon_names())
        held_out = st.selectbox(
            "Test on", stored, None, key="test", placeholder="Words held out of the lexicon", **state.IN_URL
        )

    options = {"method": name, "retrieval": retrieval, "preset": preset, "settings": settings}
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
