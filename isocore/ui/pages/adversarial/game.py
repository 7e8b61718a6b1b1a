"""The GAN: a study's recorded games, and one played live."""

from functools import partial

import plotly.graph_objects as go
import streamlit as st

from isocore import plots
from isocore.alignment import METHODS
from isocore.alignment.unsupervised.muse import ADVERSARIAL
from isocore.api.for_pages.searches import play
from isocore.core.alignment import Trace
from isocore.evaluation.bli.scores import SCORE_MEANINGS, SCORE_TITLES
from isocore.measures.geometry import DESCRIPTIONS
from isocore.plots.gan import loss_path
from isocore.studies.engine.study import method_settings
from isocore.studies.tables.algorithms import GAME, AlgorithmTable
from isocore.studies.tables.result import StudyResult
from isocore.ui.shell import figures, state, text, work
from isocore.ui.shell.pair import Pair
from isocore.ui.shell.sections import open_tab, section
from isocore.ui.widgets import forms, trust, word_map
from isocore.workspace.items import Item

EXAMPLES = {
    "Same algorithm": ("demo/novels-a", "demo/novels-b"),
    "Different algorithms": ("recorded/algorithms/GloVe-a", "recorded/algorithms/fastText-b"),
}

_TRACE_READING = (
    "When the map wins, P@1 leaps, and the discriminator's loss often turns upward. The criterion, the mean cosine of "
    "a word to its translation by CSLS, picks the map to keep. P@1 is only watched: it never steers the run."
)
_PATH_READING = (
    "At each stop a new discriminator is trained against the frozen map. The map wants this loss high. If it dips "
    "before it rises, the GAN sat in a local optimum, as the paper guesses; if it ends lower than it "
    "starts, the wrong map fools the discriminator better than the right one."
)


def label(pair: tuple[str, str]) -> str:
    return " → ".join(pair)


def mean_scores(table: AlgorithmTable, score: str) -> str:
    """Give each method's mean score where the two spaces were trained alike, and where they were not."""
    runs = table.runs()
    alike = runs["source_variant"] == runs["target_variant"]
    groups = {"trained alike": runs[alike], "trained differently": runs[~alike]}
    means = {kind: rows.groupby("method", sort=False)[score].mean() for kind, rows in groups.items() if len(rows)}
    sentences = []
    for kind, by_method in means.items():
        listed = "; ".join(f"{mean:.2f} by {METHODS[name].title}" for name, mean in by_method.items())
        sentences.append(f"Between spaces {kind}, the mean {SCORE_TITLES[score]} is {listed}.")
    return " ".join(sentences)


@section
def details(result: StudyResult, table: AlgorithmTable, pair: tuple[str, str], normalize: str) -> None:
    """Show the chosen pair's games, if the study played any, and its geometry."""
    if not table.traces(pair, normalize):
        st.subheader("The geometry of each", anchor=False)
        _geometry(result, table, pair)
        return
    changes = {GAME: result.settings["method_settings"].get(GAME, {})}
    smoothing = method_settings({GAME: ADVERSARIAL}, changes)[GAME]["smoothing"]
    titles = ["The discriminator's loss", "Replay one game", "The geometry of each"]
    with open_tab(titles, "games") as title:
        if title == "The geometry of each":
            _geometry(result, table, pair)
        else:
            (_replay if title == "Replay one game" else _overlay)(table, pair, normalize, smoothing)


def _overlay(table: AlgorithmTable, chosen: tuple[str, str], normalize: str, smoothing: float) -> None:
    reading = (
        "A line for each run (the paper's Figure 2). At the upper line the discriminator can only guess; "
        "at the lower one it is never wrong, and the map has lost."
    )
    figures.show(figures.kept(_losses, table, chosen, normalize, smoothing), "discriminator-losses", reading)


def _losses(table: AlgorithmTable, chosen: tuple[str, str], normalize: str, smoothing: float) -> go.Figure:
    groups: dict[str, dict[str, Trace]] = {"Same variant": {}, "Different variants": {}, label(chosen): {}}
    for pair in table.pairs:
        group = label(pair) if pair == chosen else "Same variant" if pair[0] == pair[1] else "Different variants"
        groups[group] |= {f"{label(pair)}, seed {seed}": trace for seed, trace in table.traces(pair, normalize).items()}
    return plots.discriminator_losses(groups, smoothing=smoothing)


