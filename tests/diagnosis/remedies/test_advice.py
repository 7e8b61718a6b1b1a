"""Evidence, and the claims that it allows."""

import numpy as np
import pytest

import isocore
from isocore.diagnosis.evidence import BliScore, Evidence, Precision
from isocore.diagnosis.health import Health
from isocore.diagnosis.remedies.advice import advise
from isocore.diagnosis.remedies.control import Control
from isocore.diagnosis.remedies.more_text import MoreText
from isocore.diagnosis.remedies.trials import Remedy, RemedyTrials, SeedPoint
from isocore.diagnosis.verdict import judge
from isocore.evaluation.bli.scores import Estimate, mean_share
from tests.drafting.support import languages

HEALTHY = Health("space", 10_000, 100, 70, 0.0, 0.8, 0, 0)


def share(value, words=1000):
    return mean_share(np.arange(words) < round(value * words))


def said(score, *, chance=0.0, rsim=0.4, words=1000, seeds=2000, half=None, learnt=None, control=None, tokens=10**6):
    def held_out(value):
        own = Precision(share(value, words), share(chance, words), words)
        return BliScore("procrustes", own, own, seeds, 1)

    evidence = Evidence((HEALTHY, HEALTHY), True, False, held_out(score), rsim, learnt and held_out(learnt))
    curve = SeedPoint(seeds // 2, share(score if half is None else half, words)), SeedPoint(seeds, share(score, words))
    change = (learnt or score) - score
    remedies = (
        Remedy(
            "self-learning",
            "Self-learning",
            "",
            "",
            "procrustes",
            {},
            "nn",
            score,
            Estimate(change, change - 0.01, change + 0.01),
        ),
    )
    spanish = control and Control("Spanish", min(max(tokens, 10**5), 8_700_000), seeds, control, "recorded")
    verdict, reasons = judge(evidence)
    findings = [
        *reasons,
        *advise(
            verdict,
            evidence,
            RemedyTrials(
                remedies, curve, control and tokens, spanish and MoreText(tokens, share(score, words), spanish, None)
            ),
        ),
    ]
    return verdict, {finding.code: finding.text for finding in findings}


SEEDS = {"more-seed-pairs", "enough-seed-pairs", "seed-pairs-unclear", "check-lexicon"}
CONTROL = {"data-explains", "not-only-data", "beyond-control", "above-control", "control-unclear"}


@pytest.mark.parametrize(
    ("evidence", "verdict", "claims"),
    [
        ({"score": 0.7, "half": 0.695}, "aligns", {"enough-seed-pairs"}),
        ({"score": 0.7, "half": 0.6}, "aligns", {"more-seed-pairs"}),
        ({"score": 0.03, "half": 0.015}, "fails", {"more-seed-pairs"}),
        ({"score": 0.2, "half": 0.15, "words": 60}, "weak", {"seed-pairs-unclear"}),
        ({"score": 0.006, "half": 0.003, "chance": 0.005}, "fails", {"seed-pairs-unclear"}),
        ({"score": 0.01, "seeds": 50}, "undecided", {"more-seed-pairs"}),
        ({"score": 0.08, "half": 0.04, "chance": 0.07, "rsim": 0.0}, "fails", {"check-lexicon"}),
        ({"score": 0.5, "chance": 0.48, "rsim": 0.0}, "fails", {"check-lexicon"}),
        ({"score": 0.5, "chance": 0.3}, "weak", {"enough-seed-pairs"}),
        ({"score": 0.5, "control": 0.14}, "aligns", {"enough-seed-pairs", "above-control"}),
        ({"score": 0.13, "control": 0.14}, "weak", {"enough-seed-pairs", "data-explains"}),
        ({"score": 0.0, "control": 0.003}, "fails", {"seed-pairs-unclear", "data-explains"}),
        ({"score": 0.0, "control": 0.02}, "fails", {"seed-pairs-unclear", "not-only-data"}),
        ({"score": 0.06, "control": 0.2}, "weak", {"enough-seed-pairs", "not-only-data"}),
        ({"score": 0.06, "control": 0.2, "tokens": 10**9}, "weak", {"enough-seed-pairs", "not-only-data"}),
        ({"score": 0.3, "control": 0.2, "tokens": 10**9}, "weak", {"enough-seed-pairs", "beyond-control"}),
        ({"score": 0.06, "control": 0.2, "tokens": 10**4}, "weak", {"enough-seed-pairs", "control-unclear"}),
        ({"score": 0.1, "control": 0.2, "words": 40}, "undecided", {"seed-pairs-unclear", "control-unclear"}),
    ],
)
def test_each_claim_needs_its_evidence(evidence, verdict, claims):
    found, findings = said(**evidence)
    assert (found, set(findings) & (SEEDS | CONTROL)) == (verdict, claims)


def test_a_failure_does_not_deny_what_self_learning_gains():
    verdict, findings = said(0.005, learnt=0.045)
    assert verdict == "fails"
    assert "0.045" in findings["self-learning-tried"]
    assert "from 0.005 to 0.045" in findings["self-learning"]
    assert "search" not in findings["no-good-map"]


def test_the_words_for_rsim_follow_its_size():
    texts = [said(0.2, rsim=rsim)[1]["shared-structure"] for rsim in (0.17, 0.44, 0.72)]
    assert [word in text for word, text in zip(("faintly", "tend to", "closely"), texts, strict=True)] == [True] * 3


@pytest.mark.parametrize(("cognates", "code"), [(True, "draft"), (False, "draft-no-better")])
def test_a_failed_map_is_told_what_a_draft_scores(cognates, code):
    source, target, train, test = languages(cognates=cognates)
    (diagnosis,) = isocore.check(source, target, train=train, test=test).pairs
    draft = isocore.dictionary(source, target, train=train, test=test)
    assert (diagnosis.verdict, diagnosis.advice[0].code) == ("fails", code)
    assert f"P@1 {draft.p_at_1:.3f} on 200 test words" in diagnosis.advice[0].text
    assert not {"draft", "draft-no-better"} & set(said(0.7)[1])
