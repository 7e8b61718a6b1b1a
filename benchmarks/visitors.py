"""Ten visitors of a shared server move through the pages, while one of them trains."""

import asyncio
import random
from collections.abc import Iterator
from statistics import median

from app import PAGES
from benchmarks.browser import Server, Visitor, chromium, serving
from benchmarks.data import Data
from benchmarks.figure import Figure

_VISITORS = 10
_READING_SECONDS = (4, 12)


def _routes(number: int) -> list[str]:
    """Each visitor starts on another page, and the first on Train."""
    routes = list(PAGES)
    start = (routes.index("train") + number) % len(routes)
    return routes[start:] + routes[:start]


async def _visit(visitors: list[Visitor], server: Server, errors: list[str]) -> list[list[float]]:
    # They arrive in turn: ten browsers that start up together would measure only each other.
    for number, visitor in enumerate(visitors):
        route = _routes(number)[0].removeprefix("overview")
        await visitor.timed(visitor.page.goto(f"{server.address}/{route}?algorithm=fastText&fasttext.quick.epochs=999"))
    await visitors[0].timed(visitors[0].page.get_by_role("button", name="Start training").click())
    return await asyncio.gather(*(_tour(visitor, number, errors) for number, visitor in enumerate(visitors)))


async def _tour(visitor: Visitor, number: int, errors: list[str]) -> list[float]:
    """Look at every page for a while."""
    pace, routes = random.Random(number), _routes(number)
    times = []
    for route in routes[1:] + routes[:1]:
        await asyncio.sleep(pace.uniform(*_READING_SECONDS))
        times.append(await visitor.go_to(PAGES[route][0]))
        errors += await visitor.errors()
    return times


async def _figures(data: Data) -> list[Figure]:
    async with chromium() as browser:
        visitors = [await Visitor.of(browser) for _ in range(_VISITORS)]
        with serving(data.scratch, "--shared") as server:
            errors: list[str] = []
            tours = asyncio.create_task(_visit(visitors, server, errors))
            peak = 0.0
            while not tours.done():
                peak = max(peak, server.megabytes())
                await asyncio.sleep(0.25)
            training = await visitors[0].page.get_by_text("Training:").count()
            worked = sum(server.process.cpu_times()[:2])
    times = [seconds for tour in tours.result() for seconds in tour]
    return [
        Figure(f"Median of {len(times)} page changes: seconds", median(times)),
        Figure("The slowest: seconds", max(times)),
        Figure("The server's own CPU seconds for each page, its start included", worked / (len(times) + _VISITORS)),
        Figure("Peak MB of the server with its jobs", peak, at_most=3_000),
        Figure("Runs still training at the end", training, at_least=1),
        Figure(f"Errors {' '.join(set(errors))}", len(errors), at_most=0),
    ]


def run(data: Data) -> Iterator[Figure]:
    yield from asyncio.run(_figures(data))
