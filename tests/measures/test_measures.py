import json

import networkx as nx
import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import pdist, squareform

import isocore
from isocore.core.normalize import NORMALIZATIONS, unit
from isocore.measures import MEASURES, gh
from isocore.measures.cka import linear_cka
from isocore.measures.evs import laplacian_spectrum
from isocore.measures.geometry import geometry
from isocore.measures.measure import Cloud
from isocore.measures.modularity import language_modularity
from isocore.measures.singular import SingularValues, effective_rank, singular_values
from tests.support import clustered, rotated_pair


def test_a_space_and_its_rotation_are_isomorphic_by_every_measure():
    source, target, lexicon = rotated_pair()
    scores = isocore.measure(source, target, lexicon=lexicon, only=list(MEASURES), settings={"h1_words": 40}).scores
    expected = dict.fromkeys(["evs", "evs_smallest", "gh", "gh_h1", "svg"], 0)
    expected |= dict.fromkeys(["rsim", "rsim_sorted", "cka", "mutual_knn"], 1)
    assert {key: scores[key] for key in expected} == pytest.approx(expected, abs=1e-4)
    assert scores["modularity"] < 0


def test_only_the_sorted_rsim_is_fooled_by_a_shuffled_dictionary():
    source, target, _ = rotated_pair()
    result = isocore.measure(source, target, lexicon=zip(source.words, target.words[::-1], strict=True))
    assert abs(result.rsim) < 0.05
    assert result.rsim_sorted > 0.999


def test_rsim_is_the_correlation_of_pairwise_cosines():
    source, target, lexicon = rotated_pair(noise=0.8)
    result = isocore.measure(source, target, lexicon=lexicon, only=["rsim"], normalize="none", settings={"pairs": 50})
    expected = stats.pearsonr(*(pdist(space.vectors[:50], "cosine") for space in (source, target))).statistic
    assert result.rsim == pytest.approx(expected, abs=1e-5)
    assert result.evs is None


@pytest.mark.parametrize("seed", range(4))
def test_the_spectrum_equals_that_of_the_whole_laplacian(seed):
    vectors = unit(clustered(150, 4 + 8 * seed, seed))
    graph = nx.Graph(enumerate((vectors @ vectors.T - 9 * np.eye(150)).argmax(axis=1)))
    spectrum = laplacian_spectrum(Cloud.of_all(vectors))
    np.testing.assert_allclose(spectrum.eigenvalues, nx.laplacian_spectrum(graph)[::-1], atol=1e-8)
    assert graph.degree[spectrum.hubs[0]] >= max(dict(graph.degree).values()) - 1


@pytest.mark.parametrize("kept_product", [0, 1000])
@pytest.mark.parametrize("scale", [1, 1.3, 5])
def test_gh_equals_ripser_with_persim(monkeypatch, scale, kept_product):
    from persim import bottleneck
    from ripser import ripser

    monkeypatch.setattr(gh, "_KEPT_PRODUCT_WORDS", kept_product)
    sides = clustered(70), scale * clustered(70, seed=1) + 100
    sides[0][5:8] = sides[0][4]  # repeated points, whose bars have length 0
    diagrams = (ripser(squareform(pdist(side)), maxdim=0, distance_matrix=True)["dgms"][0][:-1] for side in sides)
    result = isocore.measure(*map(isocore.Space.from_array, sides), only=["gh"], normalize="none")
    assert result.gh == pytest.approx(bottleneck(*diagrams), rel=1e-4)


def test_a_circle_has_one_loop_and_a_line_has_none():
    angles = np.linspace(0, 2 * np.pi, 30, endpoint=False)
    circle, line = np.column_stack([np.cos(angles), np.sin(angles)]), np.column_stack([angles, angles])
    loops = isocore.measure(*map(isocore.Space.from_array, (circle, line)), only=["loops"], normalize="none").details[
        "loops"
    ]
    ((birth, death),) = loops.source
    assert death == pytest.approx(np.sqrt(3), abs=1e-5)
    assert loops.matching.tolist() == [[0, -1, pytest.approx((death - birth) / 2)]]


def test_singular_value_measures_by_hand():
    vectors = clustered()
    np.testing.assert_allclose(singular_values(vectors), np.linalg.svd(vectors - vectors.mean(axis=0))[1], rtol=1e-4)
    assert effective_rank(np.array([2.0, 2, 2, 0])) == 3
    scores = SingularValues(np.array([4.0, 2, 1]), np.array([2.0, 2, 1])).scores()
    assert scores["svg"] == pytest.approx(np.log(2) ** 2)
    assert scores["cond_hm"] == pytest.approx(stats.hmean([4, 2]))
    assert scores["econd_hm"] == pytest.approx(stats.hmean([2, 1]))


