"""Deciding the verdict from the evidence, with its reasons."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from isocore.alignment import METHODS
from isocore.core.display.finding import Finding
from isocore.core.display.plurals import counted
from isocore.diagnosis import thresholds
from isocore.diagnosis.evidence import BliScore, Evidence, Precision

Verdict: TypeAlias = Literal["degenerate", "undecided", "fails", "weak", "aligns"]

MEANINGS: dict[Verdict, str] = {
    "degenerate": "A space has no shape to align. Mend that first.",
    "undecided": "There is too little evidence to say.",
    "fails": "No usable map was found: it gets next to no words right beyond what chance would.",
    "weak": "A map exists, but it gets only a minority of words right beyond what chance would.",
    "aligns": "A linear map finds the right word for many of the words that it was never shown.",
}

_NO_DICTIONARY = Finding(
    "no-dictionary",
    "With no dictionary this is less sure. Words spelled alike are mostly names, loans and cognates, some are no "
    "translations, and they may score one grade above or below other words. Thirty known translations would test it.",
)
_ROWS_MIXED_UP = Finding(
    "rows-mixed-up",
    "The shapes match, but the rows of the same name do not. One space's rows may be in another order than its words.",
)
_LOOKALIKES_DISAGREE = Finding(
    "lookalikes-disagree", "Either the words spelled alike are no translations, or the search's map is wrong."
)
_STRUCTURE = {
    thresholds.CLOSE_STRUCTURE_RSIM: "The two shapes agree closely: words that are close in one are close in the other",
    thresholds.CLEAR_STRUCTURE_RSIM: "Words that are close in one space tend to be close in the other",
    thresholds.SHARED_STRUCTURE_RSIM: "The two spaces agree only faintly on which words are close",
}


def judge(evidence: Evidence) -> tuple[Verdict, list[Finding]]:
    """Return the verdict and its reasons, the decisive one first."""
    if defects := [defect for health in evidence.health for defect in health.defects()] or _empty_cones(evidence):
        return "degenerate", defects
    verdict, reason = _by_translation(evidence)
    reasons = [reason, *_context(evidence)]
    if not evidence.has_dictionary:
        verdict, reasons = _without_dictionary(evidence, verdict, reasons)
    return verdict, reasons + [blemish for health in evidence.health for blemish in health.blemishes()]


def meaning(verdict: Verdict, evidence: Evidence) -> str:
    """Return the sentence that stands beside a verdict: its ``MEANINGS``, unless the evidence is of another kind."""
    held_out = evidence.scored
    if verdict in ("aligns", "weak") and not held_out:
        kind = "that aligns the two spaces" if verdict == "aligns" else "that may be a weak one"
        return f"A search by shape found a map {kind}. No known translation has tested it."
    if verdict == "undecided" and held_out and evidence.trust:
        return "The two shapes match, but the words that are spelled alike do not bear that out."
    if verdict in ("aligns", "weak", "fails") and held_out and held_out.decisive is not held_out.all:
        return f"{MEANINGS[verdict]} Words that are their own translation are not counted."
    return MEANINGS[verdict]


def _empty_cones(evidence: Evidence) -> list[Finding]:
    if not evidence.scored or evidence.scored.decisive.above_chance or evidence.shares_structure:
        return []
    text = "All words of {} point nearly the same way, and what is left after centring matches nothing."
    narrow = (health for health in evidence.health if health.raw_spread < thresholds.NARROW_SPREAD)
    return [Finding("one-direction", text.format(health.name)) for health in narrow]


def _by_translation(evidence: Evidence) -> tuple[Verdict, Finding]:
    if not (held_out := evidence.scored):
        kind = "test words" if evidence.has_dictionary else "words spelled alike"
        count = evidence.held_out.all.words if evidence.held_out else "next to none"
        text = f"A score needs {thresholds.LEAST_TEST_WORDS} usable {kind}, and this pair has {count}."
        return "undecided", Finding("too-few-test-words", text)
    tested, said = held_out.decisive, _score_sentences(evidence, held_out)
    score, chance = tested.score, tested.chance.value
    high = score.value >= thresholds.ALIGNS_FROM and score.low >= thresholds.ALIGNS_AT_WORST
    if tested.above_chance and high and score.value - chance >= thresholds.ALIGNS_AT_WORST:
        return "aligns", Finding("translates-well", said)
    if tested.above_chance and score.value - chance >= thresholds.WEAK_FROM:
        limit = f"by less than {thresholds.ALIGNS_AT_WORST}" if high else f"not clearly {thresholds.ALIGNS_FROM}"
        limit = f"under {thresholds.ALIGNS_FROM}" if score.value < thresholds.ALIGNS_FROM else limit
        return "weak", Finding("translates-some", f"{said} That is above chance, but {limit}.")
    if evidence.seeds_are_scarce and evidence.shares_structure:
        cause = "These are few seeds for so many dimensions, and the spaces share some structure, so a map may exist."
        return "undecided", Finding("search-failed", f"{said} {cause}")
    if score.high - chance > thresholds.FAILS_AT_BEST:
        return "undecided", Finding("wide-interval", f"{said} The test words are too few to say if that is of use.")
    return "fails", Finding("no-good-map", f"{said} {_against_chance(tested)}")


def _against_chance(tested: Precision) -> str:
    if tested.score.value <= tested.chance.value:
        return "That is no better than chance."
    if tested.maybe_chance:
        return "That cannot be told from chance."
    return f"That {'is' if tested.above_chance else 'may be'} above chance, but by too little to be of use."


def _score_sentences(evidence: Evidence, held_out: BliScore) -> str:
    def scored(precision: Precision, words: str) -> str:
        score = precision.score
        return f"{score.value:.3f} on {words} (95% interval {score.low:.3f} to {score.high:.3f})"

    picks = "the same word" if evidence.one_language else "a right translation"
    if not evidence.has_dictionary and not evidence.one_language:
        picks = "the word that is spelled alike, or nearly so,"
    tested = "other words" if held_out.folds == 1 else f"words, held out in {held_out.folds} turns"
    made = f"Fitted on {counted(held_out.seed_words, 'word')} by {METHODS[held_out.method].title}"
    if not held_out.seed_words:
        made, tested = "Found without looking at a word", "words"
    overall = scored(held_out.all, f"{held_out.all.words:,} {tested}")
    said = f"{made}, the map picks {picks} with a P@1 of {overall}."
    if (unlike := held_out.decisive) is held_out.all:
        return said
    rest = scored(unlike, f"the {unlike.words:,} that are not their own translation")
    return f"{said} It has {rest}, and the verdict rests on those."


def _context(evidence: Evidence) -> Iterator[Finding]:
    if not (held_out := evidence.scored):
        return
    chance, unlike = held_out.all.chance.value, held_out.decisive.chance.value
    those = f" ({unlike:.3f} without copies)" if f"{unlike:.3f}" != f"{chance:.3f}" else ""
    text = f"Chance is {chance:.3f}{those}: the best rotation gets that when the target's vectors are shuffled."
    yield Finding("shuffled-baseline", text)
    if learnt := evidence.self_learning:
        text = f"Self-learning, which finds more pairs for itself, gets {learnt.all.score.value:.3f} on all test words."
        yield Finding("self-learning-tried", text)
    if evidence.has_dictionary and not evidence.one_language:
        yield Finding("copy-baseline", f"Copying each test word unchanged would score {held_out.copying:.3f}.")
    if (rsim := evidence.rsim) is None:
        return
    if evidence.shares_structure:
        agreement = next(text for least, text in _STRUCTURE.items() if rsim >= least)
        yield Finding("shared-structure", f"{agreement} (RSIM {rsim:.2f}).")
    else:
        text = (
            f"Words that are close in one space have next to no tendency to be close in the other (RSIM {rsim:z.2f})."
        )
        yield Finding("no-shared-structure", text)


def _without_dictionary(evidence: Evidence, verdict: Verdict, reasons: list[Finding]) -> tuple[Verdict, list[Finding]]:
    """Join the search's trust with the ``verdict`` by words spelled alike.

    Between two languages those can show success, but not failure.
    """
    caveat = [] if evidence.one_language else [_NO_DICTIONARY]
    if trust := evidence.trust:
        agreement, lead = (sign.value for sign in trust.evidence)
        how, use = "A search by shape alone found a map", ""
        if evidence.spelling:
            how = "A search by shape alone failed, but the words spelled alike in Latin letters led to a map"
        elif evidence.held_out and evidence.held_out.method == "vecmap":
            use = " Its surest pairs are among the seeds."
        found = Finding("search-trusted", f"{how}, which has {agreement:.0%} of the pairs that restarts agree on.{use}")
        if verdict in ("aligns", "weak"):
            return verdict, [reasons[0], found, *reasons[1:], *caveat]
        if evidence.scored:
            doubt = _ROWS_MIXED_UP if evidence.one_language else _LOOKALIKES_DISAGREE
            return "undecided", [doubt, found, *_alike(evidence, reasons), *caveat]
        least = thresholds.SEARCH_ALIGNS_FROM
        text = f"The verdict rests on its lead over random starts, {lead:.2f}. Pairs that align have {least} or more."
        grounds = [found, Finding("search-lead", text), *reasons, *caveat]
        return "aligns" if round(lead, 2) >= least else "weak", grounds
    lost = Finding(
        "search-failed",
        "A search by shape alone found no map that can be trusted. Such searches miss good maps, so that does not "
        "show that there is none.",
    )
    if verdict in ("aligns", "weak") or (verdict == "fails" and evidence.one_language):
        return verdict, [*reasons, lost, *caveat]
    return "undecided", [lost, *_alike(evidence, reasons), *caveat]


def _alike(evidence: Evidence, reasons: list[Finding]) -> list[Finding]:
    """Say how the words spelled alike fared, and what chance is, without the verdict that they would give."""
    if not evidence.scored:
        return reasons
    return [Finding("identical-strings-fail", _score_sentences(evidence, evidence.scored)), *reasons[1:]]
