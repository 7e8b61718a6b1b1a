"""Over generated evidence: every sentence of a verdict agrees with the numbers that it stands beside."""

import re

import numpy as np
import pytest

from isocore.core.alignment import Sign, Trust
from isocore.diagnosis.evidence import BliScore, Evidence, Precision
from isocore.diagnosis.health import Health
from isocore.diagnosis.remedies.advice import advise
from isocore.diagnosis.remedies.control import Control
from isocore.diagnosis.remedies.draft import DraftTrial
from isocore.diagnosis.remedies.more_text import MoreText
from isocore.diagnosis.remedies.trials import Remedy, RemedyTrials, SeedPoint
from isocore.diagnosis.result import Diagnosis
from isocore.diagnosis.verdict import judge
from isocore.evaluation.bli.scores import Estimate, mean_share


def share(hits, words):
    return mean_share(np.arange(words) < hits)


def generated(seed):
    """Return a diagnosis whose scores lie anywhere, and often near chance."""
    random = np.random.default_rng(seed)

    def pick(*options):
        return options[random.integers(len(options))]

    def precision(words):
        chance = pick(0, 0.003, 0.02, 0.1, 0.4)
        rate = min(chance + pick(0, 0.02, 0.1, 0.5, 1) * random.random(), 1)
        return Precision(
            share(random.binomial(words, rate), words), share(random.binomial(words, chance), words), words
        )

    def health():
        directions = pick(3, 20, *[70] * 12)
        return Health("space", 10_000, 100, directions, pick(0.95, *[0.0] * 30), pick(0.005, *[0.8] * 9), 0, 0)

    def trust():
        return Trust((Sign("agreement", pick(0.1, 0.9), 0.5), Sign("lead", 0.3 * random.random(), 0.05)))

    has_dictionary, same_words, words = pick(True, False), pick(True, False, False), pick(1, 12, 35, 80, 350, 2000)
    unlike = None if same_words or not has_dictionary else precision(words)
    copies = pick(0, words // 3) if unlike else 0
    whole = precision(words)
    if unlike:
        hits, lucky = (round(part.value * words) for part in (unlike.score, unlike.chance))
        whole = Precision(share(hits + copies, words + copies), share(lucky, words + copies), words + copies)
    held_out = pick(None, *[BliScore("procrustes", whole, unlike, pick(1, 50, 3000), pick(1, 5))] * 9)
    search = None if has_dictionary else trust()
    evidence = Evidence(
        (health(), health()), has_dictionary, same_words, held_out, pick(-0.4, 0, 0.2, 0.7), None, search
    )
    verdict, reasons = judge(evidence)

    tried, tokens = RemedyTrials(), pick(None, 10**4, 10**6, 10**9)
    if evidence.scored and verdict != "degenerate":
        score, change = whole.score, pick(-0.02, 0.005, 0.05)
        remedy = Remedy(
            "csls",
            "CSLS",
            "",
            "",
            "procrustes",
            {},
            "csls",
            score.value,
            Estimate(change, change - 0.01, change + 0.01),
        )
        half = share(round(pick(0.5, 0.9, 1) * score.value * whole.words), whole.words)
        control = Control("Spanish", min(max(tokens or 0, 10**5), 8_700_000), 500, 0.6 * random.random(), "recorded")
        draft = DraftTrial(precision(200).score, precision(200).score, 200, "test words", pick(True, False))
        curve = SeedPoint(250, half), SeedPoint(500, score)
        tried = RemedyTrials(
            (remedy,),
            curve,
            tokens,
            MoreText(tokens, score, control, None) if tokens and not same_words else None,
            False,
            draft,
        )
    return Diagnosis("target", verdict, tuple(reasons), tuple(advise(verdict, evidence, tried)), evidence, help=tried)


class Numbers:
    """What a reader sees beside the sentences."""

    def __init__(self, diagnosis):
        self.evidence, self.tried, self.shown = diagnosis.evidence, diagnosis.help, diagnosis.scores()
        tested = self.evidence.scored and self.evidence.scored.decisive
        self.score, self.chance = (tested.score, tested.chance.value) if tested else (None, None)
        self.lead = tested and self.score.value - self.chance
        self.rsim, self.trusted = self.evidence.rsim, bool(self.evidence.search and self.evidence.search.trusted)
        self.before, self.after = (point.precision for point in self.tried.seed_curve or [SeedPoint(0, None)] * 2)


CONDITIONS = {
    "finds the right word for many": lambda n: n.score and n.score.value >= 0.4 and n.lead >= 0.3,
    "only a minority of words right beyond": lambda n: n.score and 0.05 <= n.lead < 0.5,
    "next to no words right beyond": lambda n: n.score and n.score.high - n.chance <= 0.15,
    "No known translation has tested it": lambda n: n.shown["p_at_1"] is None and n.trusted,
    "own translation are not counted": lambda n: n.score.value == n.shown["p_at_1_without_copies"],
    "no better than chance": lambda n: n.lead <= 0,
    "cannot be told from chance": lambda n: n.score.low <= n.chance <= n.score.high,
    "above chance, but": lambda n: n.score.low > n.chance,
    "but under 0.4": lambda n: n.score.value < 0.4,
    "but not clearly 0.4": lambda n: n.score.low < 0.4 <= n.score.value,
    "by less than 0.3": lambda n: n.lead < 0.3,
    "too little to be of use": lambda n: n.score.high - n.chance <= 0.15,
    "too few to say if that is of use": lambda n: n.score.high - n.score.low > 0.05,
    "do not bear that out": lambda n: n.trusted and n.lead < 0.3,
    "rows of the same name do not": lambda n: n.trusted and n.lead < 0.3 and n.evidence.one_language,
    "found no map that can be trusted": lambda n: not n.trusted,
    "share some structure": lambda n: n.rsim >= 0.1,
    "agree closely": lambda n: n.rsim >= 0.6,
    "next to no tendency to be close": lambda n: n.rsim < 0.1,
    "do not tie the two spaces together": lambda n: n.score.low <= n.chance and n.rsim < 0.1,
    "More seed pairs should help": lambda n: n.after.low > n.before.value,
    "More seed pairs would gain little": lambda n: n.after.high - n.before.value <= 0.08,
    "raises P@1": lambda n: n.tried.remedies[0].gain.low > 0,
    "also weighs word forms and spelling, gets": lambda n: n.tried.draft.precision.low > n.tried.draft.baseline.value,
    "does not explain all of it": lambda n: n.evidence.scored.all.score.high < n.tried.more_text.control.precision,
    "does better than its amount of data": lambda n: (
        n.evidence.scored.all.score.low > n.tried.more_text.control.precision
    ),
    "enough to explain the score": lambda n: (
        n.evidence.scored.all.score.high >= 0.8 * n.tried.more_text.control.precision
    ),
    "Spanish": lambda n: not n.evidence.one_language,
    "looks under-trained": lambda n: any(health.directions < 35 for health in n.evidence.health),
}


@pytest.fixture(scope="module")
def readings():
    diagnoses = [generated(seed) for seed in range(4000)]
    findings = ((one.meaning, *(finding.text for finding in one.reasons + one.advice)) for one in diagnoses)
    return [(" ".join(said), Numbers(one)) for said, one in zip(findings, diagnoses, strict=True)]


def test_each_sentence_is_said_only_beside_numbers_that_bear_it_out(readings):
    for words, condition in CONDITIONS.items():
        said = [(text, numbers) for text, numbers in readings if words in text]
        assert said, f'"{words}" is never said'
        assert not [text for text, numbers in said if not condition(numbers)][:1], words


def test_a_verdict_that_finds_a_map_never_stands_beside_a_score_at_chance(readings):
    for text, numbers in readings:
        if numbers.shown["verdict"] in ("aligns", "weak") and numbers.score:
            assert numbers.score.low > numbers.chance, text


def test_the_scores_in_the_sentences_are_those_of_the_table(readings):
    for text, numbers in readings:
        assert not re.search(r"\b1 (words|usable|pairs)", text)
        if stated := re.search(r"the map picks .*? a P@1 of ([\d.]+)", text):
            assert stated[1] == f"{numbers.shown['p_at_1']:.3f}"
            assert f"Chance is {numbers.shown['shuffled_p_at_1']:.3f}" in text
