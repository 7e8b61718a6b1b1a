import numpy as np
import pytest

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
    assert np.abs(forms._ridge(grams, np.arange(400), meanings, 600) - expected).max() < 1e-4


def test_related_words_are_the_same_however_they_are_banded(monkeypatch):
    grams = forms._grams(list(languages(forms=True)[0].words))
    monkeypatch.setattr(forms, "_RELATED_AT_ONCE", 70)
    cosines = (grams @ grams.T).toarray()
    assert forms._related(grams, grams.T).toarray() == pytest.approx(cosines**2 * (cosines > forms._RELATED))
