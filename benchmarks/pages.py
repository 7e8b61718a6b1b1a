"""The app on the demo pair, in Chromium: the first figure after a cold start, then each page and control once warm."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median

from app import PAGES
from benchmarks.browser import Server, Visitor, chromium, serving
from benchmarks.data import Data
from benchmarks.figure import Figure

_REPEATS = 3
_START_RATIO, _WARM_RATIO, _FIRST_VISIT_SECONDS = 1.25, 2, 1.5
# For each page, a control: its role, and the two settings between which it is switched.
_CONTROLS = {
    "Overview": ("tab", "Measures and baselines", "What would help"),
    "Translate": ("radio", "CSLS", "Cosine"),
    "Spectra": ("radio", "Smallest", "Largest"),
    "Persistence": ("slider", "Words for clusters", "Words for clusters"),
    "Neighbourhoods": ("slider", "Neighbours", "Neighbours"),
    "Adversarial": ("tab", "Replay one game", "The discriminator's loss"),
    "Lessons": ("radio", "250", "All"),
}
_BARE_APP = """
import streamlit as st
height = st.slider("Height")
for chart in range(3):
    st.plotly_chart({"data": [{"y": [0, height, chart]}]})
"""
# Notes the time of the first frame after each change to a score.
_WATCH_SCORES = """() => {
    window.scored = Infinity;
    const painted = () => requestAnimationFrame(() => { window.scored = performance.now() - window.pressed });
    for (const score of document.querySelectorAll('[data-testid=stMetricValue]'))
        new MutationObserver(painted).observe(score, {subtree: true, childList: true, characterData: true});
}"""


async def _switch(visitor: Visitor, role: str, there: str, back: str) -> list[float]:
    times = []
    for name, key in ((there, "ArrowLeft"), (back, "ArrowRight")):
        control = visitor.page.get_by_role(role, name=name, exact=role != "slider").first  # type: ignore[arg-type]
        times.append(await visitor.timed(control.press(key) if role == "slider" else control.click()))
        await visitor.wait_for_jobs()
    return times


@asynccontextmanager
async def _opened(home: Path, script: Path | None = None) -> AsyncIterator[tuple[Visitor, float, Server]]:
    """Start a server and a browser, both with empty caches. Also give the seconds until the first figure."""
    async with chromium() as browser:
        visitor = await Visitor.of(browser)
        started = time.perf_counter()
        with serving(home, script=script) as server:
            await visitor.page.goto(server.address, wait_until="commit")
            await visitor.page.wait_for_selector(".main-svg")
            yield visitor, time.perf_counter() - started, server


async def _starts(data: Data) -> tuple[float, float, float]:
    """Return the seconds to isocore's first figure, to a bare app's, and for the bare app's slider."""
    (script := data.scratch / "bare.py").write_text(_BARE_APP, encoding="utf-8")
    ours, bare, moves = [], [], []
    for repeat in range(_REPEATS):
        async with _opened(data.scratch / f"home-{repeat}") as (_, seconds, _):
            ours.append(seconds)
        async with _opened(data.scratch, script) as (visitor, seconds, _):
            bare.append(seconds)
            await visitor.wait_for_jobs()
            moves += [await visitor.timed(visitor.page.get_by_role("slider").press("PageUp")) for _ in range(3)]
    return median(ours), median(bare), median(moves)


async def _sandbox(visitor: Visitor) -> AsyncIterator[Figure]:
    await visitor.go_to("Lessons")
    await visitor.timed(visitor.page.get_by_role("tab", name="Sandbox").click())
    scored, drawn = [], []
    for slider in await visitor.page.get_by_role("slider").all() * 2:
        await visitor.page.evaluate(_WATCH_SCORES)
        drawn.append(await visitor.timed(slider.press("PageUp")))
        scored.append(await visitor.page.evaluate("window.scored") / 1000)
    yield Figure("The sandbox's sliders, each to new values: until the last score changes", median(scored), at_most=1)
    yield Figure("  the slowest", max(scored))
    yield Figure("  until both figures are drawn", median(drawn))


async def _figures(data: Data) -> AsyncIterator[Figure]:
    ours, bare, control = await _starts(data)
    yield Figure(f"The first figure: {ours:.2f} s, and a bare app's {bare:.2f} s", ours / bare, at_most=_START_RATIO)
    yield Figure("The bare app's slider: seconds", control)
    async with _opened(data.scratch) as (visitor, _, server):
        await visitor.wait_for_jobs()
        times: dict[str, list[float]] = {}
        served: dict[str, float] = {}
        titles = [title for title, *_ in PAGES.values()]
        for title in (titles[1:] + titles[:1]) * (1 + _REPEATS):
            before = server.cpu_seconds()
            times.setdefault(title, []).append(await visitor.go_to(title))
            served[title] = server.cpu_seconds() - before
            await visitor.wait_for_jobs()
            if own := _CONTROLS.get(title):
                times.setdefault(f"{title}, {own[1]}", []).append(max(await _switch(visitor, *own)))
        for name, (first, *warm) in times.items():
            yield Figure(f"{name}: warm, in bare sliders", median(warm) / control, at_most=_WARM_RATIO)
            allowed = round(_WARM_RATIO * control + _FIRST_VISIT_SECONDS, 2) if name in served else None
            yield Figure("  at first: seconds", first, at_most=allowed)
            if name in served:
                yield Figure("  warm: the server's CPU seconds", served[name])
        async for figure in _sandbox(visitor):
            yield figure


def run(data: Data) -> Iterator[Figure]:
    async def collect() -> list[Figure]:
        return [figure async for figure in _figures(data)]

    yield from asyncio.run(collect())
