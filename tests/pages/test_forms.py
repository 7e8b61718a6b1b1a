"""What a form's job does to the page: nothing is lost if it fails, and no click is misled while it runs."""

import pytest

import isocore
from isocore.io.vectors import text
from isocore.jobs import jobs_in, worker
from tests.pages.support import add_text, button, field, run_held_jobs
from tests.support import rotated_pair, write_corpus, write_vec

pytestmark = pytest.mark.usefixtures("held_jobs")

CUT_SHORT = "2 3\na 1 2 3\nb 1\n"


def sidebar(app):
    return [app.selectbox(key=key).value for key in ("source", "target", "lexicon")]


@pytest.fixture
def layers(tmp_path):
    (folder := tmp_path / "layers").mkdir()
    for layer in range(2):
        write_vec(folder / f"layer-{layer}.vec", rotated_pair(noise=layer)[1])
    return folder


@pytest.fixture
def importing(open_page, workspace, layers):
    """The Train page with two runs, the second chosen, and the import of a third under way."""
    for name in ("first", "second"):
        isocore.import_snapshots(layers, name, workspace=workspace)
    app = open_page("train", run="second")
    field(app, "Snapshot files: path").set_value(str(layers)).run()
    field(app, "Name of the imported run").set_value("new").run()
    return button(app, "Import").click().run()


@pytest.fixture
def reading(open_page, monkeypatch, tmp_path):
    """The Spaces page, with a job that reads mine.vec as the source."""
    monkeypatch.setattr("isocore.ui.pages.spaces.uploads._JOB_FROM_BYTES", 0)
    app = open_page("spaces")
    field(app, "Vector file: path").set_value(str(write_vec(tmp_path / "mine.vec", rotated_pair()[0]))).run()
    field(app, "Name").set_value("ours").run()
    return button(app, "Add as source").click().run()


def test_a_list_turns_to_a_new_run_with_the_click_that_starts_it(importing, workspace):
    assert importing.selectbox(key="run").value == "new"
    assert "on its way" in importing.info[0].value and not importing.error
    run_held_jobs(importing, workspace)
    assert button(importing, "Delete the run") and importing.selectbox(key="run").value == "new"
    assert not field(importing, "Snapshot files: path").value


def test_a_click_on_an_older_run_counts_though_a_new_one_has_just_been_stored(importing, workspace):
    importing.selectbox(key="run").select("first").run()
    worker.work(jobs_in(workspace)[0][0].folder)
    button(importing, "Delete the run").click().run()
    assert set(workspace.folder("runs").items()) == {"second", "new"}


def test_a_failed_import_leaves_the_form_and_the_list_as_they_were(importing, workspace, layers):
    (layers / "layer-1.vec").write_text(CUT_SHORT, encoding="utf-8")
    run_held_jobs(importing, workspace)
    assert ["too few numbers" in error.value for error in importing.error] == [True]
    assert field(importing, "Snapshot files: path").value == str(layers)
    assert field(importing, "Name of the imported run").value == "new"
    assert importing.selectbox(key="run").value == "second"


def test_a_list_turns_to_a_new_study_with_the_click_that_starts_it(open_page, workspace):
    app = open_page("learning_curves", **{"own-study": "true", "new-study": "Same-language control"})
    before = app.selectbox(key="study").value
    button(app, "Start the study").click().run()
    assert app.selectbox(key="study").value == "same-language" and not app.error
    button(app, "Cancel").click().run()
    assert app.selectbox(key="study").value == before and not app.error


def test_a_typed_name_outlasts_another_algorithm_and_an_untouched_one_follows_it(open_page):
    app = open_page("train").selectbox(key="algorithm").select("sgns").run()
    assert field(app, "Name of the run").value == "sgns-1"
    field(app, "Name of the run").set_value("mine").run().selectbox(key="algorithm").select("cbow").run()
    assert field(app, "Name of the run").value == "mine"


def test_a_space_that_fails_to_be_read_keeps_its_form_for_the_mended_file(reading, workspace, tmp_path):
    (tmp_path / "mine.vec").write_text(CUT_SHORT, encoding="utf-8")
    run_held_jobs(reading, workspace)
    assert field(reading, "Vector file: path").value == str(tmp_path / "mine.vec")
    field(reading, "Vector file: path").set_value(str(write_vec(tmp_path / "mended.vec", rotated_pair()[0]))).run()
    run_held_jobs(button(reading, "Add as source").click().run(), workspace)
    assert sidebar(reading)[0] == "ours"
    assert not field(reading, "Vector file: path").value


def test_what_was_chosen_while_a_job_ran_stays(reading, workspace, tmp_path):
    following = str(write_vec(tmp_path / "next.vec", rotated_pair()[1]))
    field(reading, "Vector file: path").set_value(following).run().selectbox(key="source").select("demo/ja").run()
    run_held_jobs(reading, workspace)
    assert (sidebar(reading)[0], field(reading, "Vector file: path").value) == ("demo/ja", following)


def test_a_download_that_fails_half_way_changes_no_choice(open_page, workspace, mirror):
    space = rotated_pair()[0]
    mirror.files["/fasttext/vectors-wiki/wiki.en.vec"] = b"".join(text.encode(space.words, space.vectors))
    app = open_page("spaces", lexicon="demo/en-es")
    next(box for box in app.selectbox if box.label == "Target language").select("de").run()
    run_held_jobs(button(app, "Download").click().run(), workspace)
    assert "failed" in app.error[0].value and "wiki.en" in workspace.space_names()
    assert sidebar(app) == ["demo/en", "demo/es", "demo/en-es"]
    next(box for box in app.selectbox if box.label == "fastText trained on").select("common-crawl").run()
    assert next(box for box in app.selectbox if box.label == "Target language").value == "de"


def test_a_dictionary_whose_training_fails_keeps_its_form(open_page, workspace, tmp_path):
    app, corpus = open_page("dictionary", start="true"), str(write_corpus(tmp_path / "little.txt", sentences=1))
    app.session_state["origin"] = "A text and a word list"
    add_text(app.run(), "own-text", corpus)
    run_held_jobs(button(app, "Start the draft").click().run(), workspace)
    assert "failed" in app.error[0].value
    assert app.selectbox(key="own-text").value == "little"
