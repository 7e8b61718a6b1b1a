import json

import pytest

from isocore.core.display.numbers import show
from isocore.lessons import LESSONS
from isocore.ui.shell.pair import Pair
from tests.pages.support import button
from tests.support import rotated_pair

STEPS = {step.title: step for lesson in LESSONS.values() for step in lesson.steps}


@pytest.mark.parametrize(
    "title",
    [
        "Small and large Spanish",
        "Shapes grow alike",
        "Preprocessing",
        "Translate anyway",
        "The map exists",
        "Fingerprints",
    ],
)
def test_more_on_a_step_shows_the_step_s_number(open_page, monkeypatch, title):
    measure = Pair.measure  # without the job that finds loops, which no step shows
    monkeypatch.setattr(Pair, "measure", lambda *given, slow=False, **named: None if slow else measure(*given, **named))
    step = STEPS[title]
    for choice in (step.choices[0], step.choices[-1]):
        shown = step.show(choice)
        app = open_page(step.page, **shown.further)
        assert show(next(iter(shown.ours.values()))[0]) in [metric.value for metric in app.metric]


@pytest.mark.parametrize("title", ["More text", "English against English", "Topics and endings", "Across languages"])
def test_more_on_a_step_draws_the_step_s_points(open_page, title):
    step = STEPS[title]
    shown = step.show(step.choices[1])
    drawn = json.loads(open_page(step.page, **shown.further).get("plotly_chart")[0].proto.spec)["data"]
    assert [tuple(trace.get("hovertext", ())) for trace in drawn] == [
        trace.hovertext or () for trace in shown.figure.data
    ]


def test_the_sandbox_has_the_visitor_s_space_again_after_more_on(open_page, monkeypatch):
    monkeypatch.setattr("streamlit.switch_page", lambda *_, **__: None)
    app = open_page("lessons", source="demo/novels-a")
    button(app, "More on the Translate page").click().run()
    app.session_state["lesson"] = "Sandbox"
    assert "demo/novels-a" in app.run().caption[0].value
    assert app.selectbox(key="target").value == "demo/es"


def test_a_study_of_two_languages_does_not_start_on_english_alone(open_page):
    app = open_page("learning_curves", **{"own-study": "true"})
    next(box for box in app.selectbox if box.label == "Seed lexicon").select("demo/en-es").run()
    assert button(app, "Start the study").disabled
    assert "Still to fill in: Corpus of the target." in [caption.value for caption in app.caption]
    app.selectbox(key="new-study").select("same-language").run()
    assert app.selectbox(key="study-target").value == "Train on demo/wikipedia"


def test_each_deleted_space_of_one_name_has_its_own_button(open_page, workspace):
    for words in (100, 200):
        workspace.add_space(rotated_pair()[0].head(words), "mine")
        workspace.delete("mine")
    app = open_page("spaces")
    lines = [line.value for line in app.markdown if "deleted" in line.value]
    buttons = [shown for shown in app.button if shown.label == "Restore"]
    next(shown for line, shown in zip(lines, buttons, strict=True) if "100 words" in line).click().run()
    assert len(workspace.space("mine")) == 100


def test_the_controls_that_a_step_set_elsewhere_are_reset_on_the_return(open_page, monkeypatch):
    monkeypatch.setattr("streamlit.switch_page", lambda *_, **__: None)
    app = open_page("lessons", **{"data-1": "100"})
    button(app, "More on the Translate page").click().run()
    app.session_state["seeds"] = 100
    assert "seeds" not in app.run().session_state