def _replay(table: AlgorithmTable, pair: tuple[str, str], normalize: str, smoothing: float) -> None:
    traces = table.traces(pair, normalize)
    left, right = st.columns([1, 4], gap="large")
    seed = left.selectbox("Seed", list(traces), key="replay-seed", **state.IN_URL)
    steps = [int(step) for step in traces[seed]["step"]]
    until = right.select_slider("Replay up to step", [0, *steps], steps[-1], key="replay-step", **state.IN_URL)
    figures.show(plots.game_trace(traces[seed], until=max(until, 1), smoothing=smoothing), "replay", _TRACE_READING)
    for seed, path in table.traces(pair, normalize, path=True).items():
        st.subheader(f"From the GAN's map to the right one, seed {seed}", anchor=False)
        figures.show(loss_path(path, smoothing=smoothing), "recorded-path", _PATH_READING)


def offer_pair(table: AlgorithmTable, pair: tuple[str, str], item: Item) -> None:
    source, target = (f"{item.name}/{name}" for name in table.space_names(pair))
    if {source, target} <= set(state.workspace().space_names()):
        chosen = {"source": source, "target": target, "view": "Play it live"}
        st.button("Play this pair live", on_click=state.request, kwargs=chosen, icon=":material/play_arrow:")


def _geometry(result: StudyResult, table: AlgorithmTable, pair: tuple[str, str]) -> None:
    reading = (
        "The vectors as trained (section 2.3). Far from 0, the words share a direction; a slope ties it to frequency."
    )
    figures.show(figures.kept(plots.mean_direction_by_variant, result), "mean-direction-by-variant", reading)
    overall = AlgorithmTable.of(result).geometry()
    means = overall[overall["step"].isna()].pivot_table("value", "target_variant", "measure", sort=False)
    columns = {
        key: st.column_config.NumberColumn(DESCRIPTIONS[key][0], help=DESCRIPTIONS[key][1], format="%.4f")
        for key in means
    }
    left, right = st.columns([3, 2], gap="large")
    left.dataframe(means.rename_axis("Variant"), column_config=columns)
    with right:
        meaning = (
            "The cosine of the chosen pair's two mean vectors. Near 0, the identity is a poor start (section 3.4)."
        )
        text.metrics({"Cosine of the pair's centroids": (table.centroid_cosine(pair), meaning)})


def live(pair: Pair) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        preset = forms.choose_preset(ADVERSARIAL, f"preset.{GAME}")
        seed = st.number_input(
            "Seed", 0, 999, key="game-seed", width=130, help="Each plays differently.", **state.IN_URL
        )
        for title, (source, target) in EXAMPLES.items():
            meaning = "Makes two English spaces the pair in the sidebar."
            st.button(title, on_click=state.request, kwargs={"source": source, "target": target}, help=meaning)
    with st.expander("Settings"):
        changes = forms.edit(ADVERSARIAL.configure(preset), f"{GAME}.{preset}")
    settings = ADVERSARIAL.configure(preset, changes)
    duration = "Hours with this preset." if preset == "paper" else "Under a minute with the default settings."
    st.caption(f"{text.space(pair.source_name)} against {text.space(pair.target_name)}. {duration}")
    draw = partial(plots.game_trace, until=settings.epochs * settings.rounds, smoothing=settings.smoothing)
    played = work.compute(
        play,
        f"The game of {pair}",
        slow=True,
        button="Start the game",
        live=lambda trace: figures.draw(draw(trace), "live-game"),
        source=pair.source,
        target=pair.target,
        lexicon=pair.lexicon if pair.has_translations else None,
        preset=preset,
        settings=changes,
        seed=seed,
    )
    if played is None:
        return
    result = played.result
    if played.motion:
        word_map.show(figure := word_map.kept(played.motion), "motion-game")
        word_map.offer_file(figure)
    figures.show(draw(result.alignment.trace, refined=result.p_at_1), "game", _TRACE_READING)
    shown = (key for key in ("p_at_1", "p_at_10") if key in result.scores)
    text.metrics(
        {f"{SCORE_TITLES[key]} after refinement": (result.scores[key].value, SCORE_MEANINGS[key]) for key in shown}
    )
    trust.show(result.alignment.trust)
    text.notes(result.notes)
    onward = {"view": "Watch the search"}
    st.button("Watch the best search", on_click=state.request, kwargs=onward, icon=":material/arrow_forward:")
    if played.path:
        st.subheader("From the GAN's map to the right one", anchor=False)
        figures.show(loss_path(played.path, smoothing=settings.smoothing), "path", _PATH_READING)
