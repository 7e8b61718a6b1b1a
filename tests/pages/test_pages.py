import json
import re
import subprocess
import sys

import numpy as np
import openpyxl
import pytest

import isocore
from app import PAGES
from isocore.alignment import METHODS
from isocore.api.study import page_of
from isocore.io.vectors import text
from isocore.jobs import Job, jobs_in
from isocore.studies import STUDIES
from isocore.ui.shell.pair import BEST_FIT
from isocore.ui.widgets.studies import KEYS
from isocore.workspace import packing
from isocore.workspace.cache import Call
from isocore.workspace.snapshots import named_snapshots
from tests.pages.support import add_text, button, finish_jobs, metric, run_held_jobs, word_maps
from tests.support import awkward_space, rotated_pair, write_corpus, write_vec


def start_training(app, corpus):
    """The built-in corpus takes seconds to read, so most tests name a small one."""
    add_text(app, "corpus", corpus)
    button(app, "Start training").click().run()


@pytest.fixture
def corpus(tmp_path):
    return write_corpus(tmp_path / "corpus.txt", 4000)


@pytest.mark.parametrize("page", PAGES)
def test_every_page_opens_on_a_figure(open_page, pair, page):
    app = open_page(page, **pair, **{"view": "Precision and evidence"} if page == "dictionary" else {})
    assert not app.error
    assert app.get("plotly_chart") or word_maps(app)


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("words", [2, 30])
def test_a_useless_pair_gives_messages_and_no_traceback(open_page, workspace, pair, page, words):
    workspace.add_space(isocore.Space.from_array(np.zeros((words, 1)), name="flat"))
    assert open_page(page, source="left", target="flat", space="flat").title


@pytest.mark.parametrize("page", ["spectra", "persistence"])
def test_two_spaces_without_any_lexicon_are_still_measured(open_page, pair, page):
    app = open_page(page, **pair, lexicon="auto/spelled alike")
    assert not app.error
    assert app.get("plotly_chart")


def test_the_overview_judges_a_pair_with_a_lexicon_and_without(open_page, workspace, pair):
    app = open_page("overview", **pair, tokens="400k")
    expected = isocore.check("left", "right", lexicon="pairs", remedies=False).pairs[0]
    assert (app.success[0].proto.title, metric(app, "P@1")) == ("Aligns", f"{expected.scores()['p_at_1']:.3f}")
    finish_jobs(app, workspace)
    assert any("Spanish scores" in shown.value for shown in app.markdown)

    app = open_page("overview", **pair, lexicon="auto/spelled alike")
    finish_jobs(app, workspace)
    assert any("With no dictionary this is less sure" in shown.value for shown in app.markdown)


def test_the_page_shows_what_the_library_computes(open_page, pair):
    app = open_page("translate", **pair, method="VecMap", retrieval="CSLS", seeds="25")
    expected = isocore.align("left", "right", lexicon="pairs", method="vecmap", retrieval="csls", seed_pairs=25)
    assert (metric(app, "MRR"), metric(app, "Seed pairs")) == (f"{expected.mrr:.3f}", "25")
    app.text_input(key="look-up").set_value("s999").run()
    assert "is not among the 400 words" in app.error[0].value


def test_an_iterative_method_is_a_job(open_page, workspace, pair):
    app = open_page("translate", **pair, method="RCSLS")
    assert not app.metric
    app.select_slider(key="seeds").set_value(100).run().select_slider(key="seeds").set_value("All").run()
    assert len(jobs_in(workspace)) == 1
    finish_jobs(app, workspace)
    assert metric(app, "P@1") == f"{isocore.align('left', 'right', lexicon='pairs', method='rcsls').p_at_1:.3f}"


def test_a_word_list_changes_the_measured_words(open_page, pair):
    app = open_page("spectra", **pair, words="My own list", **{"word-list": "s1, s2 s3 s4 s5 absent"})
    assert metric(app, "Words") == "5"


