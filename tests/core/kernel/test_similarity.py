import numpy as np
import pytest

from isocore.core.kernel import matching, similarity
from isocore.core.kernel.matching import match, match_at_random, match_uncompiled
from isocore.core.normalize import unit
from tests.support import clustered


@pytest.fixture(params=range(6))
def sides(request, monkeypatch):
    """Random shapes, in blocks small enough that there are several."""
    monkeypatch.setattr(similarity, "_BLOCK_CELLS", 1)
    monkeypatch.setattr(similarity, "_LEAST_BLOCK_ROWS", 37)
    monkeypatch.setattr(matching, "_TILE", (37, 70))
    height, width = np.random.default_rng(request.param).integers(3, 3 * 4**request.param + 5, size=2) + 1
    return unit(clustered(height, 9, request.param)), unit(clustered(width, 9, request.param + 10))


def naive_csls(source, target):
    cosines = source.astype(float) @ target.T
    rows, columns = np.sort(cosines, axis=1)[:, -10:].mean(axis=1), np.sort(cosines, axis=0)[-10:].mean(axis=0)
    return 2 * cosines - rows[:, None] - columns


@pytest.mark.parametrize("k", [1, 3, 10])
def test_nearest_equals_sorting_everything(sides, k):
    scores = sides[0] @ sides[1].T
    found = similarity.nearest(*sides, k)
    np.testing.assert_allclose(found.scores, -np.sort(-scores, axis=1)[:, :k], atol=1e-6)
    np.testing.assert_allclose(np.take_along_axis(scores, found.rows, axis=1), found.scores, atol=1e-6)


def test_a_row_is_not_its_own_neighbour(sides):
    found = similarity.nearest_within(sides[0], 10)
    assert not (found.rows == np.arange(len(sides[0]))[:, None]).any()


def test_half_the_scores_give_each_rows_nearest_other(sides, monkeypatch):
    monkeypatch.setattr(similarity, "_SYMMETRIC_ROWS", 37)
    rows = np.round(4 * sides[0])  # whole numbers, so that there are ties and no rounding
    assert similarity.nearest_other(rows).tolist() == similarity.nearest_within(rows, 1).rows[:, 0].tolist()


def test_the_penalty_ranks_as_csls_does(sides):
    source, target = sides
    scores = naive_csls(source, target)
    answers = np.argsort(-scores, axis=1)[:, 2]
    places, first = similarity.ranks(
        source, target, np.arange(len(source)), answers, penalty=similarity.csls_penalty(target, source)
    )
    assert np.mean(places == 3) > 0.99
    assert np.mean(first == scores.argmax(axis=1)) > 0.99


def test_ties_count_against_the_answer():
    same = np.ones((5, 2), dtype=np.float32)
    assert similarity.ranks(same, same, np.arange(5), np.zeros(5, dtype=int))[0].tolist() == [5] * 5


@pytest.mark.parametrize("matcher", [match, match_uncompiled])
def test_both_directions_winners_are_found(sides, matcher):
    scores, matches = naive_csls(*sides), matcher(*sides)
    np.testing.assert_allclose(scores[np.arange(len(scores)), matches.forward], scores.max(axis=1), atol=1e-5)
    np.testing.assert_allclose(scores[matches.backward, np.arange(scores.shape[1])], scores.max(axis=0), atol=1e-5)


@pytest.mark.parametrize("kept_cells", [0, 10**8])
def test_random_matching_takes_the_nth_best_as_often_as_dropout_would(kept_cells, monkeypatch):
    monkeypatch.setattr(matching, "_KEPT_CELLS", kept_cells)
    source, target = unit(clustered(3000, 9)), unit(clustered(2500, 9, seed=1))
    scores = naive_csls(source, target)
    matches = match_at_random(source, target, 0.25, np.random.default_rng(0))
    for table, winners in ((scores, matches.forward), (scores.T, matches.backward)):
        better = (table > table[np.arange(len(table)), winners][:, None]).sum(axis=1)
        assert np.bincount(better)[:3] / len(better) == pytest.approx([0.25, 0.25 * 0.75, 0.25 * 0.75**2], abs=0.03)


def test_a_query_with_several_answers_gets_a_place_for_each_in_any_order(monkeypatch):
    monkeypatch.setattr(similarity, "_BLOCK_CELLS", 1)
    random = np.random.default_rng(0)
    queries, keys = random.standard_normal((1500, 4)), random.standard_normal((30, 4))
    askers, answers = random.integers(1500, size=4000), random.integers(30, size=4000)
    scores = (queries @ keys.T)[askers]
    places, first = similarity.ranks(queries, keys, askers, answers)
    np.testing.assert_array_equal(places, (scores >= scores[np.arange(4000), answers, None]).sum(axis=1))
    np.testing.assert_array_equal(first, scores.argmax(axis=1))
