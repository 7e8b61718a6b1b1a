import numpy as np
from isocore.drafting.materials import Materials

from isocore import Lexicon
from isocore.core.normalize import unit
from isocore.drafting.evidence import forms
from tests.drafting.support import languages


def test_the_ridge_equals_its_closed_form(monkeypatch):
    monkeypatch.setattr(forms, "_TOLERANCE", 1e-6)
    grams = forms._grams(list(languages(forms=True)[0].words))
    meanings = unit(np.random.default_rng(0).normal(size=(400, 40))).astype(np.float32)
    uses = np.bincount(grams[:400].indices)
    assert uses.max() > forms._RARE and (uses == 2).any()
    kernel = (grams @ grams[:400].T).toarray()
    expected = kernel @ np.linalg.solve(kernel[:400] + forms._RIDGE * np.eye(400), meanings - meanings.mean(axis=0))
    assert np.abs(forms._ridge(grams, np.arange(400), meanings) - expected).max() < 1e-4


def test_an_answers_relatives_are_its_own_word_and_then_its_other_forms():
    source, target, train, test = languages(forms=True)
    evidence = forms.FormEvidence(Materials(source=source, target=target, train=train).languages)
    word, answer = next(pair for pair in test.pairs if f"{pair[1]}ыш" in target.words)
    answers = Lexicon(((word, answer),)).resolve(source, target).pairs
    relatives = [target.words[row] for row in evidence.relatives(answers)]
    assert relatives[:2] == [answer, f"{answer}ыш"] and len(relatives) < 20
    assert not len(evidence.relatives(answers[:0]))
