import numpy as np
import pytest

from isocore.drafting.softmax import fit_softmax, softmax


def test_planted_weights_are_found_and_a_feature_that_says_nothing_keeps_its_prior():
    random, planted = np.random.default_rng(0), np.array([2.0, -100.0, 0.0])
    features = (random.standard_normal((4000, 6, 3)) * [1, 0.01, 0]).astype(np.float32)
    chosen = (softmax(features @ planted)[0].cumsum(axis=1) > random.random((4000, 1))).argmax(axis=1)
    right = np.arange(6) == chosen[:, None]
    found = fit_softmax(features, np.ones_like(right), right, np.array([0, 0, 7.0]))
    assert found == pytest.approx([2, -100, 7], rel=0.08)
