"""Train a space on a corpus, with snapshots on the way, and look at the runs in the workspace."""

import streamlit as st

from isocore.api.train import import_snapshots, parse_stops, train
from isocore.core.series import AXES
from isocore.training import ALGORITHMS
from isocore.ui.pages.train import runs
from isocore.ui.shell import state, text, work
from isocore.ui.widgets import entries, files, forms, texts
from isocore.workspace.run_stores import claim_run_name
from isocore.workspace.texts import BUILT_IN

workspace = state.workspace()
st.title("Train", anchor=False)
st.caption("Train word vectors, and keep the state of that one run at moments you choose.")

with st.container(border=True), text.messages():
    columns, new_text = st.columns([5, 5, 4, 6]), st.container()
    with columns[0]:
        meaning = f"{BUILT_IN} is an excerpt of the English Wikipedia, and trains in seconds."
        corpus = texts.choose("Corpus", "corpus", BUILT_IN, below=new_text, help=meaning, **state.IN_URL)
    with columns[1]:
        algorithm = forms.choose_entry("Algorithm", ALGORITHMS, "algorithm")
    entry = ALGORITHMS[algorithm]
    with columns[2]:
        preset = forms.choose_preset(entry, f"preset.{algorithm}", default="quick" if entry.pausable else "default")
    if entry.pausable:
        meaning = (
            "Token counts, across epochs. Leave it empty to have the fastText library train a model with its .bin."
        )
        stops = columns[3].text_input("Snapshots after", "30k, 100k, 300k, 1M", help=meaning)
    else:
        stops = ""
        columns[3].caption(f"{entry.title} takes one step. To watch a space being learnt, choose fastText or SGNS.")
    with st.expander("Settings"):
        settings = forms.edit(entry.configure(preset), f"{algorithm}.{preset}")
        meaning = "With one thread, the same seed gives the same vectors."
        seed = st.columns(4)[0].number_input("Random seed", 0, 2**31 - 1, help=meaning)
    with st.expander("How the corpus is split into words", key="split", on_change="rerun") as split, text.messages():
        if split.open and corpus:
            chosen = entry.configure(preset, settings)
            texts.show_preview(corpus, chosen.tokenizer, chosen.letters)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = forms.ask_name("Name of the run", runs.free_name(algorithm), "run-name", width=300)
        if st.button("Start training", type="primary", disabled=corpus is None):
            entry.configure(preset, settings)
            name, snapshots = claim_run_name(workspace, name), parse_stops(stops)
            options = {"preset": preset, "settings": settings, "seed": seed}
            work.start(
                train, f"Training {name}", corpus=corpus, algorithm=algorithm, name=name, snapshots=snapshots, **options
            )
            state.request_when_stored("run", name)
            st.rerun()

with st.expander("Import a series of spaces: snapshots, layers or periods"), text.messages():
    st.caption(
        "End each file's name with its number, as in `es-100k.vec`, `layer-0.npy`, `1990.vec` or `step-500.vec`, or "
        "list names and counts in `tokens.csv`. Or give one `.npz` or safetensors file of several matrices. "
        "One `labels.txt` can name the rows of all."
    )
    if folder := files.ask("Snapshot files", "snapshots", meaning="Any vector format.", several=True):
        name = forms.ask_name("Name of the imported run", runs.free_name("imported"), "import-name")
        axis = st.selectbox("Numbered by", AXES, None, placeholder="Told from the files' names")
        if st.button("Import"):
            name = workspace.check_owner_name(name)
            job = work.start(import_snapshots, f"Importing {name}", folder=folder, name=name, axis=axis)
            files.taken("snapshots", once=job.is_done)
            state.request_when_stored("run", name)
            st.rerun()

work.recent_jobs(train, import_snapshots)
with text.messages():
    runs.browse()
entries.offer_restore("run")
