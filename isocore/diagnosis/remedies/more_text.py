"""Is it the data or the language, and what would more text buy? For a pair of which only the corpus's size is known."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from isocore.core.display.finding import Finding
from isocore.core.display.numbers import abbreviate
from isocore.core.lexicon import Lexicon
from isocore.diagnosis.remedies.control import Control, recorded_control
from isocore.evaluation.bli.fixed_words import band_counts
from isocore.evaluation.bli.result import AlignResult
from isocore.evaluation.bli.scores import Estimate
from isocore.evaluation.forecast import Forecast

TIMES_THE_TEXT = 4

_ABOUT_AS_GOOD = 0.8
_WIDE_GAP = 0.05
_MEASURING_IT = "With the text itself, the command isocore whatif and the What if page measure what would help."


@dataclass(frozen=True)
class MoreText:
    tokens: int
    precision: Estimate
    """The pair's P@1 on the fixed test."""
    control: Control
    at_least: float | None
    """The low end of the forecast for ``TIMES_THE_TEXT``, if the recorded curves reach so far.

    A space that was trained too briefly gains more than the forecast says, so only this end holds for every space.
    """

    @classmethod
    def of(
        cls, aligned: AlignResult, test: Lexicon | None, tokens: int, own_control: Callable[[int, int], Control] | None
    ) -> "MoreText":
        assert aligned.ranking
        rows, covered = np.unique(aligned.ranking.source), 1.0
        if test is not None:
            resolved = test.resolve(aligned.source, aligned.target)
            rows, covered = resolved.known_sources, len(np.unique(resolved.pairs.source)) / len(resolved.known_sources)
        plain = aligned.scores["p_at_1"]
        precision = Estimate(covered * plain.value, covered * plain.low, covered * plain.high)
        seed_pairs = min(len(fold.train) for fold in aligned.protocol.folds) or len(aligned.source)
        recorded = recorded_control(tokens, seed_pairs, band_counts(aligned.source, rows))
        forecast = Forecast(round(aligned.queries / covered), precision.value, covered * aligned.scores["mrr"].value)
        at_least = forecast.at(TIMES_THE_TEXT).low if TIMES_THE_TEXT * tokens <= recorded.curve[-1][0] else None
        return cls(tokens, precision, own_control(tokens, seed_pairs) if own_control else recorded, at_least)

    def finding(self, related: bool) -> Finding:
        """Set the pair beside the control, in words. More text is advised only for spaces that are ``related``."""
        control, measured, (code, claim) = self.control, self.precision, self._claim()
        sentences = [
            f"With {abbreviate(control.tokens)} tokens and {control.seed_pairs:,} seed pairs, {control.language} "
            f"scores {control.precision:.3f} ({control.origin}), and this pair {measured.value:.3f}, if a test "
            "word whose translation the space lacks counts as wrong."
        ]
        if control.curve and related and code != "beyond-control":
            sentences.append(control.describe_cost(self.tokens, measured))
        sentences.append(claim)
        if related and self.at_least and round(self.at_least, 3) > round(measured.value, 3):
            sentences.append(f"{TIMES_THE_TEXT} times the text should give {self.at_least:.3f} or more.")
        return Finding(code, " ".join(sentences + [_MEASURING_IT] * (code != "beyond-control")))

    def _claim(self) -> tuple[str, str]:
        def far_below(low: float, high: float) -> bool:
            return low < _ABOUT_AS_GOOD * high and (high - low >= _WIDE_GAP or low < high / 2)

        control, measured = self.control, self.precision
        if far_below(measured.high, control.precision) and self.tokens >= _ABOUT_AS_GOOD * control.tokens:
            others = "the kind of text, the training, the lexicon or the language itself"
            return "not-only-data", f"The amount of data does not explain all of it. The rest is {others}."
        if control.tokens < _ABOUT_AS_GOOD * self.tokens:
            return "beyond-control", "The control goes no larger, so it cannot say more; see the paper's Table 2."
        if far_below(control.precision, measured.value) and control.precision < measured.low:
            return "above-control", "This pair does better than its amount of data would lead one to expect."
        if measured.value >= _ABOUT_AS_GOOD * control.precision or control.precision <= min(
            measured.high, measured.value + _WIDE_GAP
        ):
            return "data-explains", "The amount of data is enough to explain the score."
        return "control-unclear", "A gap of this size could come from the test words, or from the control's other size."
