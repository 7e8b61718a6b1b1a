"""A click acts on what is shown, also while a job runs, and Back undoes it."""

import re

from playwright.sync_api import expect

import isocore
from tests.support import rotated_pair, write_corpus, write_vec

ENDLESS = {"algorithm": "SGNS", "sgns.quick.epochs": 5000}


def test_a_new_run_is_shown_at_once_and_a_download_outlasts_its_progress(visitor, workspace, tmp_path):
    isocore.train(write_corpus(tmp_path / "corpus.txt"), algorithm="ppmi-svd", dim=5, name="old", workspace=workspace)
    page = visitor.open("train", **ENDLESS)
    page.get_by_role("button", name="Start training").click()
    expect(page.get_by_role("combobox", name="Run", exact=True)).to_have_value("sgns-1")
    visitor.choose("Run", "old")
    expect(page.get_by_role("combobox", name="Snapshot")).to_have_value(re.compile("old/final"))
    page.get_by_role("button", name="Rename").click()
    page.get_by_label("New name").fill("older")
    expect(page.get_by_text(re.compile("Training: .* tokens"))).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.get_by_role("combobox", name="Snapshot")).to_have_value(re.compile("older/final"))

    with page.expect_download() as download:
        page.get_by_role("button", name="Vectors").click()
    progress = page.get_by_test_id("stProgress")
    for _ in range(3):  # as late as a busy browser might ask for it
        expect(progress).not_to_have_text(progress.text_content())
    assert page.request.get(download.value.url).body() == download.value.path().read_bytes()


def test_a_failed_import_keeps_its_uploads_until_one_succeeds(visitor, tmp_path):
    files = [write_vec(tmp_path / f"layer-{layer}.vec", rotated_pair(noise=layer)[1]) for layer in range(2)]
    (cut := tmp_path / "layer-2.vec").write_text("2 3\na 1 2 3\nb 1\n", encoding="utf-8")
    page = visitor.open("train")
    page.get_by_text("Import a series of spaces").click()
    page.locator("input[type=file]").set_input_files([*files, cut])
    page.get_by_label("Name of the imported run").fill("layers")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("line 3: too few numbers")).to_be_visible()
    visitor.settle().get_by_role("button", name="Remove layer-2.vec").click()
    visitor.settle().get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("combobox", name="Snapshot")).to_have_value(re.compile("layers/"))
    expect(page.get_by_role("button", name="Remove layer")).to_have_count(0)


def test_back_undoes_each_change_of_a_control(visitor):
    page = visitor.open("translate")

    def shown():
        visitor.settle()
        boxes = [box.input_value() for box in page.get_by_role("combobox").all()]
        retrieval = page.get_by_role("radio", checked=True).inner_text()
        return page.url, boxes, retrieval, page.get_by_test_id("stMetricValue").all_inner_texts()

    changes = [
        lambda: visitor.choose("Method", "VecMap"),
        lambda: visitor.choose("Preprocessing", "unit"),
        lambda: visitor.choose("Target", "demo/ja"),
        page.get_by_role("radio", name="CSLS").click,
    ]
    earlier = []
    for change in changes:
        earlier.append(shown())
        change()
        expect(page).not_to_have_url(earlier[-1][0])
    assert shown() not in earlier
    for before in reversed(earlier):
        page.go_back()
        assert page.url == before[0]
        assert shown() == before

    visitor.open("adversarial", games="The geometry of each").get_by_role("tab", name="Run a study").click()
    expect(page).not_to_have_url(re.compile("games="))  # a second change of the address, by the same click
    page.go_back()
    expect(page.get_by_role("tab", name="The geometry of each", selected=True)).to_be_visible()


def test_a_word_clicked_far_down_opens_in_view(visitor):
    visitor.page.set_viewport_size({"width": 1280, "height": 600})
    visitor.open("neighbourhoods", word="water").get_by_role("tab", name="All the words").click()
    page = visitor.settle()
    page.get_by_text("RSIM of the word alone").wait_for()
    visitor.click_point(page.locator(".js-plotly-plot").nth(0).locator(".point").last)
    expect(page).to_have_url(re.compile("word=(?!water)"))
    expect(page.get_by_label("Word", exact=True)).to_be_in_viewport()


def test_a_heat_maps_cell_answers_in_its_corner(visitor, workspace):
    source, target, lexicon = rotated_pair()
    workspace.add_space(source), workspace.add_space(target), workspace.add_lexicon(lexicon)
    page = visitor.open("compare", spaces="left", against="right")
    cell = page.locator(".nsewdrag").bounding_box()
    for inset in (9, 8):
        page.mouse.move(cell["x"] + inset, cell["y"] + inset)
    page.wait_for_selector(".hovertext")
    page.mouse.down()
    page.mouse.up()
    expect(page).to_have_url(re.compile("source=left&target=right"))
