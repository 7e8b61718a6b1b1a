from isocore.api.for_pages.dictionaries import recorded_draft
from isocore.drafting.stored import StoredDictionary
from tests.drafting.support import languages, write_verses
from tests.pages.support import add_text, button, field, finish_jobs, metric
from tests.support import write_lexicon


def stored(workspace):
    (item,) = workspace.folder("dictionaries").items().values()
    return StoredDictionary(workspace, item)


def add_word(app, word, translations):
    field(app, "Any word").set_value(word)
    field(app, "Its translations").set_value(translations)
    button(app, "Add the word").click().run()


def test_the_first_answer_to_the_demo_makes_one_copy_on_which_the_page_then_opens(open_page, workspace):
    app = open_page("dictionary", find="Gobierno", view="Entries")
    assert "government" in app.dataframe[0].value.Word.tolist()
    add_word(app, " any phrase ", " uno, dos ")
    assert stored(workspace).answers().pairs("accepted") == (("any phrase", "uno"), ("any phrase", "dos"))
    app = open_page("dictionary", view="Precision and evidence")
    assert metric(app, "P@1") == f"{recorded_draft().p_at_1:.3f}"
    assert button(app, "Fit again (1)")


def test_from_a_parallel_text_to_a_list_that_is_added_later(open_page, workspace, tmp_path):
    _, _, train, test = languages()
    files = write_verses(tmp_path, train.pairs + test.pairs)
    app = open_page("dictionary", start="true", view="Entries")
    add_text(app, "parallel-text", *files)
    next(box for box in app.selectbox if box.label == "Direction").select("right → left").run()
    button(app, "Start the draft").click().run()
    for path in files:
        path.unlink()
    finish_jobs(app, workspace)
    first = app.dataframe[0].value.iloc[0]
    assert (first.Translation, first.Word) in train.pairs + test.pairs
    add_word(app, first.Word, "mine")

    rows = [("source", "target", "status"), *((*pair, "seed") for pair in train.pairs), (*test.pairs[0], "proposed")]
    (path := tmp_path / "draft.csv").write_text("\n".join(map(",".join, rows)), encoding="utf-8")
    app = open_page("dictionary", view="Add to it")
    field(app, "Another word list: path").set_value(str(path)).run()
    button(app, "Add the list to the dictionary").click().run()
    finish_jobs(app, workspace)
    assert len(stored(workspace).seeds) == len(workspace.lexicon("draft")) == len(train)
    assert stored(workspace).answers(fitted=True).pairs("accepted") == ((first.Word, "mine"),)
    assert any("draft.csv" in caption.value and "was added, and" in caption.value for caption in app.caption)


def test_from_a_text_and_a_list_to_a_refit_that_outlives_names(open_page, workspace, tmp_path):
    source, _, train, test = languages()
    workspace.add_space(source)
    app = open_page("dictionary", source="left", start="true", view="Entries")
    app.session_state["origin"] = "A text and a word list"
    field(app.run(), "Word list: path").set_value(str(write_lexicon(tmp_path / "list.tsv", train.pairs))).run()
    add_text(app, "own-text", write_verses(tmp_path, train.pairs + test.pairs)[1])
    button(app, "Start the draft").click().run()
    finish_jobs(app, workspace), finish_jobs(app, workspace)
    add_word(app, *test.pairs[0])
    workspace.rename("left", "renamed", kind="space"), workspace.rename("my language", "my run", kind="run")
    finish_jobs(app := open_page("dictionary", view="Entries"), workspace)
    button(app, "Fit again (1)").click().run()
    assert button(app, "Cancel") and app.dataframe  # the work goes on meanwhile
    for whole in (False, True):
        app.toggle(key="whole").set_value(whole).run()
        finish_jobs(app, workspace)
        assert any("“Whole fit” fits everything" in caption.value for caption in app.caption) != whole
    workspace.delete("renamed")
    assert "Your answers are kept" in open_page("dictionary").error[0].value


def test_a_failed_start_is_corrected_under_its_name(open_page, workspace, tmp_path):
    source, target, train, test = languages()
    workspace.add_space(source), workspace.add_space(target)
    app = open_page("dictionary", source="left", target="right", start="true")
    app.session_state["origin"] = "The sidebar's pair"
    button(app.run(), "Start the draft").click().run()
    finish_jobs(app, workspace)
    assert "nothing to start from" in app.error[0].value
    button(app, "Change how it was started").click().run()
    add_text(app, "pairs-text", *write_verses(tmp_path, train.pairs + test.pairs))
    button(app, "Start the draft").click().run()
    finish_jobs(app, workspace)
    assert "should be 70% right" in app.success[0].value and stored(workspace).item.name == "right"


def test_overview_takes_a_lexicon_from_a_parallel_text(open_page, workspace, tmp_path):
    source, target, train, test = languages(shape=True)
    workspace.add_space(source), workspace.add_space(target)
    workspace.add_text(write_verses(tmp_path, train.pairs + test.pairs)[::-1], "book", ["utf-8"] * 2)
    app = open_page("overview", source="left", target="right")
    app.selectbox(key="links-text").select("book").run()
    button(app, "Use its surest word links").click().run()
    finish_jobs(app, workspace)
    assert float(metric(app, "P@1")) > 0.9
    assert any("surest word links of a parallel text" in caption.value for caption in app.caption)
