import re

import pytest

import isocore
from isocore.api.texts.what_if import recorded_example
from isocore.jobs import jobs_in
from tests.pages.support import add_text, button, field, run_held_jobs
from tests.support import ROOT, write_corpus, write_lexicon


@pytest.fixture
def switched(monkeypatch):
    """The pages that were turned to, with their addresses."""
    import streamlit as st

    turns = []
    monkeypatch.setattr(st, "switch_page", lambda page, query_params: (turns.append((page, query_params)), st.stop()))
    return turns


def said(app):
    return " ".join(text.value for text in app.markdown)


def test_it_opens_on_an_example_whose_sliders_need_no_job(open_page, workspace):
    app, example = open_page("what_if"), recorded_example()
    assert example.ahead.with_more(4) in said(app) and len(app.get("plotly_chart")) == 2
    app.slider(key="more-seeds").set_value(2.0)
    app.number_input(key="goal").set_value(0.9).run()
    assert example.ahead.with_more(4, 2) in said(app) and "P@1 0.9 needs more than 10 times" in said(app)
    assert not jobs_in(workspace)


def test_from_two_files_to_an_applied_option_with_the_score_that_was_said(
    open_page, workspace, tmp_path, held_jobs, switched
):
    isocore.train(write_corpus(tmp_path / "a.txt", 1500, "a"), dim=20, name="a")
    app = open_page("what_if", **{"if-from": "A text and a word list", "if-source": "a/final"})
    add_text(app, "if-text", write_corpus(tmp_path / "b.txt", 1500, "b", seed=1))
    app.selectbox(key="if-list").select("Add a word list…").run()
    pairs = [(f"b{n}", f"a{n}") for n in range(200)]
    field(app, "Word list file: path").set_value(str(write_lexicon(tmp_path / "list.tsv", pairs))).run()
    button(app, "Add the word list").click().run()
    assert [status.function for _, status in jobs_in(workspace)] == ["whatif_on_stored"]
    run_held_jobs(app, workspace)
    row = next(text.value for text in app.markdown if re.search(r"Use \d+ dimensions\\", text.value))

    app.button(key="apply-width").click().run()
    assert app.button(key="apply-width").disabled
    run_held_jobs(app, workspace)
    ((page, controls),) = switched
    app.selectbox(key="source").select("b-width/final").run()
    assert row in said(app) and not any(status.active for _, status in jobs_in(workspace))
    opened = open_page("translate", **controls, source="a/final", target="b-width/final", lexicon="b-width-seeds")
    assert page == "pages/translate.py" and f"Plain P@1 {opened.metric[0].value}" in row


def test_overview_applies_a_remedy(open_page, workspace, held_jobs, switched):
    app = open_page("overview")
    run_held_jobs(app, workspace)
    button(app, "Apply: Self-learning").click().run()
    ((page, controls),) = switched
    assert (page, controls["method"]) == ("pages/translate.py", "VecMap with self-learning")
    assert controls["vecmap-self-learning.default.words"] == "4000"


def test_its_controls_share_no_key_with_another_pages(open_page):
    """A page inherits the state of the one before, and a value of another type breaks it."""
    files = (path for folder in ("pages", "isocore/ui") for path in (ROOT / folder).rglob("*.py"))
    elsewhere = " ".join(path.read_text("utf-8") for path in files if "what_if" not in str(path.relative_to(ROOT)))
    for origin in ("An example", "A text and a word list", "A parallel text"):
        main = open_page("what_if", **{"if-from": origin}).main
        kinds = (main.segmented_control, main.selectbox, main.multiselect, main.slider, main.number_input)
        keys = [widget.key for widgets in kinds for widget in widgets]
        assert len(keys) > 3 and not [key for key in keys if re.search(f'(key=|, )"{key}"[,)]', elsewhere)]
