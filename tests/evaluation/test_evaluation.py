import numpy as np
import pytest

import isocore
from isocore.core.lexicon import Pairs
from isocore.evaluation.induction import Ranking
from isocore.evaluation.protocol import split_by_source_word
from isocore.evaluation.scores import frequency_edges, score, score_by_frequency
from tests.support import rotated_pair


def ranking(sources, ranks):
    return Ranking(np.array(sources), np.arange(len(ranks)), np.array(ranks), np.zeros(len(ranks), dtype=int))


def test_scores_by_hand():
    values = {key: estimate.value for key, estimate in score(ranking([0, 0, 1, 2], [4, 1, 5, 20])).items()}
    expected = {"p_at_1": 1 / 3, "p_at_5": 2 / 3, "p_at_10": 2 / 3, "mrr": 1.25 / 3, "mrr_per_pair": 1.5 / 4}
    assert values == pytest.approx(expected)


def test_the_interval_is_the_binomial_one():
    estimate = score(ranking(range(400), [1, 2] * 200))["p_at_1"]
    assert (estimate.low, estimate.high) == pytest.approx((0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025), abs=0.008)


def test_a_thin_bin_has_a_count_and_no_score():
    bins = score_by_frequency(ranking([*range(40), 900], [1] * 41), 1000)
    assert [(band.queries, band.scores is not None) for band in bins] == [
        (40, True),
        (0, False),
        (0, False),
        (1, False),
    ]
    assert frequency_edges(200_000) == [0, 5_000, 10_000, 20_000, 50_000, 200_000]


@pytest.mark.parametrize(("words", "folds"), [(3, 3), (100, 5), (1000, 1)])
def test_a_split_keeps_a_words_translations_together(words, folds):
    pairs = Pairs(np.repeat(np.arange(words), 2), np.arange(2 * words))
    split = split_by_source_word(pairs, seed=0)
    assert len(split) == folds
    assert all(not set(fold.train.source) & set(fold.test.source) for fold in split)
    assert all(len(fold.train) + len(fold.test) == len(pairs) for fold in split)
    assert sum(len(fold.test) for fold in split) == len(pairs) // (5 if folds == 1 else 1)


def test_cross_validation_never_scores_a_word_that_its_map_saw():
    """With more dimensions than pairs, a map that had seen the test would get even random pairs right."""
    random = np.random.default_rng(0)
    source, target = (isocore.Space.from_array(random.standard_normal((50, 80))) for _ in range(2))
    pairs = [(word, word) for word in source.words]
    assert isocore.align(source, target, train=pairs, test=pairs, keep_leakage=True).p_at_1 == 1
    honest = isocore.align(source, target, lexicon=pairs)
    assert (honest.queries, len(honest.protocol.seeds)) == (50, 50)
    assert honest.p_at_1 < 0.15


@pytest.mark.parametrize(("keep", "seeds"), [(False, 90), (True, 100)])
def test_leakage_is_reported_either_way(keep, seeds):
    source, target, lexicon = rotated_pair()
    test = [(word.upper(), translation) for word, translation in lexicon.pairs[90:200]]
    report = isocore.align(source, target, train=lexicon.pairs[:100], test=test, keep_leakage=keep).to_dict()
    assert (report["overlap"], report["seed_pairs"]) == (10, seeds)


def test_uncovered_words_lower_only_the_figure_that_counts_them():
    source, target, lexicon = rotated_pair()
    test = [*lexicon.pairs[100:130], *((f"absent{n}", "t0") for n in range(10))]
    report = isocore.align(source, target, train=lexicon.pairs[:100], test=test).to_dict()
    assert (report["p_at_1"], report["coverage"], report["p_at_1_counting_uncovered"]) == (1, 0.75, 0.75)


def test_swapped_columns_are_named_as_the_cause():
    source, target, lexicon = rotated_pair()
    with pytest.raises(isocore.InputError, match="columns may be swapped: 400 pairs"):
        isocore.align(source, target, lexicon=lexicon.swapped())
