"""The map of the words, on its page and as a saved file."""

import csv
import itertools
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import isocore
from isocore.api.for_pages.word_maps import recorded_map
from tests.support import AWKWARD_WORDS, awkward_space

STATE = "(root, read) => eval(read)(root.app.chart)"


def chart(page, read):
    """Return something of the chart, once it has come to rest."""
    root = page.locator(".word-map")
    page.wait_for_function("root => root.app.chart.placed && !root.app.chart.pending", arg=root.element_handle())
    return root.evaluate(STATE, read)


def saved(page, label):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    return download.value.path()


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def title(page):
    return page.locator(".panel h2")


def test_a_search_a_click_and_a_colour_are_steps_that_back_undoes(visitor):
    page = visitor.open("explore")
    page.get_by_role("searchbox").fill("MEDICO")
    page.keyboard.press("Enter")
    expect(page.locator(".graph figcaption")).to_have_text(["doctor in demo/en", "médico in demo/es"])
    labels = chart(page, "chart => chart.placed")
    assert len(labels) > 20
    for one, other in itertools.combinations(labels, 2):
        across, down = (
            max(one[a], other[a]) < min(one[b], other[b]) for a, b in (("left", "right"), ("top", "bottom"))
        )
        assert not (across and down)

    clicked = labels[5]
    page.locator("canvas").click(position={"x": clicked["x"], "y": clicked["y"]})
    expect(title(page)).to_have_text(clicked["lines"][0])
    page.get_by_label("Colour").select_option("language")
    page.reload()
    expect(title(visitor.settle())).to_have_text(clicked["lines"][0])
    expect(page.get_by_label("Colour")).to_have_value("language")
    page.go_back()
    expect(page.get_by_label("Colour")).to_have_value("agreement")
    page.go_back()
    expect(title(page)).to_have_text("médico")
    visitor.go_to("What if").go_back()
    expect(title(page)).to_have_text("médico")
    page.go_back()
    expect(title(page)).to_have_text("Regions, by agreement")


def test_a_lassoed_set_has_its_scores_and_becomes_the_word_list_of_spectra(visitor):
    page, regions = visitor.open("explore"), recorded_map().regions
    region = regions.regions[3]
    scores = chart(page, "chart => chart.words.scores(chart.words.members[3])")
    assert scores == pytest.approx({name: getattr(region, name) for name in scores}, abs=1e-3)

    x, y = chart(page, "chart => chart.project(...chart.words.centres[3])")
    box = page.locator("canvas").bounding_box()
    page.get_by_role("button", name="Lasso").click()
    for step, (right, down) in enumerate([(-30, -30), (30, -30), (30, 30), (-30, 30)]):
        page.mouse.move(box["x"] + x + right, box["y"] + y + down)
        if not step:
            page.mouse.down()
    page.mouse.up()
    expect(title(page)).to_have_text("Your selection")
    rows = rows_of(saved(page, "Download"))
    assert sum(row["word"] in region.words for row in rows) > 0.7 * len(rows) > 50
    values = [float(row["agreement"]) for row in rows if row["agreement"]]
    expect(page.locator(".scores dd").first).to_contain_text(f"{sum(values) / len(values):.2f} (")
    expect(page.get_by_text(f"Mistakes ({values.count(0)})")).to_be_visible()

    page.get_by_role("button", name="Use in Spectra").click()
    expect(page.get_by_text(re.compile(f"{len(rows)} words: +{rows[0]['word']}"))).to_be_visible()
    visitor.settle().go_back()
    expect(title(page)).to_have_text("Your selection")

    offline = saved(visitor.settle(), "Save as HTML")
    page.goto(offline.rename(offline.with_suffix(".html")).as_uri())
    visitor.requests.clear()
    page.get_by_role("button", name=region.name).press("Enter")
    expect(title(page)).to_be_focused()
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".player output")).to_have_text("Before alignment")
    expect(page.get_by_label("Colour")).to_have_value("region")
    expect(page.locator(".player output")).to_have_text("After alignment")
    expect(page.get_by_label("Colour")).to_have_value("agreement")
    page.go_back()
    expect(title(page)).to_have_text("Regions, by agreement")
    assert not visitor.requests


def test_words_stay_text_on_the_map_and_in_what_is_saved(visitor, tmp_path, monkeypatch):
    monkeypatch.setattr("isocore.atlas.layout._LEAST_FOR_UMAP", 1_000)
    space = awkward_space()
    space = replace(space, words=(*space.words[:-2], "<script>alert(1)</script>", "a\x01<img src=x.png>"))
    result = isocore.align(space, space, lexicon=isocore.Lexicon.identical(space, space))
    isocore.plots.word_map(result, by="translations").write_html(tmp_path / "map.html")
    page = visitor.page
    page.goto((tmp_path / "map.html").as_uri())
    for word in ("</s>", *space.words[-2:]):
        page.get_by_role("searchbox").fill(word)
        page.keyboard.press("Enter")
        assert title(page).text_content() == word
        chart(page, "chart => null")
        texts = [text.text for text in ElementTree.parse(saved(page, "Save SVG")).findall(".//{*}text")]
        assert any(text.startswith(word[:20].replace("\x01", "\ufffd")) for text in texts)
    assert not page.locator("main :is(script, img, s)").count()
    assert saved(page, "Save PNG").read_bytes().startswith(b"\x89PNG")

    page.get_by_role("button", name="All regions").click()
    page.locator(".region").first.click()
    words = [row["word"] for row in rows_of(saved(page, "Download"))]
    assert words[: len(AWKWARD_WORDS)] == [word.replace("=1+1", "'=1+1") for word in AWKWARD_WORDS]
