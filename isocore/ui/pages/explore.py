"""The parts of the Explore page: which map is shown, first the source alone, then a sketch, then the whole."""

from collections.abc import Mapping

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from isocore.alignment import METHODS
from isocore.api.for_pages.word_maps import recorded_map
from isocore.atlas.agreement import MEANINGS, Basis
from isocore.atlas.regions import find_regions
from isocore.atlas.word_map import sketch, source_alone, whole_map
from isocore.core.series import Axis, axis_in
from isocore.plots.word_maps import MapFigure
from isocore.ui.shell import state, text, work
from isocore.ui.shell.pair import DEFAULTS, Pair
from isocore.ui.widgets import forms, word_map
from isocore.workspace.snapshots import named_snapshots, position

HEIGHT = "calc(100vh - 8.5rem)"

_RECORDED = Pair(*DEFAULTS.values()), "procrustes", None
_BASES: dict[str, Basis | None] = {"Translations": None, "Neighbours": "neighbours"}


def describe(pair: Pair) -> str:
    lexicon = "No lexicon" if pair.lacks_lexicon else text.code(pair.lexicon.name)
    spaces = f":blue[●]&nbsp;{text.space(pair.source_name)} &ensp; :orange[●]&nbsp;{text.space(pair.target_name)}"
    return f"{spaces} &ensp; :material/dictionary:&nbsp;{lexicon}"


def chosen_run(place: DeltaGenerator, pair: Pair) -> tuple[Axis, Mapping[int, Pair]] | None:
    """If the target is one of a run's spaces, offer to play through them all against the source."""
    run = state.workspace().folder("runs").items().get(pair.target_name.partition("/")[0])
    snapshots = list(named_snapshots(run).values()) if run else []
    if len(snapshots) < 2 or pair.target_name not in (item.name for item in snapshots):
        return None
    if not place.toggle("Play the whole series", key="whole-series", **state.IN_URL):
        return None
    frames = {
        position(item): Pair(pair.source_name, item.name, pair.lexicon_name, pair.normalize) for item in snapshots
    }
    return axis_in(snapshots[0].details), frames


def show_map(header: DeltaGenerator, pair: Pair) -> None:
    method, by = _choose_map(header, pair)
    picture, below = st.container(), st.container()
    with picture:
        if figure := _best_figure_so_far(pair, method, by, below):
            word_map.show(figure, "word-map", height=HEIGHT, in_address=True)
        elif alone := work.compute(source_alone, "Finding the source's topics", source=pair.source):
            word_map.show(word_map.kept(alone), "source-alone", height="calc(100vh - 18rem)")
    if figure:
        with header:
            word_map.offer_file(figure)


def _choose_map(place: DeltaGenerator, pair: Pair) -> tuple[str | None, Basis | None]:
    """Ask for the method and the form of agreement. Without a lexicon they are the verdict's, and by neighbours."""
    if pair != _RECORDED[0] and pair.lacks_lexicon:
        return None, "neighbours"
    with place.popover("Method"):
        method = forms.choose_entry("Method", METHODS, "method")
        meaning = "\n\n".join(f"**{name.capitalize()}:** {meaning}." for name, meaning in MEANINGS.items())
        meaning += "\n\nWhere few words have a listed translation, neighbours are used in any case."
        return method, _BASES[state.segments(st, "Agreement by", _BASES, "agreement", help=meaning)]


def _best_figure_so_far(pair: Pair, method: str | None, by: Basis | None, below: DeltaGenerator) -> MapFigure | None:
    """Return the finished map, or its sketch. The job shows ``below`` it, so that it does not jump at the end."""
    if (pair, method, by) == _RECORDED and (not _has_own_lexicons() or pair.lexicon.name == "demo/en-es"):
        return word_map.kept(recorded_map())
    iterative = method is not None and METHODS[method].iterative
    if (result := pair.align(slow=iterative, method=method) if method else pair.align()) is None:
        return None
    regions = work.compute(find_regions, f"Measuring where {pair} agree", slow=True, result=result, by=by)
    if regions is None:
        return None
    with below:
        finished = work.compute(whole_map, f"The finished map of {pair}", slow=True, result=result, regions=regions)
    shown = finished or work.compute(sketch, "Sketching the map", result=result, regions=regions)
    return word_map.kept(shown) if shown else None


def _has_own_lexicons() -> bool:
    """Say whether the user has stored a lexicon. If not, the demo's best fit is known without a search."""
    return bool(state.workspace().folder("lexicons").items())
