"""Two visitors of one shared server."""

import re

import pytest
from playwright.sync_api import expect

from isocore.ui.shell.sharing import COOKIE
from tests.browser.proxy import reverse_proxy
from tests.support import rotated_pair, write_vec

FLAGS = ["--shared"]


def drawn(page):
    traces = "plots => plots.map(plot => plot.data.map(trace => [trace.name, trace.x, trace.y]))"
    return page.locator(".js-plotly-plot").evaluate_all(traces), page.get_by_test_id("stMetric").all_inner_texts()


def test_a_copied_link_restores_the_pair_the_controls_and_the_figure(visitor, stranger):
    page = visitor.open("spectra", **{"evs-words": 2000})
    at_first = drawn(page)
    visitor.choose("Target", "demo/ja")
    expect(page).to_have_url(re.compile("target=demo%2Fja"))
    visitor.settle().get_by_text("Smallest", exact=True).click()
    expect(page).to_have_url(re.compile("end=Smallest"))
    shown = drawn(visitor.settle())

    stranger.page.goto(page.url)
    assert drawn(stranger.settle()) == shown != at_first
    expect(stranger.page.get_by_role("combobox", name="Target")).to_have_value("demo/ja")


@pytest.fixture
def behind_a_proxy(server, monkeypatch):
    with reverse_proxy(server.port) as port:
        monkeypatch.setattr(server, "port", port)
        yield


@pytest.mark.usefixtures("behind_a_proxy")
def test_behind_a_proxy_an_upload_is_seen_only_by_its_owner_also_after_a_reload(visitor, stranger, workspace, tmp_path):
    workspace.add_space(rotated_pair()[1], "the host's own")
    page = visitor.open("spaces")
    expect(page.get_by_placeholder("the path of a file")).to_have_count(0)
    (large := tmp_path / "large.vec").write_bytes(bytes(2 * 2**20))
    page.locator("input[type=file]").first.set_input_files(large)
    expect(page.get_by_text(re.compile("1.0MB or smaller")).first).to_be_attached()

    page = visitor.open("spaces")
    page.locator("input[type=file]").first.set_input_files(write_vec(tmp_path / "private.vec", rotated_pair()[0]))
    page.get_by_role("button", name="Add as source").click()
    expect(page).to_have_url(re.compile("source=private"))
    link = page.url
    page.reload()
    expect(visitor.settle().get_by_role("combobox", name="Source").first).to_have_value("private")
    (secret,) = (cookie for cookie in page.context.cookies() if cookie["name"] == COOKIE)
    assert secret["httpOnly"]
    assert not [url for url in visitor.requests if secret["value"] in url]

    stranger.page.goto(link)
    expect(stranger.page.get_by_test_id("stAlertContentError")).to_contain_text('has no space "private"')
    source = stranger.open("spaces").get_by_role("combobox", name="Source").first
    for name, count in (("novels-a", 1), ("private", 0), ("the host", 0)):
        source.fill(name)
        expect(stranger.page.get_by_role("option", name=name)).to_have_count(count)
    expect(stranger.page.get_by_role("button", name="Delete")).to_have_count(0)
