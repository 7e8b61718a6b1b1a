"""Every page, on the path on which its work becomes a job."""

from dataclasses import replace

import pytest

from app import PAGES
from isocore.jobs import jobs_in
from tests.pages.support import add_text, button, run_held_jobs, word_maps
from tests.support import rotated_pair, write_corpus

SHORT_GAME = {"adversarial.default.epochs": "1", "adversarial.default.rounds": "20"}
COMPARED = {"spaces": ["left", "right"], "measures": ["EVS", "CKA"]}
# The page, its controls, the button to press, and the functions that must then run as jobs.
PATHS = [
    ("overview", {}, None, {"align", "check"}),
    ("overview", {"details": "Measures and baselines"}, None, {"align", "check", "scores_and_baselines", "measure"}),
    ("spaces", {}, None, {"inspect"}),
    ("translate", {}, None, {"align"}),
    ("explore", {}, None, {"align", "find_regions", "whole_map"}),
    ("compare", COMPARED, "Compare them", {"compare_stored"}),
    ("neighbourhoods", {}, None, {"align"}),
    ("neighbourhoods", {"list": "All the words"}, None, {"measure"}),
    ("neighbourhoods", {"list": "Words that changed", "target": "later"}, None, {"changes"}),
    ("spectra", {}, None, {"measure"}),
    ("persistence", {"h1-words": "50"}, None, {"measure"}),
    ("learning_curves", {}, None, {"motion"}),
    ("adversarial", {"view": "Play it live", **SHORT_GAME}, "Start the game", {"play"}),
    ("adversarial", {"view": "Watch the search"}, "Start the search", {"watch_search"}),
]


@pytest.fixture(autouse=True)
def everything_is_slow(monkeypatch, held_jobs):
    monkeypatch.setattr("isocore.ui.shell.pair._LARGE_CELLS", 0)
    monkeypatch.setattr("isocore.atlas.layout._LEAST_FOR_UMAP", 10**6)  # which would take minutes to compile


def count_figures(app):
    return len(app.get("plotly_chart")) + sum(len(drawn["frames"]) > 1 for drawn in word_maps(app))


def finish(app, workspace):
    """Run the jobs that the page shows, and those that follow. Return their functions."""
    functions = set()
    while waiting := [status.function for _, status in jobs_in(workspace) if status.active]:
        assert len(app.get("progress")) == len(waiting)
        functions.update(waiting)
        run_held_jobs(app, workspace)
        assert not [error.value for error in app.error]
    assert not app.get("progress")
    return functions


def test_no_page_is_left_out():
    assert {page for page, *_ in PATHS} | {"train", "dictionary", "lessons", "what_if"} == set(PAGES)


@pytest.mark.parametrize(("page", "controls", "label", "functions"), PATHS)
def test_a_page_shows_its_jobs_and_then_their_figures(open_page, workspace, pair, page, controls, label, functions):
    workspace.add_space(replace(rotated_pair()[0], vectors=rotated_pair(noise=0.3)[1].vectors), "later")
    app = open_page(page, **pair | controls)
    if label:
        button(app, label).click().run()
    figures = count_figures(app)
    assert finish(app, workspace) == functions
    assert count_figures(app) > figures


def test_explore_shows_the_source_then_a_sketch_then_the_whole_map(open_page, workspace, pair):
    app, shown = open_page("explore", **pair), []
    for _ in range(4):
        (drawn,) = word_maps(app)
        shown.append((len(drawn["words"][1]), bool(drawn.get("lookups"))))
        run_held_jobs(app, workspace)
    assert shown == [(0, False), (0, False), (400, False), (400, True)]


def test_train_trains_and_plays_its_snapshots_by_jobs(open_page, workspace, tmp_path):
    app = open_page("train", algorithm="SGNS")
    add_text(app, "corpus", write_corpus(tmp_path / "corpus.txt"))
    button(app, "Start training").click().run()
    assert finish(app, workspace) == {"train", "motion"}
    assert len(app.get("plotly_chart")) == len(word_maps(app)) == 1


def test_dictionary_drafts_by_a_job(open_page, workspace, pair):
    app = open_page("dictionary", **pair, start="true")
    next(control for control in app.segmented_control if control.label == "Start from").set_value("The sidebar's pair")
    button(app.run(), "Start the draft").click().run()
    assert finish(app, workspace) == {"dictionary"}
    assert button(app, "Fit again (0)") and "Review" in [tab.label for tab in app.tabs]


def test_lessons_never_wait_for_a_job(open_page, workspace, pair):
    assert open_page("lessons", **pair, lesson="Sandbox").get("plotly_chart")
    assert not jobs_in(workspace)


def test_a_changed_measure_stops_the_comparison_that_it_outdates(open_page, workspace, pair):
    app = open_page("compare", **pair, **COMPARED)
    button(app, "Compare them").click().run()
    assert len(jobs_in(workspace)) == 1
    assert not app.multiselect(key="measures").select("gh").run().exception
    assert not jobs_in(workspace)
