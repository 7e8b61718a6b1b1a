"""The map of the words: how soon it is drawn and answers in Chromium, what a layout costs, and whether it is true."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from statistics import median

import numpy as np
from playwright.async_api import Page
from scipy.spatial import KDTree

import isocore
from benchmarks.browser import Visitor, chromium, serving
from benchmarks.data import Data
from benchmarks.figure import Figure
from benchmarks.process import run_process
from isocore.atlas import layout
from isocore.atlas.word_map import whole_map

_REPEATS = 3
_BARE_APP = 'import streamlit as st\nst.plotly_chart({"data": [{"y": [0, 1, 2]}]})'
_WORDS = "doctor", "king", "river", "money", "yellow", "think", "church"
# The milliseconds from the last input until the frame after the next, by when the first has been painted.
_STOPWATCH = """() => {
    for (const kind of ['wheel', 'pointermove', 'keydown', 'input']) addEventListener(kind, event => {
        window.answer = new Promise(done =>
            requestAnimationFrame(() => requestAnimationFrame(() => done(performance.now() - event.timeStamp))));
    }, true);
}"""


async def _first_visit(home: Path, script: Path | None) -> float:
    """Return the seconds to the first picture, from a running server that nobody has visited, in a new browser."""
    async with chromium() as browser:
        page = (await Visitor.of(browser)).page
        with serving(home, script=script) as server:
            started = time.perf_counter()
            await page.goto(server.address + ("" if script else "/explore"), wait_until="commit")
            await page.wait_for_selector(".main-svg" if script else ".word-map .legend svg")
            return time.perf_counter() - started


async def _answers(page: Page) -> dict[str, list[float]]:
    await page.evaluate(_STOPWATCH)
    times: dict[str, list[float]] = {}

    async def note(name: str) -> None:
        times.setdefault(name, []).append(await page.evaluate("window.answer"))

    for step in range(10):
        await page.mouse.move(500 + 30 * step, 450)
        await note("A hover")
        await page.get_by_role("slider", name="Move the words").press("ArrowLeft")
        await note("A frame of the slider")
    await page.get_by_role("slider", name="Move the words").press("End")
    for step in range(16):
        await page.mouse.wheel(0, -120 if step < 8 else 120)
        await note("A zoom")
    for word in _WORDS:
        await page.get_by_role("searchbox").fill(word)
        await note("A search")
        await page.keyboard.press("Enter")
        await note("A word's panel")
        assert await page.locator(".graph").count() == 2
        await page.wait_for_timeout(600)
    return times


async def _in_the_browser(data: Data, large: Path) -> AsyncIterator[Figure]:
    (script := data.scratch / "bare.py").write_text(_BARE_APP, encoding="utf-8")
    visits = [
        [await _first_visit(data.scratch / f"home-{run}", app) for app in (None, script)] for run in range(_REPEATS)
    ]
    ours, bare = np.median(visits, axis=0)
    yield Figure(f"The first visit: {ours:.2f} s, and a bare chart's {bare:.2f} s", ours / bare, at_most=2)
    async with chromium() as browser:
        page = (await Visitor.of(browser)).page
        with serving(data.scratch) as server:
            for title, address in (("demo", f"{server.address}/explore"), ("20,000 a side", large.as_uri())):
                await page.goto(address)
                await page.wait_for_selector(".word-map .legend svg")
                await page.wait_for_timeout(2_000)
                for name, times in (await _answers(page)).items():
                    limit = 500 if "panel" in name else 100
                    yield Figure(f"{name}, {title}: ms, median {median(times):.0f}, slowest", max(times), at_most=limit)


def _together(data: Data, language: str) -> Figure:
    train, test = data.lexicons(language)
    result = isocore.align(data.given("vectors/en"), data.given(f"vectors/{language}"), train=train, test=test)
    word_map = whole_map(result, isocore.regions(result))
    assert result.ranking
    right = result.ranking.take(result.ranking.rank == 1)
    points = np.vstack([word_map.points, layout.beside(word_map.points, word_map.hosts)])
    nearby = KDTree(points).query(points[right.source], 21)[1]
    share = (nearby == len(word_map.points) + right.target[:, None]).any(axis=1).mean()
    return Figure(f"en-{language}: right translations among a word's 20 nearest points", share, at_least=0.5)


def run(data: Data) -> Iterator[Figure]:
    yield from (_together(data, language) for language in ("es", "ja"))  # which also compiles UMAP
    train, test = data.lexicon_files("ja")
    large, spaces = data.scratch / "map.html", [data.unpacked(language) for language in ("en", "ja")]
    command = sys.executable, "-m", "isocore", "align", *spaces, "--train", train, "--test", test, "--word-map", large
    process = run_process(*command)
    yield Figure("align --word-map, 20,000 words against 19,531: seconds", process.seconds, at_most=30)
    yield Figure("  peak MB", process.megabytes, at_most=1_000)

    async def collect() -> list[Figure]:
        return [figure async for figure in _in_the_browser(data, large)]

    yield from asyncio.run(collect())
