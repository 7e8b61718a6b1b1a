"""A forecast in words: what more text or more seed pairs should give, and how much text a score needs."""

from dataclasses import dataclass
from typing import Any

from isocore.core.display.numbers import abbreviate, show
from isocore.diagnosis.thresholds import ALIGNS_FROM
from isocore.evaluation.bli.fixed_words import FixedScore
from isocore.evaluation.bli.scores import with_interval
from isocore.evaluation.forecast import MOST_TEXT, Forecast

_ROUND_GOALS = 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9
_WELL_ABOVE = 1.2


@dataclass(frozen=True)
class Outlook:
    """A forecast, with the size of the text and the score from which it starts."""

    forecast: Forecast
    tokens: int
    score: FixedScore

    def with_more(self, text: float = 1, seeds: float = 1) -> str:
        """Say what so many times the text and the seed pairs should give."""
        amounts = [f"{_rough(text * self.tokens)} tokens"] * (text > 1)
        amounts += [f"{round(seeds * self.score.seed_pairs):,} seed pairs"] * (seeds > 1)
        if not amounts:
            return f"today's text and seed pairs give {show(self.score.precision.value)}."
        return f"{' and '.join(amounts)} should give {with_interval(self.forecast.at(text, seeds))}."

    def needed_for(self, goal: float, seeds: float = 1) -> str:
        """Say how much text a P@1 on the fixed test needs, with so many times the seed pairs."""
        need, aim = self.forecast.need(goal, seeds), f"P@1 {goal:g}"
        if goal <= self.score.precision.value:
            return f"{aim} is reached already."
        if need.likely == 1:
            return f"With those seed pairs, {aim} probably needs no more text."
        reach = self.forecast.reach
        if need.at_least is None or not self.forecast.grows:
            most = show(self.forecast.at(reach, seeds).high)
            if reach < MOST_TEXT:
                return f"{aim} needs more than {reach} times the text: with that much, P@1 should stay under {most}."
            return f"More text of this kind will not give {aim}: even {reach} times as much should stay under {most}."
        fewest, limit = _rough(need.at_least * self.tokens), _rough(reach * self.tokens)
        if need.likely is None and fewest == limit:
            return f"{aim} needs {limit} tokens or more."
        if need.likely is None:
            return f"{aim} needs at least {fewest} tokens, and probably more than {limit}."
        most = f"more than {limit}" if need.at_most is None else _rough(need.at_most * self.tokens)
        return f"{aim} needs about {_rough(need.likely * self.tokens)} tokens (from {fewest} to {most})."

    def need(self, goal: float) -> dict[str, Any]:
        """Return ``needed_for`` as it stands in the JSON."""
        need = self.forecast.need(goal)
        ends = {"tokens": need.likely, "low": need.at_least, "high": need.at_most}
        sizes = {
            key: round(times * self.tokens) if times and self.forecast.grows else None for key, times in ends.items()
        }
        return {"p_at_1_fixed_test": goal, **sizes, "text": self.needed_for(goal)}


def usual_goals(score: float) -> tuple[float, ...]:
    """Return the next round score and, if that is lower, the one from which a pair aligns."""
    following = next((goal for goal in _ROUND_GOALS if goal > _WELL_ABOVE * score), 1)
    return tuple(sorted({following, max(following, ALIGNS_FROM)}))


def _rough(tokens: float) -> str:
    return abbreviate(float(f"{tokens:.2g}"))
