import numpy as np
import pytest

import isocore
from app import PAGES
from isocore.api.study import page_of
from isocore.jobs import jobs_in
from isocore.studies import STUDIES
from isocore.ui.studies import KEYS
from tests.support import rotated_pair, wait_until


@pytest.fixture
def pair(workspace):
    source, target, lexicon = rotated_pair(noise=0.6)
    workspace.add_space(source), workspace.add_space(target), workspace.add_lexicon(lexicon)
    yield {"source": "left", "target": "right"}
    for job, _ in jobs_in(workspace):
        job.cancel()


def metric(app, label):
    return next(shown.value for shown in app.metric if shown.label == label)


def button(app, label):
    return next(shown for shown in app.button if shown.label == label)


def finish_jobs(app, workspace):
    wait_until(lambda: all(status.state != "running" for _, status in jobs_in(workspace)))
    app.run()
    assert not app.exception


@pytest.mark.parametrize("page", PAGES)
def test_every_page_opens_on_a_figure(open_page, pair, page):
    app = open_page(page, **pair)
    assert not app.error
    assert app.get("plotly_chart")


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
    app = open_page("translate", **pair, method="VecMap", retrieval="csls", seeds="25")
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
    button(app, "Delete for good").click().run()
    assert not app.exception
    assert "left" not in workspace.space_names()
    assert app.selectbox(key="source").value == "demo/en"


def test_a_newcomer_trains_with_the_defaults_and_studies_the_run(open_page, workspace, pair):
    app = open_page("train")
    button(app, "Start training").click().run()
    finish_jobs(app, workspace)
    assert [name for name in workspace.space_names() if name.startswith("fasttext-1/")] == [
        f"fasttext-1/{label}" for label in ("30k", "100k", "300k", "1M", "final")
    ]
    assert len(app.get("plotly_chart")) == 3

    app = open_page("learning_curves", **{"own-study": "true", "new-study": "Same-language control"})
    app.selectbox(key="study-source").select("Finished space fasttext-1/final")
    app.selectbox(key="study-target").select("Snapshots of fasttext-1").run()
    button(app, "Start the study").click().run()
    finish_jobs(app, workspace)
    assert not app.error
    assert app.selectbox(key="study").value == "same-language"
    assert app.get("plotly_chart")


def test_a_failed_run_is_a_message_on_the_page(open_page, workspace, pair):
    app = open_page("train", **{"fasttext.quick.min_count": "999999"})
    button(app, "Start training").click().run()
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


def test_a_study_s_games_can_be_replayed_and_its_geometry_seen(open_page):
    replay = open_page("adversarial", games="Replay one game")
    before = replay.get("plotly_chart")[1].proto.spec
    slider = replay.select_slider(key="replay-step")
    slider.set_value(int(slider.options[1])).run()
    assert replay.get("plotly_chart")[1].proto.spec != before
    assert "centroids" in open_page("adversarial", games="The geometry of each").metric[0].label


@pytest.mark.parametrize("kind", [entry.title for entry in STUDIES.values() if entry.table in ("languages", "topics")])
def test_an_empty_study_form_says_what_is_missing(open_page, kind):
    app = open_page("learning_curves", **{"own-study": "true", "new-study": kind})
    button(app, "Start the study").click().run()
    assert not app.exception
    assert "etting" in app.error[0].value


@pytest.mark.parametrize("address", ["127.0.0.1", "0.0.0.0"])
def test_paths_are_asked_for_and_shown_only_on_loopback(open_page, workspace, monkeypatch, address):
    """Only the option is changed: nothing listens here."""
    monkeypatch.setattr("streamlit.get_option", {"server.address": address}.get)
    (workspace.root / "library").mkdir(parents=True)
    (workspace.root / "library" / "runs").touch()
    local = address == "127.0.0.1"
    assert any(box.label.endswith(": path") for box in open_page("spaces").text_input) == local

    app = open_page("train")
    button(app, "Start training").click().run()
    finish_jobs(app, workspace)
    assert (str(workspace.root) in app.error[0].value) == local
