import pytest

from tests.api.test_bibles import ebible  # noqa: F401
from tests.pages.support import button, field, run_held_jobs

pytestmark = pytest.mark.usefixtures("held_jobs")


def encoding(app):
    return [box for box in app.selectbox if box.label == "Encoding"][-1]


@pytest.mark.parametrize("as_job", [False, True])
def test_a_text_is_added_and_its_encoding_corrected_without_its_file(
    open_page, workspace, tmp_path, monkeypatch, as_job
):
    monkeypatch.setattr("isocore.ui.widgets.texts._JOB_FROM_BYTES", 0 if as_job else 10**6)
    (path := tmp_path / "tale.txt").write_text("Жили были дед и баба.", "cp1251")
    app = open_page("spaces", kind="Texts")
    field(app, "Text: path").set_value(str(path)).run()
    button(app, "Add the text").click().run()
    if as_job:
        run_held_jobs(app, workspace)
    assert "not UTF" in app.error[0].value
    encoding(app).select("latin-1").run()
    run_held_jobs(button(app, "Add the text").click().run(), workspace)
    path.unlink()
    assert (app.selectbox(key="text").value, app.text[0].value[:4]) == ("tale", "Æèëè")
    encoding(app).select("cp1251").run()
    run_held_jobs(button(app, "Read it again").click().run(), workspace)
    assert app.text[0].value == "Жили были дед и баба."
    assert "tale" in open_page("train").selectbox(key="corpus").options


def test_a_language_is_fetched_by_name_only_when_asked_for(open_page, workspace, ebible):  # noqa: F811
    app = open_page("spaces", kind="Texts")
    assert not ebible.requests
    languages = button(app, "Get the list of languages").click().run().selectbox(key="bible")
    place = next(place for place, title in enumerate(languages.options) if "Dholuo) · Bible · CC BY-SA 4.0" in title)
    run_held_jobs(button(languages.select_index(place).run(), "Download the text").click().run(), workspace)
    assert app.selectbox(key="text").value == "bible.luo"
    assert "bible.luo" in open_page("dictionary", start="true").selectbox(key="parallel-text").options
