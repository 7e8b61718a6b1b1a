"""From the evidence to one of five words, with reasons."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from isocore.alignment import METHODS
from isocore.core.finding import Finding
from isocore.diagnosis import thresholds
from isocore.diagnosis.evidence import Evidence, HeldOut

Verdict: TypeAlias = Literal["degenerate", "undecided", "fails", "weak", "aligns"]

MEANINGS: dict[Verdict, str] = {
    "degenerate": "A space has no shape to align. Mend it before asking about the languages.",
    "undecided": "There is too little evidence to say.",
    "fails": "No good map exists for these spaces and these translations.",
    "weak": "A map exists, but it translates only a minority of words.",
    "aligns": "A linear map translates many of the words that it was never shown.",
}

_NO_DICTIONARY = Finding(
    "no-dictionary",
    "With no dictionary this is less sure. Between two languages the words spelled alike are mostly names, numbers "
    "and loans, and may score one grade above or below ordinary words. Thirty known translations would test it.",
)


def judge(evidence: Evidence) -> tuple[Verdict, list[Finding]]:
    """Return the verdict and its reasons, the decisive one first."""
    if defects := [defect for health in evidence.health for defect in health.defects()]:
        return "degenerate", defects
    verdict, reason = _by_translation(evidence)
    reasons = [reason, *_context(evidence)]
    if not evidence.has_dictionary:
        verdict, reasons = _without_dictionary(evidence, verdict, reasons)
    return verdict, reasons + [blemish for health in evidence.health for blemish in health.blemishes()]


def _by_translation(evidence: Evidence) -> tuple[Verdict, Finding]:
    held_out = evidence.held_out
    if held_out is None or evidence.shuffled is None or held_out.words < thresholds.LEAST_TEST_WORDS:
        kind = "test words" if evidence.has_dictionary else "words spelled alike"
        count = held_out.words if held_out else "next to no"
        text = f"There are {count} usable {kind}, and a score needs {thresholds.LEAST_TEST_WORDS}."
        return "undecided", Finding("too-few-test-words", text)
    score, said = held_out.precision, _score_sentence(held_out)
    if score.value >= thresholds.ALIGNS_FROM and score.low >= thresholds.ALIGNS_AT_WORST:
        return "aligns", Finding("translates-well", said)
    if score.value >= thresholds.WEAK_FROM and score.low > evidence.shuffled.precision.high:
        return "weak", Finding(
            "translates-some", f"{said} That is above chance, and short of a clear {thresholds.ALIGNS_FROM:.0%}."
        )
    if evidence.seeds_are_scarce and (evidence.rsim or 0) >= thresholds.SHARED_STRUCTURE_RSIM:
        cause = "The search failed for want of seeds. The two spaces do share structure, so a good map may well exist."
        return "undecided", Finding("search-failed", f"{said} {cause}")
    if score.high > thresholds.FAILS_AT_BEST:
        return "undecided", Finding("wide-interval", f"{said} With so few test words, that cannot be told from chance.")
    cause = (
        "The translations show no shared structure either, so more seeds like these would not help."
        if evidence.seeds_are_scarce
        else "There were seeds enough to find the best rotation, so it is not the search that failed."
    )
    return "fails", Finding("no-good-map", f"{said} {cause}")


def _score_sentence(held_out: HeldOut) -> str:
    score, method = held_out.precision, METHODS[held_out.method].title
    tested = "other words" if held_out.folds == 1 else f"words, held out in {held_out.folds} turns"
    return (
        f"Fitted on {held_out.seed_words:,} words by {method}, the map picks a right translation for {score.value:.0%} "
        f"of {held_out.words:,} {tested} (95% interval {score.low:.0%} to {score.high:.0%})."
    )


def _context(evidence: Evidence) -> Iterator[Finding]:
    held_out, shuffled = evidence.held_out, evidence.shuffled
    if held_out is None or shuffled is None or held_out.words < thresholds.LEAST_TEST_WORDS:
        return
    text = f"With the seeds' translations dealt out at random it gets {shuffled.precision.value:.1%}, which is chance."
    yield Finding("shuffled-baseline", text)
    if evidence.has_dictionary:
        left_out = " Those words are left out of the score." if held_out.only_unlike else ""
        yield Finding(
            "copy-baseline", f"Copying each test word unchanged would be right for {held_out.copying:.0%}.{left_out}"
        )
    if evidence.rsim is not None and evidence.rsim >= thresholds.SHARED_STRUCTURE_RSIM:
        text = f"Words that are close in one space tend to have close translations (RSIM {evidence.rsim:.2f})."
        yield Finding("shared-structure", text)
    elif evidence.rsim is not None:
        text = f"How close two words are says next to nothing about their translations (RSIM {evidence.rsim:z.2f})."
        yield Finding("no-shared-structure", f"{text} The spaces are unrelated, or the pairs are not translations.")


def _without_dictionary(evidence: Evidence, verdict: Verdict, reasons: list[Finding]) -> tuple[Verdict, list[Finding]]:
    """``verdict`` is by the words spelled alike. Between two languages they can show success, but not failure."""
    caveat = [] if evidence.one_language else [_NO_DICTIONARY]
    if evidence.search and evidence.search.trusted:
        agreement = evidence.search.evidence[0].value
        found = Finding(
            "search-trusted", f"A search by shape alone found a map, and restarts confirm {agreement:.0%} of it."
        )
        if verdict == "aligns" or (verdict == "weak" and evidence.one_language):
            return verdict, [*reasons, found, *caveat]
        return "aligns" if agreement >= thresholds.SEARCH_ALIGNS_FROM else "weak", [found, *reasons, *caveat]
    lost = Finding(
        "search-failed",
        "A search by shape alone found no map that can be trusted. Such searches miss good maps, so that does not "
        "show that there is none.",
    )
    if verdict in ("aligns", "weak") or (verdict == "fails" and evidence.one_language):
        return verdict, [*reasons, lost, *caveat]
    scored = evidence.held_out and evidence.held_out.words >= thresholds.LEAST_TEST_WORDS
    alike = (
        Finding("identical-strings-fail", _score_sentence(evidence.held_out))
        if scored and evidence.held_out
        else reasons[0]
    )
    return "undecided", [lost, alike, *caveat]
