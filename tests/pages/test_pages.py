import numpy as np
import pytest

import isocore
from app import PAGES
from isocore.jobs import jobs_in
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


@pytest.mark.parametrize("page", ["overview", "spectra", "persistence"])
def test_two_spaces_without_any_lexicon_are_still_measured(open_page, pair, page):
    app = open_page(page, **pair, lexicon="auto/spelled alike")
    assert not app.error
    assert app.get("plotly_chart")
    assert ("needs some translations" in "".join(info.value for info in app.info)) == (page == "overview")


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


def test_every_recorded_study_draws_and_names_its_command(open_page, workspace):
    app = open_page("learning_curves")
    for name, item in workspace.study_items().items():
        app.selectbox(key="study").select(name).run()
        assert not app.exception
        assert not app.error
        assert any(item.details["command"] in caption.value for caption in app.caption)
