"""What could be done today. Each option's settings are chosen on held-out seeds, and only then is it tested."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from isocore.core.errors import InputError
from isocore.diagnosis.remedies.trials import CSLS_WORDS, SELF_LEARNING, SELF_LEARNING_SETTINGS
from isocore.evaluation.bli.fixed_words import FixedScore
from isocore.evaluation.bli.scores import Estimate, paired_gain
from isocore.studies.engine import costs
from isocore.text.lemmas import STEMS, simplemmas_language
from isocore.training import ALGORITHMS
from isocore.what_if.setup import Setup
from isocore.what_if.workbench import Workbench

ON_REQUEST = {"fasttext": 20, "longer": 60}
"""The slow options, each with its epochs of fastText."""
CODES = "width", "method", "forms", "same-subject", "draft", "together", "draft-together", *ON_REQUEST

_WIDTHS = 50, 100, 200
_TEACHES_ITSELF = 0.35
"""The MRR from which self-learning is tried. It is slow, and a weaker map teaches itself mostly mistakes."""


@dataclass(frozen=True, eq=False)
class Option:
    code: str
    text: str
    setup: Setup
    score: FixedScore
    gain: Estimate
    """Over the curve's last point, paired word by word, with its 95% interval."""
    chance: float
    advised: bool
    """Whether it is clearly above both that point and its own chance."""
    command: str | None = None


@dataclass(frozen=True)
class Offer:
    """An option that is measured only on request."""

    code: str
    text: str
    seconds: float


@dataclass(frozen=True, eq=False)
class OptionTrials:
    bench: Workbench
    before: FixedScore
    may_draft: bool
    """False if the test is itself made of word links, which a draft would only repeat."""

    def trials(self, requested: Sequence[str]) -> list[Callable[[], Option | None]]:
        """Return a call for each option, the slowest first. They can run side by side."""
        usual = self.bench.usual
        choices: dict[str, Callable[[], Setup]] = {code: partial(_slow, usual, code) for code in requested}
        if self.may_draft and not self.bench.parallel:  # beside a parallel text, a draft needs little of the spaces
            choices["draft-together"] = lambda: replace(self.best_spaces(), draft=True)
        if self.may_draft:
            choices["draft"] = lambda: replace(usual, draft=True)
        choices["method"] = lambda: self._method(usual, other=True)
        choices["together"] = lambda: self._method(self.best_spaces(), other=False)
        choices["forms"] = lambda: replace(usual, lemmatizer=self._lemmatizer)
        if self.bench.source_samples:
            choices["same-subject"] = lambda: replace(usual, same_subject=True)
        choices["width"] = lambda: self._best(replace(usual, dim=dim) for dim in _WIDTHS)
        return [partial(self._measure, code, choose) for code, choose in choices.items()]

    def _measure(self, code: str, choose: Callable[[], Setup]) -> Option | None:
        bench = self.bench
        if code.endswith("together") and self.best_spaces() == bench.usual:
            return None
        setup = choose()
        try:
            score = bench.on_test(setup)
        except InputError:
            if not setup.draft:
                raise
            return None  # too few seeds to draft from
        chance = bench.by_chance(bench.usual if setup.draft or setup.epochs else setup)
        gain = paired_gain(self.before.hits, score.hits)
        advised = gain.low > 0 and paired_gain(chance.hits, score.hits).low > 0
        return Option(code, bench.describe(setup), setup, score, gain, chance.precision.value, advised)

    def _best(self, setups: Iterable[Setup]) -> Setup:
        return max(setups, key=self.bench.on_seeds)

    @cached_property
    def _lemmatizer(self) -> str:
        return simplemmas_language(self.bench.snapshot.space.words) or STEMS

    def _method(self, start: Setup, *, other: bool) -> Setup:
        """Choose the method, and then its retrieval. With ``other``, ``start`` itself is no choice."""
        methods = [replace(start, map=replace(start.map, method="procrustes"))]
        if self.bench.reciprocal_ranks(start).mean() >= _TEACHES_ITSELF:
            learning = replace(start.map, method=SELF_LEARNING, settings=tuple(SELF_LEARNING_SETTINGS.items()))
            methods.append(replace(start, map=learning))
        best, (source, target) = self._best([start, *methods]), self.bench.spaces(start)
        if len(source) * len(target) <= CSLS_WORDS**2:
            methods.append(replace(best, map=replace(best.map, retrieval="csls")))
        return self._best([start] * (not other) + methods)

    def best_spaces(self) -> Setup:
        """Take each change to the spaces in turn, if the seeds do better with it. The width comes last."""
        usual = self.bench.usual
        best = self._best([usual, replace(usual, same_subject=self.bench.source_samples is not None)])
        best = self._best([best, replace(best, lemmatizer=self._lemmatizer)])
        return self._best([best, *(replace(best, dim=dim) for dim in _WIDTHS)])


def ranked(found: Iterable[Option | None]) -> tuple[Option, ...]:
    """Return the options with the best first. Changes together that came down to a single one are listed once."""
    singles_last = sorted(filter(None, found), key=lambda option: not option.code.endswith("together"))
    distinct = {option.setup: option for option in singles_last}.values()
    return tuple(sorted(distinct, key=lambda option: (-option.gain.value, -option.score.mrr)))


def offers(usual: Setup, tokens: int, requested: Sequence[str]) -> Iterator[Offer]:
    for code in (code for code in ON_REQUEST if code not in requested):
        setup = _slow(usual, code)
        settings = ALGORITHMS[setup.algorithm].configure("small", {"epochs": setup.epochs}).model_dump()
        yield Offer(code, setup.describe(None), costs.training(setup.algorithm, settings, tokens, tokens, 1).seconds)


def _slow(usual: Setup, code: str) -> Setup:
    return replace(usual, algorithm="fasttext", epochs=ON_REQUEST[code])
