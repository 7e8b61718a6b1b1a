import numpy as np
import pytest
from scipy.stats import binomtest

import isocore
from isocore.core.lexicon import Pairs
from isocore.evaluation.bli.protocol import split_by_source_word
from isocore.evaluation.bli.ranking import MISSING, Ranking
from isocore.evaluation.bli.scores import FIXED_TEST, WITHOUT_COPIES, frequency_edges, gain, score, score_by_frequency
from tests.support import rotated_pair


def ranking(sources, ranks):
    return Ranking(
        np.array(sources),
        np.arange(len(ranks)),
        np.array(ranks),
        np.zeros(len(ranks), dtype=int),
        np.zeros(len(ranks), dtype=bool),
    )


def test_scores_by_hand():
    values = {key: estimate.value for key, estimate in score(ranking([0, 0, 1, 2], [4, 1, 5, 20])).items()}
    expected = {"p_at_1": 1 / 3, "p_at_5": 2 / 3, "p_at_10": 2 / 3, "mrr": 1.25 / 3, "mrr_per_pair": 1.5 / 4}
    assert values == pytest.approx(expected)


def test_the_policy_says_which_words_count():
    mixed = ranking([0, 0, 1, 2, 3], [MISSING, 2, MISSING, 1, 1])
    mixed.copy[-1] = True
    assert [score(mixed)[key].value for key in ("p_at_1", "mrr_per_pair")] == pytest.approx([2 / 3, 2.5 / 3])
    assert [score(mixed, FIXED_TEST)[key].value for key in ("p_at_1", "mrr")] == pytest.approx([2 / 4, 2.5 / 4])
    assert score(mixed, WITHOUT_COPIES)["p_at_1"].value == 1 / 2


@pytest.mark.parametrize(("hits", "words"), [(0, 3), (3, 3), (200, 400), (1, 50)])
def test_the_interval_is_wilsons_and_never_a_point(hits, words):
    scores = score(ranking(range(words), [1] * hits + [9000] * (words - hits)))
    expected = binomtest(hits, words).proportion_ci(method="wilson")
    assert (scores["p_at_1"].low, scores["p_at_1"].high) == pytest.approx(tuple(expected))
    assert min(own.high - own.low for own in scores.values()) > 0.09


@pytest.mark.parametrize("words", [5, 40, 300])
def test_mrrs_interval_holds_the_true_mean_as_often_as_it_says(words):
    random, ranks, chances = np.random.default_rng(0), np.array([1, 2, 7, 500]), [0.2, 0.1, 0.3, 0.4]
    found = [score(ranking(range(words), random.choice(ranks, words, p=chances)))["mrr"] for _ in range(400)]
    assert np.mean([own.low <= np.dot(chances, 1 / ranks) <= own.high for own in found]) >= 0.93


def test_a_gain_is_paired_and_needs_more_than_a_few_words():
    before = ranking(range(200), [1] * 100 + [2] * 100)
    few, many = (gain(before, ranking(range(200), [1] * (100 + n) + [2] * (100 - n))) for n in (3, 10))
    assert (few.value, many.value) == pytest.approx((0.015, 0.05))
    assert few.low < 0 < many.low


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


def test_a_lower_case_lexicon_takes_the_frequent_spelling_and_accepts_any(workspace):
    english, spanish = workspace.space("demo/en"), workspace.space("demo/es")
    twins = np.arange(0, len(spanish), 2)
    cased = [word.capitalize() if row % 2 == 0 else word for row, word in enumerate(spanish.words)]
    twins = [row for row in twins if cased[row] != spanish.words[row]]
    noise = np.random.default_rng(0).standard_normal((len(twins), 300)) * 2 * spanish.vectors.std()
    vectors = np.vstack([spanish.vectors, spanish.vectors[twins] + noise])
    crawl = isocore.Space.from_array(vectors, cased + [spanish.words[row] for row in twins])
    assert isocore.align(english, crawl, lexicon="demo/en-es").p_at_1 == pytest.approx(0.496, abs=0.015)

    source, target, lexicon = rotated_pair()
    far = np.vstack([target.vectors[:300], -target.vectors[300:], target.vectors[300:]])
    both = isocore.Space.from_array(far, [word.upper() for word in target.words] + list(target.words[300:]))
    options = {"train": lexicon.pairs[:300], "normalize": "unit"}
    assert isocore.align(source, both, test=lexicon.pairs[300:], **options).p_at_1 == 1
    assert isocore.align(source, both, test=[(a, b.upper()) for a, b in lexicon.pairs[300:]], **options).p_at_1 == 0
