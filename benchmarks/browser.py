"""The real server on loopback, and visitors in Chromium who time their own clicks."""

import contextlib
import os
import shutil
import socket
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Iterator
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL

import psutil
from playwright.async_api import Browser, Page, async_playwright

from app import PAGES

PATIENCE_MS = 180_000

# From the visitor's last press until the script has run and its figures are drawn.
_STOPWATCH = """
for (const kind of ['pointerdown', 'keydown'])
    addEventListener(kind, () => Object.assign(window, {pressed: performance.now(), ran: false}), true);
window.state = () => document.querySelector('[data-testid=stApp]')?.dataset.testScriptState;
new MutationObserver(() => { window.ran ||= state() === 'running' })
    .observe(document, {subtree: true, attributeFilter: ['data-test-script-state']});
// A very short run is never shown as running, but its new chart is.
const hasChart = node => node.matches?.('.stPlotlyChart, :has(.stPlotlyChart)');
new MutationObserver(changes => { window.ran ||= changes.some(change => [...change.addedNodes].some(hasChart)) })
    .observe(document, {subtree: true, childList: true});
"""
# With no graphics card, painting spinners would take the cores that the server needs.
_STILL = """
const still = new CSSStyleSheet();
still.replaceSync('*, ::before, ::after {animation: none !important; transition: none !important}');
document.adoptedStyleSheets.push(still);
"""
_ANSWERED = """() => window.ran && state() === 'notRunning'
    && !document.querySelector('[data-testid=stSkeleton], [data-stale=true]')
    && [...document.querySelectorAll('.stPlotlyChart')].every(chart => chart.querySelector('.main-svg'))
    && performance.now() - (window.pressed || 0)"""


@dataclass(frozen=True)
class Server:
    process: psutil.Process
    address: str

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def megabytes(self) -> float:
        """Return the resident memory of the server and its jobs."""
        total = 0
        for member in (self.process, *self.process.children(recursive=True)):
            with contextlib.suppress(psutil.NoSuchProcess):
                total += member.memory_info().rss
        return total / 1e6


@contextlib.contextmanager
def serving(home: Path, *flags: str, script: Path | None = None) -> Iterator[Server]:
    """Serve isocore, or another Streamlit ``script``."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "isocore", "app", "--no-browser", "--port", str(port), *flags]
    if script:
        options = f"--server.port={port} --server.address=127.0.0.1 --server.headless=true"
        options += " --browser.gatherUsageStats=false --runner.postScriptGC=false"
        command = [sys.executable, "-m", "streamlit", "run", str(script), *options.split()]
    process = psutil.Popen(command, env=os.environ | {"ISOCORE_HOME": str(home)}, stdout=DEVNULL)
    try:
        while not _listens(port):
            if process.poll() is not None:
                sys.exit("The server did not start.")
            time.sleep(0.02)
        yield Server(process, f"http://127.0.0.1:{port}")
    finally:
        for member in (*process.children(recursive=True), process):
            with contextlib.suppress(psutil.NoSuchProcess):
                member.kill()


@contextlib.asynccontextmanager
async def chromium() -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        yield await playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@dataclass(frozen=True)
class Visitor:
    page: Page

    @classmethod
    async def of(cls, browser: Browser) -> "Visitor":
        page = await browser.new_page(viewport={"width": 1440, "height": 900})
        page.set_default_timeout(PATIENCE_MS)
        await page.add_init_script(_STOPWATCH + _STILL)
        return cls(page)

    async def timed(self, action: Awaitable[object]) -> float:
        """Return the seconds until the page has answered."""
        await action
        return await (await self.page.wait_for_function(_ANSWERED, polling=20)).json_value() / 1000

    async def go_to(self, title: str) -> float:
        if menu := dict(PAGES.values())[title]:
            await self.page.get_by_test_id("stTopNavSection").filter(has_text=menu).click()
        await self.page.get_by_role("menuitem" if menu else "link", name=title, exact=True).click()
        # A busy browser can skip the state "running", and a progress bar reruns too. The new title is the proof.
        arrived = "title => window.ran = document.title === title"
        return await self.timed(self.page.wait_for_function(arrived, arg=title, polling=50))

    async def wait_for_jobs(self) -> None:
        await self.page.wait_for_function("!document.querySelector('[data-testid=stProgress]')", polling=200)
        await self.page.wait_for_function(_ANSWERED, polling=50)

    async def errors(self) -> list[str]:
        return await self.page.locator("[data-testid=stException], [data-testid=stAlertContentError]").all_inner_texts()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
