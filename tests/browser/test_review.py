import csv
import re

from playwright.sync_api import expect

from isocore.drafting.stored import StoredDictionary


def shown(page):
    return page.locator(".word").inner_text(), page.locator(".candidate bdi").all_inner_texts()


def answers(workspace):
    (item,) = workspace.folder("dictionaries").items().values()
    return StoredDictionary(workspace, item).answers().verdicts


def test_twenty_keys_review_twenty_words_which_are_there_after_a_restart(visitor, workspace, server):
    page, expected, words = visitor.open("dictionary"), {}, set()
    for key in "1211311x111211111x11":
        word, targets = shown(page)
        words.add(word)
        page.keyboard.press(key)
        rejected = {(word, target): "rejected" for target in targets}
        expected |= rejected if key == "x" else {(word, targets[int(key) - 1]): "accepted"}
    expect(page.locator(".status")).to_contain_text("Words answered: 20.")
    expect(page).to_have_url(re.compile("dictionary=my"))
    server.stop(), server.start()
    page = visitor.open("dictionary")
    assert (len(words), answers(workspace)) == (20, expected) and shown(page)[0] not in words
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").last.click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert expected.items() <= {(row["source"], row["target"]): row["status"] for row in rows}.items()


def test_a_double_click_answers_once_and_undo_skip_and_typing_do_what_they_say(visitor, workspace):
    page = visitor.open("dictionary")
    first, targets = shown(page)
    page.locator(".candidate").first.dblclick()
    expect(page.locator(".status")).to_contain_text("Words answered: 1.")
    second, _ = shown(visitor.settle())
    for key in ("u", "Shift+2", "Shift+1", "Enter", "s"):
        page.keyboard.press(key)
    third, _ = shown(page)
    page.keyboard.press("t")
    page.keyboard.type("<b>uno</b>, sx1 (a, b)\n")
    expect(page.locator(".status")).to_contain_text("Words answered: 2.")
    assert len({first, second, third}) == 3
    assert set(answers(workspace)) == {
        (first, targets[0]),
        (first, targets[1]),
        (third, "<b>uno</b>"),
        (third, "sx1 (a, b)"),
    }


def test_all_the_rows_that_are_shown_are_accepted_at_once(visitor, workspace):
    page = visitor.open("dictionary", view="Entries", sure=60)
    rows = int(page.get_by_text(re.compile(r"^\d+ rows")).inner_text().split()[0])
    page.locator("[class*=st-key-entries] .dvn-scroller").click(position={"x": 16, "y": 18})
    page.get_by_role("button", name=f"Accept {rows}").dblclick()
    expect(page.get_by_role("button", name=f"Fit again ({rows})").first).to_be_visible()
    assert len(answers(workspace)) == rows > 20


def test_an_answer_that_is_given_as_the_server_goes_down_is_stored_when_it_is_back(visitor, workspace, server):
    page = visitor.open("dictionary")
    word, targets = shown(page)
    server.stop()
    page.locator(".candidate").first.dispatch_event("click")
    server.start()
    expect(page.locator(".status")).to_contain_text("Words answered: 1.")
    assert answers(workspace) == {(word, targets[0]): "accepted"}
