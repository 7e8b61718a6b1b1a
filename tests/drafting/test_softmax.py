import numpy as np
import pytest

from isocore.drafting.softmax import fit_softmax, softmax


def test_planted_weights_are_found_and_a_feature_that_says_nothing_keeps_its_prior():
    random, planted = np.random.default_rng(0), np.array([2.0, -100.0, 0.0])
    features = (random.standard_normal((4000, 6, 3)) * [1, 0.01, 0]).astype(np.float32)
    chosen = (softmax(features @ planted)[0].cumsum(axis=1) > random.random((4000, 1))).argmax(axis=1)
    right = np.arange(6) == chosen[:, None]
    found = fit_softmax(features, np.ones_like(right), right, np.array([0, 0, 7.0]), np.ones(4000, np.float32))
    assert found == pytest.approx([2, -100, 7], rel=0.08)


def test_a_question_counts_by_its_importance():
    features, right = np.tile(np.float32([[1], [0]]), (9000, 1, 1)), np.arange(9000)[:, None] % 2 == [0, 1]
    importance = np.where(right[:, 0], 3, 1).astype(np.float32)
    assert fit_softmax(features, np.ones_like(right), right, np.zeros(1), importance) == pytest.approx(
        np.log(3), abs=0.01
    )
