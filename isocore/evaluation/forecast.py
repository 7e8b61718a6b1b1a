"""P@1 on the fixed test with more text or more seed pairs, from the end of a measured curve.

All languages share one shape: each doubling multiplies the odds of a right answer by about the same factor. After
``d`` doublings,

    logit p(d) = logit level + (rate + carry × g) d

``g`` is the rise of ``ln MRR`` for each of the curve's last two doublings, which tells a text that still brings new
test words from one on a narrow subject. ``level`` is P@1 with some luck taken out: it counts the near misses,
``MRR − P@1``, and less of the hits. The interval is normal in the square root of the number of right words ``n``, with
the variance ``noise² × factor + n (spread × d)²``, where ``factor`` is what the odds have grown by. So it is wide for a
short word list and at the floor. ``benchmarks/forecast.py`` fits the constants, and tests them on corpora left out.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from isocore.core.arrays import Values
from isocore.evaluation.bli.fixed_words import FixedScore
from isocore.evaluation.bli.scores import Estimate

MOST_TEXT, MOST_TEXT_ON_LINKS, MOST_SEEDS = 100, 10, 4
"""How many times the text, and the seed pairs, a forecast reaches: about as far as it has been tested."""

_LUCKY_SHARE = 0.25
_USUAL_RISE = 0.24
_STEADYING_WORDS = 2
ROOT_OFFSET = 3 / 8  # Anscombe's, with which a count's square root has one variance even near 0
_SEARCHED_SIZES = 400


@dataclass(frozen=True)
class Growth:
    """The constants of the shape, for one thing that can be collected."""

    near: float
    rate: float
    carry: float
    noise: float
    spread: float


WITH_TEXT = Growth(near=0.359, rate=0.166, carry=0.38, noise=0.851, spread=0.024)
ON_LINKS = Growth(near=0.196, rate=0.156, carry=0.001, noise=0.773, spread=0.002)
WITH_SEEDS = Growth(near=0.268, rate=0.148, carry=0.307, noise=1.077, spread=0.035)


@dataclass(frozen=True)
class Need:
    """How many times the text a score needs. ``None`` is beyond the forecast's reach."""

    likely: float | None
    at_least: float | None
    at_most: float | None


@dataclass(frozen=True)
class Forecast:
    words: int
    precision: float
    mrr: float
    rise_with_text: float = _USUAL_RISE
    rise_with_seeds: float = _USUAL_RISE
    grows: bool = True
    """False for a text from which nothing can be learnt."""
    on_links: bool = False
    """Whether the test is the text's own word links. It has all those words already, so more text gains less."""

    @classmethod
    def of(
        cls,
        by_text: Sequence[FixedScore],
        by_seeds: Sequence[FixedScore] = (),
        *,
        grows: bool = True,
        on_links: bool = False,
    ) -> "Forecast":
        """Fit a forecast to the scores by text and by seed pairs.

        Each curve doubles from point to point, and ends with all the text and all the seed pairs.
        """
        last = by_text[-1]
        return cls(len(last.ranks), last.precision.value, last.mrr, _rise(by_text), _rise(by_seeds), grows, on_links)

    @property
    def reach(self) -> int:
        return MOST_TEXT_ON_LINKS if self.on_links else MOST_TEXT

    def at(self, text: float, seeds: float = 1) -> Estimate:
        """Return the score with so many times the text and the seed pairs, and its 80% interval."""
        value, low, high = map(float, self.band(np.log2(text), np.log2(seeds)))
        return Estimate(value, low, high)

    def band(
        self, text: ArrayLike, seeds: ArrayLike = 0, shape: tuple[Growth, Growth] | None = None
    ) -> tuple[Values, Values, Values]:
        """Return the score and the ends of its interval after so many doublings of each."""
        doublings, rises = (np.asarray(text), np.asarray(seeds)), (self.rise_with_text, self.rise_with_seeds)
        shape = shape or (ON_LINKS if self.on_links else WITH_TEXT, WITH_SEEDS)
        steps = list(zip(shape, doublings, rises, strict=True))
        total = sum(doublings)
        near, noise = (
            sum(getattr(growth, name) * d for growth, d, _ in steps) / np.maximum(total, 1e-9)
            for name in ("near", "noise")
        )
        settled = 1 - np.exp(-2 * total)  # from today's score, which is known, to the level
        lucky = _LUCKY_SHARE * self.precision * (1 - self.precision)
        level = self.precision + settled * (near * (self.mrr - self.precision) - lucky)
        factor = np.exp(sum(np.maximum(growth.rate + growth.carry * rise, 0) * d for growth, d, rise in steps))
        value = np.maximum(level * factor / (1 + level * (factor - 1)) * self.grows, self.precision)
        right = value * self.words
        spread = sum(growth.spread * d for growth, d, _ in steps)
        margin = np.sqrt((settled * noise) ** 2 * factor + right * spread**2)
        low, high = (np.maximum(np.sqrt(right + ROOT_OFFSET) + sign * margin, 0) ** 2 - ROOT_OFFSET for sign in (-1, 1))
        return value, np.clip(low / self.words, 0, value), np.clip(high / self.words, value, 1)

    def need(self, goal: float, seeds: float = 1) -> Need:
        doublings = np.linspace(0, np.log2(self.reach), _SEARCHED_SIZES)
        value, low, high = self.band(doublings, np.log2(seeds))

        def first(scores: Values) -> float | None:
            return float(2 ** doublings[np.argmax(scores >= goal)]) if scores.max() >= goal else None

        return Need(first(value), first(high), first(low))


def _rise(curve: Sequence[FixedScore]) -> float:
    if len(last := curve[-3:]) < 2:
        return _USUAL_RISE
    before, after = (score.mrr * len(score.ranks) + _STEADYING_WORDS for score in (last[0], last[-1]))
    return float(np.log(after / before) / (len(last) - 1))
