import http.client
import re
from itertools import pairwise
from urllib.parse import parse_qs, urlsplit

import psutil
from playwright.sync_api import expect

import isocore
from app import PAGES
from tests.support import AWKWARD_WORDS, awkward_space, rotated_pair, write_lexicon, write_vec


def query(page):
    return {key: values[0] for key, values in parse_qs(urlsplit(page.url).query).items()}


def test_a_deep_link_opens_a_page_and_the_navigation_all_others_on_a_result(visitor):
    *others, last = PAGES
    expect(visitor.open(last)).to_have_title(PAGES[last][0])
    for route in reversed(others):
        page = visitor.go_to(PAGES[route][0])
        expect(page).to_have_url(re.compile(rf"\d/{route.removeprefix('overview')}(\?|$)"))
        has_pair = route not in ("what_if", "dictionary", "compare", "lessons", "learning_curves", "adversarial")
        expect(page.get_by_test_id("stSidebar").get_by_role("combobox", name="Target")).to_be_visible(visible=has_pair)
        assert not page.get_by_test_id("stAlertContentError").all_inner_texts(), route


def test_the_server_is_on_loopback_only_and_a_foreign_page_makes_it_ask_nobody(server):
    listening = [
        link.laddr.ip for link in psutil.Process(server.process.pid).net_connections() if link.status == "LISTEN"
    ]
    assert listening == ["127.0.0.1"]
    upgrade = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
    }
    statuses = []
    for headers in (
        {},
        {"Origin": "http://foreign.invalid"},
        {"Origin": "http://foreign.invalid", "Host": "foreign.invalid"},
    ):
        connection = http.client.HTTPConnection("127.0.0.1", server.port)
        connection.request("GET", "/_stcore/stream", headers=upgrade | headers)
        statuses.append(connection.getresponse().status)
        connection.close()
    assert statuses == [101, 403, 403]


def test_a_click_on_a_word_opens_its_neighbourhoods_and_keeps_the_pair(visitor):
    page = visitor.open("persistence", target="demo/ja", **{"gh-words": 500, "h1-words": 50})
    bars = page.locator(".js-plotly-plot").nth(1).locator(".barlayer .trace").last
    word = bars.locator(".bartext").first.text_content().split(" – ")[0]
    visitor.click_point(bars.locator(".point path").first)
    expect(page.get_by_role("heading", name="Neighbourhoods")).to_be_visible()
    expect(visitor.settle().locator(".annotation-text").last).to_have_text(word)
    assert query(page).items() >= {"target": "demo/ja", "word": word, "side": "target"}.items()

    neighbours = page.locator(".js-plotly-plot").first.locator(".scatterlayer .trace:has(.textpoint)").first
    word = neighbours.locator(".textpoint").first.text_content()
    visitor.click_point(neighbours.locator(".point").first)
    expect(page.get_by_label("Word", exact=True)).to_have_value(word)
    expect(page).to_have_url(re.compile(f"word={word}"))


def test_awkward_words_and_names_are_shown_as_typed(visitor, workspace):
    name = workspace.add_space(awkward_space())
    page = visitor.open("neighbourhoods", source=name, target=name, word="`", space=name)
    assert set(page.locator(".textpoint text").all_text_contents()) >= set(AWKWARD_WORDS) - {"`"}
    page.get_by_label("Word", exact=True).fill(
        absent := " ".join([*AWKWARD_WORDS, "www.a.invalid", "--", "_a_", ":material/home:"])
    )
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("stAlertContentError")).to_contain_text("is not among")
    assert absent in page.get_by_test_id("stAlertContentError").inner_text().replace("\u2060", "")
    expect(visitor.go_to("Translate").get_by_test_id("stCaptionContainer").filter(has_text=name).first).to_be_visible()
    for title in ("Overview", "Spectra", "Persistence"):  # these also name the spaces in a legend
        page = visitor.go_to(title)
        expect(page.get_by_test_id("stCaptionContainer").filter(has_text=name).first).to_be_visible()
        expect(page.locator(".legendtext").filter(has_text=name).first).to_be_visible()
    assert any(text.startswith("<w") for text in visitor.go_to("Spaces").locator(".ytick text").all_text_contents())


def test_a_job_goes_on_after_a_reload_and_can_be_cancelled(visitor, workspace):
    page = visitor.open("train", algorithm="SGNS", **{"sgns.quick.epochs": 5000})
    page.get_by_role("button", name="Start training").click()
    expect(page.get_by_text(re.compile("Training: .* tokens"))).to_be_visible()
    page.goto(page.url.replace("/train", "/spectra"))
    expect(page.get_by_test_id("stSidebar").get_by_text(re.compile("Training: .* tokens"))).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("button", name="Cancel")).to_have_count(0)
    expect(visitor.go_to("Train").get_by_text("Training sgns-1: cancelled")).to_be_visible()
    assert "sgns-1/30k" in workspace.space_names()


def test_a_point_of_a_curve_becomes_the_pair_and_the_slider_plays(visitor):
    page = visitor.open("learning_curves")
    visitor.click_point(page.locator(".js-plotly-plot").first.locator(".subplot.x2y2 .point").nth(3))
    expect(page).to_have_url(re.compile(r"target=Spanish\+after\+3M\+tokens"))
    visitor.settle().get_by_role("slider", name="Move the words").press("ArrowRight")
    expect(page.locator(".player output")).to_have_text("After 300k tokens")
    expect(visitor.go_to("Spectra").locator(".legendtext").filter(has_text="after 3M").first).to_be_visible()