def test_modularity_equals_networkx():
    sides = unit(clustered(60)), unit(clustered(60, seed=1))
    cosines = np.vstack(sides) @ np.vstack(sides).T - 9 * np.eye(120)
    graph = nx.MultiGraph(
        (row, other, {"weight": cosines[row, other]}) for row in range(120) for other in np.argsort(-cosines[row])[:3]
    )
    halves = range(60), range(60, 120)
    shares = np.array([sum(degree for _, degree in graph.degree(half, "weight")) for half in halves])
    expected = nx.community.modularity(graph, halves) / (1 - np.sum((shares / shares.sum()) ** 2))
    assert language_modularity(*sides) == pytest.approx(expected, abs=1e-5)


def test_geometry():
    vectors = clustered()
    scores = geometry(Cloud.of_all(vectors)).scores()
    assert scores["mean_inner_product"] == pytest.approx(np.sum(vectors.mean(axis=0) ** 2), rel=1e-4)
    assert scores["mean_cosine"] == pytest.approx(1 - pdist(vectors, "cosine").mean(), abs=1e-5)
    vectors[1], vectors[3] = 0, vectors[2]
    damaged = geometry(Cloud.of_all(vectors))
    assert (damaged.zero_rows, damaged.repeated_rows) == (1, 1)
    assert damaged.scores()["hubness"] == pytest.approx(stats.skew(damaged.hub_counts))


def test_a_word_list_restricts_every_measure():
    source, target, lexicon = rotated_pair()
    spoiled = isocore.Space.from_array(np.vstack([target.vectors[:100], clustered(300, seed=5)]), target.words)
    whole, listed = (
        isocore.measure(source, spoiled, lexicon=lexicon, words=words, normalize="unit")
        for words in (None, source.words[:100])
    )
    assert (listed.evs, listed.gh, listed.rsim) == pytest.approx((0, 0, 1), abs=1e-4)
    assert listed.scores["evs_words"] == 100
    assert whole.rsim < 0.5


def test_without_shared_words_paired_measures_are_null_and_say_why():
    result = isocore.measure(*rotated_pair()[:2])
    assert result.rsim is None
    assert "need a lexicon" in result.notes[0]


@pytest.mark.parametrize("normalize", NORMALIZATIONS)
@pytest.mark.parametrize("value", [0, 1])
def test_a_collapsed_space_gives_valid_json(value, normalize):
    spaces = isocore.Space.from_array(clustered(30)), isocore.Space.from_array(np.full((30, 5), value))
    report = json.loads(json.dumps(isocore.measure(*spaces, normalize=normalize).to_dict(), allow_nan=False))
    assert report["rsim"] is None


def test_cka_is_unbiased_and_equals_its_definition():
    random = np.random.default_rng(0)
    left, right = random.standard_normal((2, 50, 768))
    assert abs(isocore.measure(*map(isocore.Space.from_array, (left, right)), only=["cka"]).scores["cka"]) < 0.1

    def hsic(one, other):
        k, m, n = (one @ one.T) * (1 - np.eye(50)), (other @ other.T) * (1 - np.eye(50)), 50
        return np.sum(k * m) + k.sum() * m.sum() / (n - 1) / (n - 2) - 2 * k.sum(axis=0) @ m.sum(axis=0) / (n - 2)

    right += left + 3
    assert linear_cka(left, right) == pytest.approx(hsic(left, right) / np.sqrt(hsic(left, left) * hsic(right, right)))


@pytest.mark.parametrize("words", [10, 100])
def test_each_paired_measure_gives_what_shuffled_vectors_average(words):
    source, target, lexicon = rotated_pair(words, noise=0.3)
    options = {"lexicon": lexicon, "only": ["rsim", "overlap", "cka", "modularity"]}
    result, random = isocore.measure(source, target, **options), np.random.default_rng(0)
    dealt = (isocore.Space.from_array(random.permutation(target.vectors), target.words) for _ in range(100))
    shuffles = [isocore.measure(source, own, **options).scores for own in dealt]
    for key in ("rsim", "rsim_sorted", "mutual_knn", "cka", "modularity"):
        values = [scores[key] for scores in shuffles]
        spread = 3 * np.std(values) / (1 if key == "modularity" else 10)  # which is taken from one shuffle
        assert result.chance(key) == pytest.approx(np.mean(values), abs=spread + 1e-6)
    assert result.chance("mutual_knn") < 0.2
    assert ("With only 10 pairs" in " ".join(result.notes)) == (words == 10)
