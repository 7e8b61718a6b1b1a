"""A slider that plays spectra and neighbourhoods through a run's snapshots."""

import time
from collections.abc import Mapping

import streamlit as st

from isocore import plots
from isocore.api.explore import example_word, neighbourhoods
from isocore.core.display.numbers import abbreviate, show
from isocore.core.series import Axis
from isocore.evaluation.bli.result import AlignResult
from isocore.measures.result import MeasureResult
from isocore.ui.shell import figures, state, text
from isocore.ui.shell.pair import Pair, current
from isocore.ui.shell.sections import section

_FRAME_SECONDS = 1.2
_SPECTRUM_WORDS = 4_000


@section
def play(axis: Axis, frames: Mapping[int, tuple[str, str]], key: str) -> None:
    """``frames`` gives the names of the source and the target for each position on the axis."""
    if len(frames) < 2:
        return
    st.subheader("Play through the snapshots", anchor=False)
    short = axis.counts and len(set(map(abbreviate, frames))) == len(frames)
    labels = {abbreviate(at) if short else f"{at:,}" if axis.counts else str(at): at for at in frames}
    key, names = f"{key}-{axis.name}", list(labels)
    pairs = {own: Pair(*frames[count], normalize=current().normalize) for own, count in labels.items()}
    words = min(_SPECTRUM_WORDS, *(len(space) for pair in pairs.values() for space in (pair.source, pair.target)))
    slider, word_box, button = st.columns([5, 2, 1.5], vertical_alignment="bottom", gap="medium")
    label = slider.select_slider(axis.name.capitalize(), names, names[-1], key=key, **state.IN_URL)
    playing = st.session_state.get("playing") == key
    if button.button("Stop" if playing else "Play", icon=f":material/{'stop' if playing else 'play_arrow'}:"):
        if not playing:
            _frame(pairs[names[0]], words)
        state.rerun_with(**({"playing": None} if playing else {"playing": key, key: names[0]}))

    pair, where = pairs[label], axis.phrase.format(label)
    measured, aligned = _frame(pair, words)
    if measured is None or aligned is None:
        return
    typed = word_box.text_input("Source word", placeholder=example_word(aligned), key="played-word", **state.IN_URL)

    def open_word(side: str, word: str) -> None:
        state.request(source=pair.source_name, target=pair.target_name)
        figures.open_word(side, word)

    left, right = st.container(key="player").columns([1, 2])
    with left:
        reading = f"{where}: EVS {show(measured.evs)} on {words:,} words, RSIM {show(measured.rsim)}."
        figures.show(figures.kept(plots.laplacian_spectra, measured), "played-spectra", reading, on_click=open_word)
    with right, text.messages():
        graphs = neighbourhoods(aligned, typed.strip() or example_word(aligned), neighbours=8)
        reading = f"{where}, {len(graphs.shared)} of {len(graphs.source.words)} neighbours are shared."
        figures.show(plots.neighbourhood_graphs(graphs), "played-neighbourhoods", reading, on_click=open_word)
    if playing:
        later, due = names[names.index(label) + 1 :], time.monotonic() + _FRAME_SECONDS
        if later:  # computed before the slider moves on, or the figures would lag behind it
            _frame(pairs[later[0]], words)
        time.sleep(max(due - time.monotonic(), 0))
        state.rerun_with(**({key: later[0]} if later else {"playing": None}))


def _frame(pair: Pair, words: int) -> tuple[MeasureResult | None, AlignResult | None]:
    return pair.measure("evs", "rsim", settings={"evs_words": words}), pair.align()