def test_deleting_the_current_space_falls_back_to_the_demo(open_page, workspace, pair):
    app = open_page("spaces", **pair, space="left")
    button(app, "Delete the space").click().run()
    assert not app.exception
    assert not app.error
    assert "left" not in workspace.space_names()
    assert app.selectbox(key="source").value == "demo/en"
    button(app, "Restore").click().run()
    assert "left" in workspace.space_names()


@pytest.mark.parametrize(
    ("page", "key"),
    [
        ("overview", "target"),
        ("overview", "lexicon"),
        ("translate", "test"),
        ("spaces", "space"),
        ("train", "run"),
        ("learning_curves", "study"),
    ],
)
def test_a_link_to_what_is_gone_says_so_and_shows_nothing_in_its_place(open_page, page, key):
    app = open_page(page, **{key: "gone"})
    assert "deleted or renamed" in app.error[0].value
    assert not app.metric
    assert not app.get("plotly_chart")


@pytest.mark.parametrize("page", PAGES)
def test_a_damaged_description_breaks_no_page(open_page, workspace, pair, page):
    for kind in ("runs", "studies", "dictionaries"):
        workspace.folder(kind).add(kind, {})
    for description in list(workspace.root.glob("library/*/*/entry.json")):
        description.write_bytes(description.read_bytes()[:-3])
    chosen = {"study": "studies", "dictionary": "dictionaries", "spaces": "runs"}
    app = open_page(page, **pair, **chosen, view="Play it live", lesson="Sandbox")
    assert app.get("plotly_chart") if page == "what_if" else "are damaged" in app.error[0].value


def test_a_damaged_space_is_said_and_the_others_are_compared(open_page, workspace, pair):
    workspace.add_space(workspace.space("right"), "hurt")
    (workspace.space_items()["hurt"].folder / "words.json").write_text("[]", encoding="utf-8")
    app = open_page("compare", **pair, spaces=["left", "hurt", "right"])
    assert "damaged" in app.error[0].value
    [row] = app.dataframe[0].value.to_dict("records")
    assert f"{isocore.align('left', 'right', lexicon='pairs').p_at_1:.3f}" in " ".join(row.values())


def test_changed_words_need_one_language_and_the_page_offers_a_pair(open_page):
    app = open_page("neighbourhoods", list="Words that changed")
    button(app, "Try two halves of the novels").click().run()
    expected = isocore.changes("demo/novels-a", "demo/novels-b")
    assert list(app.dataframe[-1].value["word"][:20]) == list(expected.words[:20])


def test_a_download_brings_its_lexicon_and_its_notes(open_page, workspace, pair, mirror):
    source, target, lexicon = rotated_pair(words=300)
    for code, space in (("en", source), ("de", target)):
        mirror.files[f"/fasttext/vectors-wiki/wiki.{code}.vec"] = b"".join(text.encode(space.words, space.vectors))
    for part in ("0-5000", "5000-6500"):
        lines = "".join(f"{left} {right}\n" for left, right in lexicon.pairs)
        mirror.files[f"/arrival/dictionaries/en-de.{part}.txt"] = lines.encode()
    app = open_page("spaces", lexicon="demo/en-es")
    next(box for box in app.selectbox if box.label == "Target language").select("de").run()
    for _ in range(2):
        button(app, "Download").click().run()
        finish_jobs(app, workspace)
    assert [app.selectbox(key=key).value for key in ("source", "target", "lexicon")] == ["wiki.en", "wiki.de", BEST_FIT]
    assert any("already" in caption.value for caption in app.caption)


def test_a_lexicon_of_another_pair_is_pointed_out(open_page, pair):
    app = open_page("spectra", **pair, lexicon="demo/en-es")
    assert "may be for another pair" in app.warning[0].value
    button(app, "Use the lexicon that fits").click().run()
    assert not app.warning


