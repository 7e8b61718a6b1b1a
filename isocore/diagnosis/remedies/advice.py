"""What to try next. Each claim is made only where the measurement beside it bears it out."""

from collections.abc import Iterator

from isocore.core.display.finding import Finding
from isocore.diagnosis import thresholds
from isocore.diagnosis.evidence import BliScore, Evidence
from isocore.diagnosis.health import Health
from isocore.diagnosis.remedies.control import most_similar_snapshot
from isocore.diagnosis.remedies.draft import DraftTrial
from isocore.diagnosis.remedies.trials import CSLS_WORDS, RemedyTrials, SeedPoint
from isocore.diagnosis.verdict import Verdict

_STILL_RISING = 0.02
_STILL_GROWING = 1.2
_LITTLE_GAIN = 0.08


def advise(verdict: Verdict, evidence: Evidence, tried: RemedyTrials) -> Iterator[Finding]:
    if a_draft_might_help(verdict, evidence):
        yield _draft(tried.draft)
    if verdict != "degenerate":
        yield from _remedies(tried)
        yield from _translations(verdict, evidence, tried.seed_curve)
    if verdict != "aligns":
        for health in evidence.health:
            yield from _training(health, evidence, degenerate=verdict == "degenerate")
    if tried.more_text:
        yield tried.more_text.finding(evidence.shares_structure)
    elif tried.tokens:
        cause = "there is no control for two spaces of one language" if evidence.one_language else "there is no score"
        yield Finding("no-control", f"The size of the corpus was not used, as {cause}.")
    elif verdict in ("weak", "fails") and evidence.shares_structure and not evidence.one_language:
        text = "To tell the language from the data, give the size of the target's corpus as `tokens`."
        yield Finding("give-corpus-size", f"{text} The score is then set beside Spanish with as little text.")


def a_draft_might_help(verdict: Verdict, evidence: Evidence) -> bool:
    return verdict in ("weak", "fails") and evidence.has_dictionary and not evidence.one_language


def _draft(draft: DraftTrial | None) -> Finding:
    way = "The command isocore dictionary makes it, and so does the Dictionary page."
    if draft is None:
        text = "A draft dictionary also weighs word forms, spelling and parallel text, and needs no good map."
        return Finding("draft", f"{text} It was not tried here. {way}")
    fact = (
        f"P@1 {draft.precision.value:.3f} on {draft.words:,} {draft.scored_on}, where VecMap with CSLS gets "
        f"{draft.baseline.value:.3f}"
    )
    if draft.translates and draft.precision.low > draft.baseline.value:
        return Finding("draft", f"A draft dictionary, which also weighs word forms and spelling, gets {fact}. {way}")
    text = f"A draft dictionary from these vectors and this lexicon alone is no cure: {fact}."
    return Finding("draft-no-better", f"{text} With parallel text, such as two Bibles, it may be. {way}")


def _remedies(tried: RemedyTrials) -> Iterator[Finding]:
    for remedy in tried.helpful:
        change = f"from {remedy.before:.3f} to {remedy.before + remedy.gain.value:.3f}"
        yield Finding(remedy.code, f"{remedy.title} raises P@1 {change} ({remedy.arguments}).")
    if tried.csls_skipped:
        text = f"CSLS takes minutes for so many words, and was not tried. With `max_words={CSLS_WORDS}` it is."
        yield Finding("csls-not-tried", text)


def _translations(verdict: Verdict, evidence: Evidence, curve: tuple[SeedPoint, ...]) -> Iterator[Finding]:
    if evidence.one_language:
        if verdict == "undecided" and evidence.scored and evidence.trust:
            yield Finding("check-rows", "Check that each vector belongs to its word, and export the space again.")
        return
    if not evidence.has_dictionary:
        yield Finding(
            "add-dictionary", "Give a lexicon, even of a hundred everyday words. It makes the verdict a test."
        )
    elif not evidence.scored:
        text = (
            f"Give at least {thresholds.LEAST_TEST_WORDS} usable pairs for any score, and some hundreds for a fair one."
        )
        yield Finding(
            "more-pairs", f"{text} Or leave the lexicon out, to have the words spelled alike and a search tried."
        )
    elif verdict == "fails" and not evidence.shares_structure and evidence.scored.decisive.maybe_chance:
        yield Finding(
            "check-lexicon",
            "The translations do not tie the two spaces together. Check that the lexicon's rows really are "
            "translations, and that each vector belongs to its word: a sorted column, or untrained vectors, look "
            "like this.",
        )
    elif len(curve) > 1:
        yield _seed_pairs(evidence, evidence.scored, *curve[-2:])


def _seed_pairs(evidence: Evidence, held_out: BliScore, half: SeedPoint, all_seeds: SeedPoint) -> Finding:
    before, after = half.precision, all_seeds.precision
    change = (
        f"Going from {half.seed_pairs:,} to {all_seeds.seed_pairs:,} seed pairs took P@1 "
        f"from {before.value:.3f} to {after.value:.3f}."
    )
    rising = after.value >= before.value + _STILL_RISING or after.value > _STILL_GROWING * before.value
    if rising and after.low > before.value and held_out.all.above_chance:
        return Finding("more-seed-pairs", f"More seed pairs should help. {change}")
    if evidence.seeds_are_scarce and after.value < thresholds.ALIGNS_FROM:
        dimension = min(health.dimension for health in evidence.health)
        text = f"These are few seed pairs for a rotation in {dimension} dimensions."
        return Finding("more-seed-pairs", f"{text} {change}")
    if rising or not held_out.all.above_chance or after.high - before.value > _LITTLE_GAIN:
        return Finding("seed-pairs-unclear", f"This test cannot tell whether more seed pairs would help. {change}")
    return Finding("enough-seed-pairs", f"More seed pairs would gain little. {change}")


def _training(health: Health, evidence: Evidence, *, degenerate: bool) -> Iterator[Finding]:
    narrow = degenerate and health.raw_spread < thresholds.NARROW_SPREAD
    if health.mostly_dead or health.one_direction:
        yield Finding(
            "export-again", f"Export {health.name} again, or train it again: its rows do not tell its words apart."
        )
        return
    if health.mean_cosine > thresholds.CONE_COSINE:
        text = f"Centre {health.name} with `normalize='unit-center-unit'`, which removes a shared direction."
        yield Finding("centre", text)
    elif narrow and not health.under_trained:
        yield Finding("train-again", f"Train {health.name} again, for longer or on more text.")
    if health.under_trained:
        text = (
            f"{health.name} looks under-trained: {health.directions} of {health.dimension} directions hold 90% of its "
            "variance. Train it for longer, or on more text."
        )
        if not evidence.one_language:
            alike = most_similar_snapshot(health.direction_share)
            text += (
                f" The recorded Spanish run looked most like this {alike.share_trained:.0%} of the way through, and "
                f"training to the end took its P@1 from {alike.precision:.2f} to {alike.final_precision:.2f}."
            )
        yield Finding("train-longer", text)
