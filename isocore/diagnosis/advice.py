"""What to try next, each with the measurement behind it."""

from collections.abc import Iterator

from isocore.core.finding import Finding
from isocore.core.numbers import abbreviate
from isocore.diagnosis import thresholds
from isocore.diagnosis.control import Control, most_similar_stage
from isocore.diagnosis.evidence import Evidence
from isocore.diagnosis.health import Health
from isocore.diagnosis.remedies import Remedy, SeedPoint
from isocore.diagnosis.result import Help
from isocore.diagnosis.verdict import Verdict
from isocore.evaluation.scores import Estimate

_STILL_RISING = 0.02
_ABOUT_AS_GOOD = 0.8


def advise(verdict: Verdict, evidence: Evidence, tried: Help) -> Iterator[Finding]:
    yield from _remedies(tried.remedies)
    if verdict != "degenerate":
        yield from _translations(verdict, evidence, tried.seed_curve)
    for health in evidence.health:
        yield from _training(health)
    if tried.control and tried.tokens:
        yield _language_or_data(tried.control, tried.tokens, tried.seed_curve[-1].precision)
    elif verdict in ("weak", "fails") and not evidence.one_language:
        text = "To tell the language from the data, give the size of the target's corpus (--tokens)."
        yield Finding("give-corpus-size", f"{text} The score is then set beside Spanish with as little text.")


def _remedies(remedies: tuple[Remedy, ...]) -> Iterator[Finding]:
    """Yield the best of each kind that helps, the greatest gain first."""
    best: dict[str, Remedy] = {}
    for remedy in sorted(remedies, key=lambda remedy: -remedy.gain.value):
        best.setdefault(remedy.code, remedy)
    for code, remedy in best.items():
        if remedy.helps:
            change = f"from {remedy.before:.1%} to {remedy.before + remedy.gain.value:.1%}"
            yield Finding(code, f"{remedy.title} raises P@1 {change} ({remedy.flags}).")


def _translations(verdict: Verdict, evidence: Evidence, curve: tuple[SeedPoint, ...]) -> Iterator[Finding]:
    if not evidence.has_dictionary and not evidence.one_language:
        yield Finding(
            "add-dictionary", "Give a lexicon, even of a hundred everyday words. It makes the verdict a test."
        )
    elif evidence.shuffled is None:
        text = (
            f"Give at least {thresholds.LEAST_TEST_WORDS} usable pairs for any score, and some hundreds for a fair one."
        )
        yield Finding(
            "more-pairs", f"{text} Or leave the lexicon out, to have the words spelled alike and a search tried."
        )
    elif verdict == "fails" and evidence.has_dictionary and (evidence.rsim or 0) < thresholds.SHARED_STRUCTURE_RSIM:
        yield Finding(
            "check-lexicon", "Check that the lexicon's rows really are translations: a sorted column looks like this."
        )
    elif len(curve) > 1:
        half, whole = curve[-2:]
        change = (
            f"Going from {half.seed_pairs:,} to {whole.seed_pairs:,} seed pairs took P@1 "
            f"from {half.precision.value:.1%} to {whole.precision.value:.1%}."
        )
        if whole.precision.value - half.precision.value >= _STILL_RISING:
            yield Finding("more-seed-pairs", f"More seed pairs should help. {change}")
        elif evidence.seeds_are_scarce:
            dimension = min(health.dimension for health in evidence.health)
            yield Finding(
                "more-seed-pairs", f"These are too few seed pairs to fix a rotation in {dimension} dimensions. {change}"
            )
        else:
            yield Finding("enough-seed-pairs", f"More seed pairs would gain little. {change}")


def _training(health: Health) -> Iterator[Finding]:
    if health.mean_cosine > thresholds.CONE_COSINE:
        yield Finding(
            "centre", f"Centre {health.name} (--normalize unit-center-unit), which removes a shared direction."
        )
    if health.under_trained:
        stage = most_similar_stage(health.direction_share)
        yield Finding(
            "train-longer",
            f"{health.name} looks under-trained: {health.directions} of {health.dimension} directions hold 90% of its "
            f"variance. The recorded Spanish run looked most like this {stage.share_trained:.0%} of the way through. "
            f"Training to the end took its P@1 from {stage.precision:.0%} to {stage.final_precision:.0%}.",
        )
    elif max(health.zero_rows, health.repeated_rows) > thresholds.DEAD_ROWS_SHARE * health.words:
        yield Finding("export-again", f"Export {health.name} again, or train it again: most of its rows hold nothing.")


def _language_or_data(control: Control, tokens: int, own: Estimate) -> Finding:
    fact = (
        f"With {abbreviate(control.tokens)} tokens and {control.seed_pairs:,} seed pairs, {control.language} scores "
        f"{control.precision:.0%} ({control.origin}), and this pair {own.value:.0%}."
    )
    if own.high < _ABOUT_AS_GOOD * control.precision and tokens >= _ABOUT_AS_GOOD * control.tokens:
        others = "the kind of text, the training, the lexicon or the language itself"
        return Finding(
            "not-only-data", f"{fact} So the amount of data does not explain all of it. The rest is {others}."
        )
    if control.tokens < _ABOUT_AS_GOOD * tokens:
        return Finding(
            "beyond-control", f"{fact} The control goes no larger, so it cannot say more; see the paper's Table 2."
        )
    return Finding(
        "data-explains", f"{fact} So the amount of data is enough to explain the score: more text should help."
    )