@pytest.mark.parametrize(("sidebar", "used"), [("unit-center-unit", "none"), ("unit", "unit")])
def test_translate_says_whose_preprocessing_it_uses(open_page, workspace, pair, sidebar, used):
    chosen = {"method": METHODS["adversarial"].title, "preset.adversarial": "paper", "normalize": sidebar}
    app = open_page("translate", **pair, **chosen)
    assert any("is used in place of" in caption.value for caption in app.caption)
    ((job, _),) = jobs_in(workspace)
    assert packing.load(job.folder / "call.npz", workspace)[1]["normalize"] == used


def test_the_lexicon_form_asks_which_language_of_a_wiktionary(open_page, workspace, tmp_path):
    found = [{"code": "de", "word": "Eiche"}, {"code": "es", "word": "roble"}]
    (tmp_path / "en.jsonl").write_text(json.dumps({"word": "oak", "translations": found}), encoding="utf-8")
    app = open_page("spaces")
    next(box for box in app.text_input if box.label == "Lexicon file: path").set_value(str(tmp_path / "en.jsonl")).run()
    assert "several languages" in app.error[0].value
    next(box for box in app.selectbox if box.label == "Language").select("Spanish").run()
    button(app, "Add lexicon").click().run()
    assert workspace.lexicon("en").pairs == (("oak", "roble"),)


def test_the_lexicon_form_offers_sheets_and_the_header_and_outlasts_a_new_space(open_page, workspace, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["sun", "sol"])
    for row in (["Ours", "Theirs"], ["moon", "luna"]):
        (book["Night"] if "Night" in book else book.create_sheet("Night")).append(row)
    book.save(tmp_path / "words.xlsx")
    app = open_page("spaces")
    for label, path in (
        ("Lexicon file", tmp_path / "words.xlsx"),
        ("Vector file", write_vec(tmp_path / "a.vec", awkward_space())),
    ):
        next(box for box in app.text_input if box.label == f"{label}: path").set_value(str(path)).run()
    button(app, "Add as source").click().run()
    for label, value in (("Sheet", "Night"), ("The first row is", "A header")):
        next(box for box in app.selectbox if box.label == label).select(value).run()
    button(app, "Add lexicon").click().run()
    assert workspace.lexicon("words").pairs == (("moon", "luna"),)


def test_a_newcomer_trains_by_counting(open_page, workspace, pair, corpus, held_jobs):
    start_training(app := open_page("train"), corpus)
    run_held_jobs(app, workspace)
    assert "subword-svd-1/final" in workspace.space_names() and not app.error


def test_fasttext_takes_snapshots_by_default_and_the_run_is_studied(open_page, workspace, pair, corpus):
    start_training(app := open_page("train", algorithm="fastText"), corpus)
    finish_jobs(app, workspace)
    assert [name for name in workspace.space_names() if name.startswith("fasttext-1/")] == [
        f"fasttext-1/{label}" for label in ("30k", "100k", "final")
    ]
    assert any(caption.value.startswith(":material/info:") and "300k, 1M" in caption.value for caption in app.caption)
    assert len(app.get("plotly_chart")) == len(word_maps(app)) == 1

    app = open_page("learning_curves", **{"own-study": "true", "new-study": "Same-language control"})
    app.selectbox(key="study-source").select("Finished space fasttext-1/final")
    app.selectbox(key="study-target").select("Snapshots of fasttext-1").run()
    button(app, "Start the study").click().run()
    finish_jobs(app, workspace)
    assert not app.error
    assert app.selectbox(key="study").value == "same-language"
    assert app.get("plotly_chart")