def test_a_lesson_steps_on_and_the_sandbox_answers(visitor):
    page = visitor.open("lessons", **{"data-step": "5. Preprocessing"})
    before = page.get_by_test_id("stMetricValue").first.inner_text()
    page.get_by_role("radio", name="unit-center-unit").click()
    expect(page.get_by_test_id("stMetricValue").first).not_to_have_text(before)
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_text("The smaller language")).to_be_visible()
    expect(page.locator(".st-key-claim")).to_be_focused()

    page.get_by_role("tab", name="Sandbox").click()
    expect(page.get_by_test_id("stMetricValue").first).to_have_text("1.000")
    visitor.settle().get_by_role("slider", name="Noise").press("End")
    expect(page.get_by_test_id("stMetricValue").first).to_have_text(re.compile(r"0\.[01]"))


def test_a_cell_of_the_matrix_opens_its_games_and_one_is_played_live(visitor):
    visitor.page.set_viewport_size({"width": 1366, "height": 768})
    page = visitor.open("adversarial")
    visitor.click_point(page.locator(".js-plotly-plot").first.locator(".scatterlayer .point").nth(14))
    expect(page.get_by_role("combobox", name="Pair")).to_have_value("fastText → fastText")
    expect(page.get_by_role("tab", name="Replay one game")).to_be_in_viewport()
    visitor.settle().get_by_role("button", name="Play this pair live").click()
    page.get_by_role("button", name="Start the game").click()
    expect(page.get_by_text(re.compile("Adversarial game, epoch"))).to_be_visible()
    expect(page.locator(".annotation-text").filter(has_text=re.compile("0.693|0.325"))).to_have_count(2)
    page.get_by_role("button", name="Cancel").click()


def test_a_second_click_deletes_nothing_more_and_a_name_can_change(visitor, workspace):
    for space in rotated_pair()[:2]:
        workspace.add_space(space)
    page = visitor.open("spaces", source="left", space="right")
    page.get_by_role("button", name="Delete", exact=False).first.click()
    confirm = page.get_by_role("button", name="Delete the space")
    confirm.hover()
    confirm.click()
    expect(page.get_by_role("combobox", name="Space")).to_have_value("left")
    expect(visitor.settle().get_by_role("button", name="Delete the space")).to_be_hidden()
    page.mouse.down(), page.mouse.up()
    visitor.settle().get_by_role("button", name="Rename").click()
    page.get_by_label("New name").fill("ours")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("source=ours"))
    assert list(workspace.folder("spaces").items()) == ["ours"]


def test_back_undoes_one_click(visitor):
    page = visitor.open("spectra", **{"evs-words": 2000})
    evs = page.get_by_test_id("stMetricValue").first.inner_text()
    visitor.click_point(page.locator(".scatterlayer .point").first)
    expect(page).to_have_title("Neighbourhoods")
    visitor.settle().go_back()
    expect(page).to_have_title("Spectra")
    expect(visitor.settle().get_by_test_id("stMetricValue").first).to_have_text(evs)

    page = visitor.open("lessons", lesson="Is it the search?", **{"search-step": "3. The map exists"})
    found = page.get_by_test_id("stMetricValue").first.inner_text()
    page.get_by_role("button", name="More on").click()
    expect(page).to_have_title("Translate")
    expect(visitor.settle().get_by_test_id("stMetricValue").first).to_have_text(found)
    page.go_back()
    expect(page.get_by_text("Perhaps the shapes differ")).to_be_visible()


def test_on_a_phone_panels_stack_and_next_shows_the_new_claim(visitor):
    visitor.page.set_viewport_size({"width": 390, "height": 700})
    page = visitor.open("lessons", lesson="Is it the search?", **{"search-step": "4. Fingerprints"})
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_text("The paper leaves this open")).to_be_in_viewport()
    titles = [own.bounding_box() for own in visitor.settle().locator(".annotation-text").all()]
    assert len(titles) == 3
    assert all(lower["y"] > upper["y"] + 200 for upper, lower in pairwise(titles))
    expect(page.locator(".modebar")).to_be_hidden()


def test_own_files_are_aligned_and_survive_a_restart(visitor, server, tmp_path):
    """The link after the restart meets a cold server, which has not yet been told its pages by the front one."""
    source, target, lexicon = rotated_pair()
    page = visitor.open("spaces")
    (tmp_path / "cut.vec").write_text("2 3\na 1 2 3\nb 1\n", encoding="utf-8")
    page.locator("input[type=file]").first.set_input_files(tmp_path / "cut.vec")
    page.get_by_role("button", name="Add as source").click()
    expect(page.get_by_text("cut.vec, line 3: too few numbers")).to_be_visible()
    for role, space in (("source", source), ("target", target)):
        page.locator("input[type=file]").first.set_input_files(write_vec(tmp_path / f"{space.name}.vec", space))
        expect(page.get_by_label("Name", exact=True).first).to_have_value(space.name)
        page.get_by_role("button", name=f"Add as {role}").click()
        expect(page).to_have_url(re.compile(f"{role}={space.name}"))
        visitor.settle()
    page.locator("input[type=file]").last.set_input_files(write_lexicon(tmp_path / "mine.tsv", lexicon.pairs))
    page.get_by_role("button", name="Add lexicon").click()
    expect(page).to_have_url(re.compile("lexicon=mine"))
    chosen = query(visitor.go_to("Translate"))

    server.stop()
    server.start()
    page = visitor.open("translate", **chosen)
    expect(page.get_by_test_id("stMetricValue").first).to_have_text("1.000")
    with page.expect_download() as download:
        page.get_by_role("button", name="Map", exact=False).first.click()
    assert isocore.read_alignment(download.value.path()).target.name == "right"
