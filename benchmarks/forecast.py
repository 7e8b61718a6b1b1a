"""The forecast, tested backwards on every corpus, each with a shape that was fitted on the others."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, replace
from functools import partial

import numpy as np
from joblib.externals.loky import get_reusable_executor
from scipy.optimize import minimize

from benchmarks.backtests import Backtest, backtests
from benchmarks.corpora import texts
from benchmarks.data import Data
from benchmarks.figure import Figure
from isocore.core.arrays import Values
from isocore.evaluation.forecast import ON_LINKS, ROOT_OFFSET, WITH_SEEDS, WITH_TEXT, Forecast, Growth

_HELD = 0.9
"""Of the fitted cases, by the interval that is called 80%. The rest is a margin for a language that is new."""
_HORIZONS = {"2 times": (1,), "4 times": (2,), "8 times": (3,), "16 to 128 times": (4, 5, 6, 7)}


def run(data: Data) -> Iterator[Figure]:
    english, bible = data.given("vectors/en"), data.folder / "bibles" / "corpus" / "eng-engwebp.txt.xz"
    pool = get_reusable_executor(env={"OPENBLAS_NUM_THREADS": "1"})
    found = pool.map(partial(backtests, english=english, english_bible=bible), texts(data.folder).values())
    yield from figures([case for cases in found for case in cases])


def figures(cases: list[Backtest]) -> Iterator[Figure]:
    for name, fitted, shipped in zip(
        ("text", "links", "seeds"), fit(cases), (WITH_TEXT, ON_LINKS, WITH_SEEDS), strict=True
    ):
        distance = np.abs(np.subtract(astuple(fitted), astuple(shipped))).max()
        yield Figure(
            f"{name}: {Growth(*np.round(astuple(fitted), 3).tolist())}, from the shipped", distance, at_most=0.02
        )
    corpora, bands = np.array([case.text for case in cases]), np.zeros((3, len(cases)))
    for corpus in set(corpora):
        others = fit([case for case in cases if case.text != corpus])
        bands[:, corpora == corpus] = _bands([case for case in cases if case.text == corpus], others)
    (value, low, high), truth = bands, np.array([case.truth for case in cases])
    held, kinds = (low <= truth) & (truth <= high), np.array([case.case for case in cases])
    text, seeds = np.array([case.doublings for case in cases]).T

    def share(name: str, chosen: np.ndarray, at_least: float | None = 0.75) -> Figure:
        return Figure(
            f"{name}: share of {chosen.sum():,} that the interval holds", held[chosen].mean(), at_least=at_least
        )

    for name, doublings in _HORIZONS.items():
        yield share(f"{name} the text", (seeds == 0) & np.isin(text, doublings))
    near = (seeds == 0) & (text <= 3)
    for kind in dict.fromkeys(kinds[near]):
        yield share(f"  2 to 8 times, {kind}", near & (kinds == kind))
    for kind in dict.fromkeys(corpus.split()[0] for corpus in corpora):
        yield share(f"  2 to 8 times, {kind}", near & np.char.startswith(corpora, kind))
    for doubled in (1, 2):
        yield share(f"{2**doubled} times the seed pairs", (text == 0) & (seeds == doubled))
    yield share("more of both", (text > 0) & (seeds > 0))
    novels = np.char.startswith(corpora, "novels") & np.isin(kinds, ("samples", "openings")) & (text == 3)
    yield Figure(
        "novels at 8 times: median error", np.median(np.abs(value / truth.clip(1e-9) - 1)[novels]), at_most=0.15
    )
    large = novels & (np.array([case.tokens for case in cases]) >= 200_000)
    yield Figure(
        "  the widest interval's high over its low, from 200k tokens", (high[large] / low[large]).max(), at_most=2
    )
    yield Figure("  and from 25k", (high[novels] / low[novels]).max())


def fit(cases: Sequence[Backtest]) -> tuple[Growth, Growth, Growth]:
    """Fit the shapes for more text, for that on word links, and for more seeds, each where nothing else grows."""
    with_text = [case for case in cases if not case.doublings[1]]
    on_lists, on_links = ([case for case in with_text if case.forecast.on_links == links] for links in (False, True))
    return _fit(on_lists), _fit(on_links), _fit([case for case in cases if not case.doublings[0]])


def _fit(cases: Sequence[Backtest]) -> Growth:
    """Take the likeliest constants, with the margin as one standard deviation. Then widen it to hold enough cases."""
    forecast, doublings = _stacked(cases)
    truth = np.array([case.truth for case in cases])

    def errors_and_margins(growth: Growth) -> tuple[Values, Values]:
        value, _, high = forecast.band(doublings[0], doublings[1], (growth, growth))
        roots = [np.sqrt(score * forecast.words + ROOT_OFFSET) for score in (truth, value, high)]
        return np.abs(roots[0] - roots[1]), roots[2] - roots[1]

    def surprise(constants: Values) -> float:
        errors, margins = errors_and_margins(Growth(*constants))
        return float(np.mean(np.log(margins) + (errors / margins) ** 2 / 2))

    likeliest = Growth(*minimize(surprise, [0.5, 0.15, 0.2, 0.5, 0.03], bounds=[(1e-3, 2)] * 5).x)
    wider = float(np.quantile(np.divide(*errors_and_margins(likeliest)), _HELD))
    return replace(likeliest, noise=wider * likeliest.noise, spread=wider * likeliest.spread)


def _stacked(cases: Sequence[Backtest]) -> tuple[Forecast, Values]:
    """Return one forecast whose fields are arrays, and the doublings."""
    fields = zip(*(astuple(case.forecast) for case in cases), strict=True)
    return Forecast(*map(np.array, fields)), np.array([case.doublings for case in cases]).T  # type: ignore[arg-type]


def _bands(cases: Sequence[Backtest], shapes: tuple[Growth, Growth, Growth]) -> Values:
    forecast, (text, seeds) = _stacked(cases)
    on_lists, on_links = (forecast.band(text, seeds, (shape, shapes[2])) for shape in shapes[:2])
    return np.where(forecast.on_links, on_links, on_lists)