def test_layers_are_imported_and_played_as_layers(open_page, workspace, pair, tmp_path):
    (tmp_path / "layers").mkdir()
    for layer in range(3):
        write_vec(tmp_path / "layers" / f"layer-{layer}.vec", rotated_pair(noise=layer)[1])
    app = open_page("train")
    next(box for box in app.text_input if box.label == "Snapshot files: path").set_value(str(tmp_path / "layers")).run()
    button(app, "Import").click().run()
    finish_jobs(app, workspace)
    labels = [f"At layer {layer}" for layer in range(3)]
    assert [frame["label"] for frame in word_maps(app)[0]["frames"]] == labels

    played = word_maps(open_page("explore", source="left", target="imported-1/1", **{"whole-series": "true"}))[0]
    assert [frame["label"] for frame in played["frames"]] == labels
    assert played["lines"][-1]["y"][0] == 1 > played["lines"][-1]["y"][1] > played["lines"][-1]["y"][2]


def test_the_server_has_pandas_before_its_first_visitor():
    script = """
import asyncio, sys
from isocore.ui.shell.server import server_options

async def start():
    async with server_options()["lifespan"](None):
        assert "pandas" in sys.modules

asyncio.run(start())
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_failed_run_is_a_message_on_the_page(open_page, workspace, pair, corpus):
    start_training(app := open_page("train", **{"subword-svd.default.min_count": "999999"}), corpus)
    finish_jobs(app, workspace)
    assert "leaves no words to train" in app.error[0].value


@pytest.mark.parametrize(("page", "kind"), [("learning_curves", "curves"), ("adversarial", "game")])
def test_every_recorded_study_draws_and_names_its_command(open_page, workspace, page, kind):
    app = open_page(page)
    for item in (item for item in workspace.study_items().values() if page_of(item) == kind):
        app.selectbox(key=KEYS[kind]).select(item.name).run()
        assert not app.exception
        assert not app.error
        assert any(item.details["command"] in caption.value for caption in app.caption)
        if kind == "curves":
            assert any("Click a ringed" in own.value for own in app.caption) == bool(named_snapshots(item)), item.name


def test_a_study_s_games_can_be_replayed_and_its_geometry_seen(open_page):
    replay = open_page("adversarial", games="Replay one game")
    before = replay.get("plotly_chart")[1].proto.spec
    slider = replay.select_slider(key="replay-step")
    slider.set_value(int(slider.options[1])).run()
    assert replay.get("plotly_chart")[1].proto.spec != before
    assert "centroids" in open_page("adversarial", games="The geometry of each").metric[0].label


@pytest.mark.parametrize("kind", [STUDIES[name].title for name in ("corpus-size", "many-languages", "topic-control")])
def test_an_empty_study_form_says_what_is_missing(open_page, kind):
    app = open_page("learning_curves", **{"own-study": "true", "new-study": kind})
    assert not app.error
    assert button(app, "Start the study").disabled
    assert any(re.match("Still to fill in: .*(Seed lexicon|two targets)", caption.value) for caption in app.caption)


@pytest.mark.parametrize("address", ["127.0.0.1", "0.0.0.0"])
def test_paths_are_asked_for_and_shown_only_on_loopback(open_page, workspace, monkeypatch, corpus, address):
    """Only the option is changed: nothing listens here."""
    monkeypatch.setattr("streamlit.get_option", {"server.address": address}.get)
    (workspace.root / "library").mkdir(parents=True)
    (workspace.root / "library" / "runs").touch()
    local = address == "127.0.0.1"
    assert any(box.label.endswith(": path") for box in open_page("spaces").text_input) == local

    job = Job.of(call := Call.to(workspace, isocore.train, {"corpus": corpus, "name": "run", "workspace": workspace}))
    job.start(call, "Training")
    finish_jobs(app := open_page("train"), workspace)
    assert (str(workspace.root) in app.error[0].value) == local


def test_a_study_that_the_address_names_by_its_title_outlives_a_rerun(open_page):
    app = open_page("adversarial", **{"game-study": "Recorded: English novels: normalisation control"})
    assert not app.run().error
    assert app.selectbox(key="game-study").options.count("Recorded: English novels: normalisation control") == 1
