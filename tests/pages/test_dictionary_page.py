import pytest
from isocore.workspace.dictionaries import StoredDictionary

import isocore
from isocore.api.dictionary import recorded_draft
from tests.drafting.support import languages, write_verses
from tests.pages.support import add_text, button, field, finish_jobs, metric
from tests.support import write_lexicon


def stored(workspace):
    (item,) = workspace.folder("dictionaries").items().values()
    return StoredDictionary(workspace, item)


def test_the_first_answer_to_the_demo_makes_one_copy_which_keeps_the_recorded_draft(open_page, workspace):
    app = open_page("dictionary", find="Gobierno")
    assert app.dataframe[0].value.Word.iloc[0] == "government"
    word = recorded_draft().entries.words[0]
    (target, _), *_ = recorded_draft().translate(word)
    button(app := open_page("dictionary", first="Commonest"), "Reject").click().run()
    field(app, "Another translation").set_value(" uno, dos ").run()
    assert stored(workspace).answers() == {
        (word, target): "rejected",
        (word, "uno"): "accepted",
        (word, "dos"): "accepted",
    }
    assert metric(app, "P@1") == f"{recorded_draft().p_at_1:.3f}"
    button(app, "Undo").click().run()
    assert (word, target) not in stored(workspace).answers()
    assert button(app, "Fit again (2)")


def test_from_text_and_a_word_list_to_a_refit_that_outlives_its_files_and_names(open_page, workspace, tmp_path):
    source, _, train, test = languages()
    workspace.add_space(source)
    files = write_lexicon(tmp_path / "list.tsv", train.pairs), *write_verses(tmp_path, train.pairs + test.pairs)
    app = open_page("dictionary", source="left", start="true")
    field(app, "Seed lexicon: path").set_value(str(files[0])).run()
    add_text(app, "parallel-text", files[2], files[1])  # in either order
    button(app, "Start the draft").click().run()
    for path in files:
        path.unlink()
    finish_jobs(app, workspace), finish_jobs(app, workspace)
    assert not [error.value for error in app.error]
    assert float(metric(app, "P@1")) > 0.9
    assert workspace.lexicon("list").pairs == train.pairs
    word = app.dataframe[0].value.Word.iloc[0]
    assert word in app.text[0].value and dict(test.pairs)[word] in app.text[1].value

    button(app, "Reject").click().run()
    workspace.rename("left", "renamed")
    button(app, "Fit again (1)").click().run()
    assert button(app, "Cancel") and button(app, "Accept")  # the work goes on meanwhile
    app = open_page("dictionary", dictionary="my language", find=word)
    finish_jobs(app, workspace)
    assert app.dataframe[0].value.iloc[0].Translation != dict(test.pairs)[word]
    assert stored(workspace).answers() == stored(workspace).answers(fitted=True) != {}

    field(app, "Another translation").set_value(train.pairs[0][1]).run()
    button(app, "Fit again (1)").click().run()
    for whole in (False, True):
        app.toggle(key="whole").set_value(whole).run()
        finish_jobs(app, workspace)
        assert any("“Whole fit” fits everything" in own.value for own in app.caption) != whole

    workspace.delete("renamed")
    assert "Your answers are kept" in open_page("dictionary", dictionary="my language").error[0].value


def test_damaged_answers_are_never_written_over(workspace):
    own = StoredDictionary.add(workspace, "mine", ("demo/en", "demo/es"), isocore.Lexicon({"sun": "sol"}))
    own.answer("moon", "luna", "accepted")
    (file := own.item.folder / "answers.json").write_bytes(cut := file.read_bytes()[:-9])
    with pytest.raises(isocore.InputError, match="damaged"):
        own.answer("day", "día", "accepted")
    assert file.read_bytes() == cut
