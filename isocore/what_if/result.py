"""What ``isocore.whatif`` returns."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from isocore.core.display.finding import Finding
from isocore.core.display.numbers import abbreviate, duration, show
from isocore.core.display.result import Part, Result, noted
from isocore.core.lexicon import Lexicon
from isocore.core.provenance import Provenance
from isocore.core.settings import choose
from isocore.diagnosis.remedies.control import Control
from isocore.evaluation.bli.fixed_words import FixedScore
from isocore.evaluation.bli.scores import Estimate, paired_gain, with_interval
from isocore.evaluation.forecast import Forecast
from isocore.what_if.curve import CurvePoint
from isocore.what_if.options import Offer, Option
from isocore.what_if.outlook import Outlook
from isocore.what_if.setup import Setup
from isocore.what_if.testament import Testament

FIXED_TEST = (
    "The fixed test is every test word that the source has. One whose translation the text lacks counts as wrong. "
    "Chance is the score of the same text with its words in random order."
)
UNORDERED = (
    "Neighbouring words recur no more often than in a random order, so there is nothing to learn from this text, and "
    "more of it would not help. Check that it is running text, and not a word list or shuffled."
)
SEED_TIMES = 2, 4


@dataclass(frozen=True)
class Texts:
    """The texts as they were named, so that an option can be applied later."""

    text: str
    source_text: str | None
    documents: tuple[str, ...]
    encoding: str
    tokenizer: str


@dataclass(frozen=True)
class Checked:
    """What ``check`` says of the spaces that did best on the seeds."""

    verdict: str
    meaning: str
    p_at_1: float | None
    changes: str | None
    """How those spaces depart from the curve's."""

    def __str__(self) -> str:
        how = f" ({self.changes[0].lower()}{self.changes[1:-1]})" if self.changes else ""
        basis = (
            ""
            if self.p_at_1 is None
            else f" It rests on the verdict's own map, with a plain P@1 of {show(self.p_at_1)}."
        )
        return f"The verdict on a map between the best spaces{how}: {self.verdict}. {self.meaning}{basis}"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WhatIfResult(Result):
    """A text's learning curve, its forecast, and what would help."""

    source: str
    name: str
    """Of the text."""
    texts: Texts
    seeds: Lexicon
    test: Lexicon
    word_list: Lexicon
    """All the pairs that were given, from the source into the text's language."""
    usual: Setup
    checked: Checked
    curve: tuple[CurvePoint, ...]
    """The whole text comes last."""
    seed_curve: tuple[FixedScore, ...]
    """On the whole text. All the seed pairs come last."""
    chance: FixedScore
    forecast: Forecast
    """``forecast.at(4)`` is the score with four times the text, and ``forecast.at(1, 2)`` with twice the seeds."""
    sizes: tuple[int, ...]
    """The numbers of tokens for which the forecast is shown."""
    goals: tuple[float, ...]
    options: tuple[Option, ...]
    """The best first."""
    offers: tuple[Offer, ...]
    recorded: tuple[Control, ...]
    """Spanish, German and Hungarian, with as many seed pairs and as frequent test words."""
    testament: Testament | None
    draft: str | None
    """The headline of a draft dictionary, where the test is made of word links and so cannot score one."""
    kept: tuple[str, ...] = ()
    """The names of what was stored."""
    notes: tuple[str, ...]
    settings: dict[str, Any]
    command: tuple[str, ...] = ()
    provenance: Provenance

    @property
    def verdict(self) -> str:
        return self.checked.verdict

    @property
    def tokens(self) -> int:
        return self.curve[-1].tokens

    @property
    def score(self) -> FixedScore:
        return self.curve[-1].score

    @property
    def above_chance(self) -> bool:
        return paired_gain(self.chance.hits, self.score.hits).low > 0

    @property
    def best(self) -> Option | None:
        return next((option for option in self.options if option.advised), None)

    @property
    def headline(self) -> str:
        chance = show(self.chance.precision.value)
        return (
            f"As it stands, with {abbreviate(self.tokens)} tokens and {self.score.seed_pairs:,} usable seed pairs, the "
            f"share of {len(self.score.ranks):,} test words that is translated right (P@1) is "
            f"{show(self.score.precision.value)}"
            + (f", where chance gives {chance}." if self.above_chance else f": no clear lead over chance, {chance}.")
        )

    @property
    def advice(self) -> str:
        """What to do first."""
        if not self.forecast.grows:
            return UNORDERED
        if self.best is None:
            return "No change that was tried makes a clear difference on this test."
        step = self.best.text[0].lower() + self.best.text[1:]
        return f"Do this first: {step} That gives {show(self.best.score.precision.value)}."

    @property
    def cost(self) -> str | None:
        """The pair's cost in text against Spanish's. A score at chance has none."""
        if not (self.above_chance and self.forecast.grows):
            return None
        cost = self.recorded[0].describe_cost(
            self.tokens, self.score.precision, f"today's {show(self.score.precision.value)}"
        )
        return f"{cost} That compares the subjects and the word lists as well as the languages."

    def setup_of(self, code: str | None) -> Setup:
        """Return an option's setup. With no code it is that of the best advised one, or else the curve's own."""
        if code is None:
            return self.best.setup if self.best else self.usual
        return choose({option.code: option.setup for option in self.options}, code, "measured option")

    @property
    def ahead(self) -> Outlook:
        return Outlook(self.forecast, self.tokens, self.score)

    def needed_for(self, goal: float, seeds: float = 1) -> str:
        """Say how much text a P@1 on the fixed test needs, with so many times the seed pairs."""
        return self.ahead.needed_for(goal, seeds)

    def outlook(self) -> list[str]:
        """Say what collecting more should bring, and how the pair stands among the recorded languages."""
        sentences = [self.ahead.with_more(size / self.tokens) for size in self.sizes]
        if self.forecast.grows:
            hopeful = self.forecast.need(self.goals[0]).at_least is not None
            sentences += [*map(self.needed_for, self.goals if hopeful else self.goals[:1])]
            sentences.append(self.ahead.with_more(seeds=SEED_TIMES[0]))
        return sentences + [str(more) for more in (self.cost, self.testament) if more]

    def records(self) -> list[dict[str, Any]]:
        """Return a row for each point of the curve, and of the forecast."""
        about = self.to_dict()
        return [{"kind": kind, **point} for kind in ("curve", "forecast") for point in about[kind]]

    def option_rows(self) -> list[list[str]]:
        header = ["Option", "Fixed test", "Gain (95% interval)", "Chance", "Advised", "Plain P@1"]
        return [header] + [
            [
                option.code,
                show(option.score.precision.value),
                f"{option.gain.value:+.3f} ({option.gain.low:+.3f} to {option.gain.high:+.3f})",
                show(option.chance),
                "yes" if option.advised else "no",
                show(option.score.p_at_1),
            ]
            for option in self.options
        ]

    def curve_rows(self) -> list[list[str]]:
        return [["Tokens", "Fixed test (95% interval)", "Test words covered", "Seed pairs"]] + [
            [
                show(point.tokens),
                with_interval(point.score.precision),
                f"{point.score.coverage:.0%}",
                show(point.score.seed_pairs),
            ]
            for point in self.curve
        ]

    def parts(self) -> Iterator[Part]:
        yield from (f"{self.source} with {self.name}", self.headline, self.advice, str(self.checked), self.curve_rows())
        if self.options:
            yield from ("What you could do today", self.option_rows())
            for option in self.options:
                yield from [f"{option.code}: {option.text}", *[f"    {option.command}"] * bool(option.command)]
            yield "Plain P@1 is what each command prints: it counts the test words that its spaces have."
        for offer in self.offers:
            yield f"On request, in about {duration(offer.seconds)}: {offer.text} Add `also='{offer.code}'` for that."
        if self.draft:
            yield f"A draft dictionary from the parallel text: {self.draft}"
        yield from ("", "What you could collect, with none of those changes (80% intervals)")
        yield from (Finding("forecast", sentence) for sentence in self.outlook())
        yield from ("", FIXED_TEST, *[f"Kept in the workspace: {', '.join(self.kept)}"] * bool(self.kept))
        yield from noted(self.notes)

    def to_dict(self) -> dict[str, Any]:
        """Return the object that ``isocore whatif --json`` prints."""
        seed_pairs = self.score.seed_pairs
        return {
            "source": self.source,
            "target": self.name,
            **asdict(self.checked),
            "headline": f"{self.headline} {self.advice}",
            "test_words": len(self.score.ranks),
            "chance": self.chance.precision.value,
            "curve": [{"tokens": point.tokens, **_measured(point.score)} for point in self.curve],
            "forecast": [{"tokens": size, **_fixed(self.forecast.at(size / self.tokens))} for size in self.sizes],
            "needs": [self.ahead.need(goal) for goal in self.goals],
            "seed_curve": [_measured(score) for score in self.seed_curve],
            "seed_forecast": [
                {"seed_pairs": times * seed_pairs, **_fixed(self.forecast.at(1, times))} for times in SEED_TIMES
            ],
            "cost": self.cost
            and asdict(self.recorded[0].cost(self.tokens, self.score.precision)) | {"text": self.cost},
            "options": [
                {"code": option.code, "text": option.text, **_measured(option.score), "gain": asdict(option.gain)}
                | {"chance": option.chance, "advised": option.advised, "command": option.command}
                for option in self.options
            ],
            "on_request": [asdict(offer) for offer in self.offers],
            "testament": self.testament and asdict(self.testament),
            "draft": self.draft,
            "kept": list(self.kept),
            "settings": self.settings,
            "notes": list(self.notes),
            "provenance": self.provenance,
        }


def _fixed(score: Estimate) -> dict[str, float]:
    return {"p_at_1_fixed_test": score.value, "low": score.low, "high": score.high}


def _measured(score: FixedScore) -> dict[str, Any]:
    return _fixed(score.precision) | {"p_at_1": score.p_at_1, "covered": score.coverage, "seed_pairs": score.seed_pairs}
