"""The real server in a process of its own, and Chromium."""

import os
import socket
import subprocess
import sys
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from app import PAGES
from isocore import Workspace
from isocore.jobs import jobs_in
from isocore.workspace import KINDS
from isocore.workspace.visitors import Visitors
from tests.support import chromium_path, free_port, wait_until

PATIENCE = 60_000
# Drawn in software, a spinner takes a core of its own.
STILL = """addEventListener("DOMContentLoaded", () => document.head.insertAdjacentHTML(
    "beforeend", "<style>* {animation-duration: 0s !important; transition: none !important}</style>"))"""
# Python reports every connection and name look-up to an audit hook. The server runs under one that logs them.
WATCHED_SERVER = """
import sys
from isocore.cli.main import main

def log(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo"):
        address = arguments[0] if event == "socket.getaddrinfo" else arguments[1][0]
        if address not in ("127.0.0.1", "localhost", "::1"):
            print("OUTBOUND", address, flush=True)
            raise OSError("the tests allow no connection beyond loopback")

sys.addaudithook(log)
main()
"""


class Server:
    def __init__(self, folder, flags):
        self.folder, self.flags, self.log, self.port = folder, flags, folder / "server.log", free_port()
        self.workspace = Workspace(folder / "home")

    def start(self):
        command = [sys.executable, "-c", WATCHED_SERVER, "--no-browser", "--port", str(self.port), *self.flags]
        environment = os.environ | {"ISOCORE_HOME": str(self.workspace.root), "ISOCORE_LIMITS": "upload_mb=1"}
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, cwd=self.folder, env=environment, stdout=log, stderr=log)
        wait_until(self._listens)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def _listens(self):
        assert self.process.poll() is None, self.log.read_text("utf-8")
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Visitor:
    def __init__(self, context, server):
        self.server, self.requests = server, []
        self.page = context.new_page()
        self.page.set_viewport_size({"width": 1440, "height": 1000})
        self.page.set_default_timeout(PATIENCE)
        self.page.add_init_script(STILL)
        self.page.on("request", lambda request: self.requests.append(request.url))

    def open(self, route, **query):
        self.page.goto(f"http://127.0.0.1:{self.server.port}/{route}?{urlencode(query)}")
        return self.settle()

    def settle(self):
        """Wait until the script has run, its jobs have ended and its figures are drawn."""
        self.page.wait_for_selector(
            ".js-plotly-plot .main-svg, [class*=st-key-entries] canvas, .review .card, .word-map"
        )
        calm = """() => {
            const busy = document.querySelector('[data-testid=stProgress], [data-testid=stSkeleton]')
                || document.querySelector('[data-testid=stApp]').dataset.testScriptState !== 'notRunning';
            window.calm = busy ? 0 : (window.calm || 0) + 1;
            return window.calm > 4 && !(window.calm = 0);
        }"""
        self.page.wait_for_function(calm, polling=150)
        assert not self.page.get_by_test_id("stException").all_inner_texts()
        return self.page

    def go_to(self, title):
        if menu := dict(PAGES.values())[title]:
            self.page.get_by_test_id("stTopNavSection").filter(has_text=menu).click()
        self.page.get_by_role("menuitem" if menu else "link", name=title, exact=True).click()
        expect(self.page).to_have_title(title)
        return self.settle()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).first.fill(option)
        self.page.get_by_role("option", name=option, exact=True).click()

    def click_point(self, point):
        """Plotly listens on a layer above its points, so the mouse goes to the place and not to the element."""
        point.scroll_into_view_if_needed()
        box = point.bounding_box()
        for offset in (1, 0):  # a sweep across the chart would leave another point hovered
            self.page.mouse.move(box["x"] + box["width"] / 2 + offset, box["y"] + box["height"] / 2)
        self.page.wait_for_selector(".hovertext")
        self.page.mouse.down()
        self.page.mouse.up()


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=["--disable-gpu"])


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory, request):
    """One server for a module, with its ``FLAGS``, started outside the checkout."""
    (running := Server(tmp_path_factory.mktemp("server"), getattr(request.module, "FLAGS", []))).start()
    yield running
    running.stop()


@pytest.fixture(autouse=True)
def workspace(server, monkeypatch):
    """The server's workspace. Each test leaves it with nothing but its cache."""
    monkeypatch.setenv("ISOCORE_HOME", str(server.workspace.root))
    yield server.workspace
    for own in (server.workspace, *Visitors(server.workspace.root / "visitors").all()):
        for job, _ in jobs_in(own):
            job.forget()
        for kind in KINDS:
            for name in own.folder(KINDS[kind]).items():
                own.delete(name, kind=kind)
    assert "OUTBOUND" not in server.log.read_text("utf-8")


@pytest.fixture(scope="session")
def context(browser):
    """Its pages share the browser's cache, which spares each of them compiling Streamlit and Plotly."""
    return browser.new_context()


@pytest.fixture
def visitor(context, server):
    yield (person := Visitor(context, server))
    person.page.close()
    context.clear_cookies()
    addresses = [urlsplit(url) for url in person.requests if url.startswith(("http", "ws"))]
    assert {address.hostname for address in addresses} <= {"127.0.0.1"}
    assert not [address for address in addresses if address.path.endswith(("/x.png", "/n.png"))]


@pytest.fixture
def stranger(browser, server):
    """A second visitor, who shares no cookie with the first."""
    with browser.new_context() as own:
        yield Visitor(own, server)
