import numpy as np
import pytest

import isocore
from isocore import Space
from isocore.alignment import METHODS
from isocore.alignment.unsupervised.components import Components, correlations, match_components
from isocore.alignment.unsupervised.discriminator import Discriminator
from isocore.alignment.unsupervised.gan import Gan, GanSettings
from isocore.alignment.unsupervised.muse import orthogonality_error
from isocore.alignment.unsupervised.trust import assess
from isocore.core.normalize import normalized
from isocore.evaluation.loss_landscape import between
from tests.support import clustered, rotated_pair, rotation

FREE = [name for name, method in METHODS.items() if method.needs == "nothing"]
QUICK = {
    "adversarial": {"hidden": 16, "epochs": 2, "rounds": 30, "report_rounds": 20},
    "auto": {"attempts": 2},
    "vecmap-unsupervised": {"patience": 3},
}


def slope(loss, array, direction):
    """The derivative of ``loss`` as ``array`` moves along ``direction``, by central differences."""
    array += 1e-6 * direction
    above = loss()
    array -= 2e-6 * direction
    below = loss()
    array += 1e-6 * direction
    return (above - below) / 2e-6


@pytest.mark.parametrize("kind", ["weights", "biases"])
@pytest.mark.parametrize("layer", range(3))
def test_the_discriminator_steps_down_its_finite_difference_gradient(kind, layer):
    random = np.random.default_rng(0)
    network, rows, labels = Discriminator(5, 7, random, np.float64), random.standard_normal((8, 5)), random.random(8)
    array = getattr(network, kind)[layer]
    before, direction = array.copy(), random.standard_normal(array.shape)
    expected = slope(lambda: network.judge(rows).loss(labels), array, direction)
    network.learn(network.judge(rows), labels, 0.1)
    assert np.sum((before - array) / 0.1 * direction) == pytest.approx(expected, rel=1e-5)


def test_the_gradient_of_the_map_equals_finite_differences():
    random = np.random.default_rng(0)
    game = Gan(random.standard_normal((30, 4)), random.standard_normal((30, 6)), GanSettings(hidden=9), random)
    words, rows = game.draw()
    direction = random.standard_normal((4, 6))

    def loss():
        return game.discriminator.judge(np.vstack([words @ game.map, rows[len(words) :]])).loss(1 - game.labels)

    assert np.sum(game.map_gradient(words, rows)[1] * direction) == pytest.approx(
        slope(loss, game.map, direction), 1e-5
    )


def test_the_map_is_pulled_back_to_a_rotation_and_the_loss_stops_at_its_floor():
    game = Gan(clustered() + 9, clustered() - 9, GanSettings(hidden=16, beta=0.1, dropout=0), np.random.default_rng(0))
    game.map = 1.3 * rotation(12)
    losses = [game.train_discriminator() for _ in range(400)]
    assert losses[0][0] == pytest.approx(0.693, abs=0.1)
    assert losses[-1] == pytest.approx((0.325, 1), abs=0.005)
    for _ in range(60):
        game.train_map(0)
    assert orthogonality_error(game.map) < 1e-4


def test_the_paper_preset_is_muses():
    paper = METHODS["adversarial"].configure("paper").model_dump()
    published = {"normalize": "none", "hidden": 2048, "dropout": 0.1, "smoothing": 0.1, "batch": 32, "words": 75_000}
    published |= {"discriminator_steps": 5, "discriminator_rate": 0.1, "map_rate": 0.1, "beta": 0.001, "length": 0}
    published |= {"epochs": 5, "decay": 0.98, "shrink": 0.5, "criterion_words": 10_000, "refinement_words": 15_000}
    assert published.items() <= paper.items()
    assert (paper["rounds"] * paper["batch"], paper["refinements"]) == (1_000_000, 5)


def test_the_trace_is_whole_and_the_test_never_steers():
    source, target, lexicon = rotated_pair()
    seen = []
    options = {"method": "adversarial", "settings": QUICK["adversarial"]}
    scored = isocore.align(source, target, test=lexicon, observe=lambda _, now: seen.append(now.trace), **options)
    blind = isocore.align(source, target, **options)
    np.testing.assert_array_equal(scored.alignment.source.matrix, blind.alignment.source.matrix)
    trace = scored.alignment.trace
    assert trace["step"] == [20, 30, 50, 60]
    assert set(trace) - set(blind.alignment.trace) == {"p_at_1"}
    assert {"discriminator_loss", "map_loss", "discriminator_accuracy", "criterion", "orthogonality"} < set(trace)
    assert {len(column) for column in trace.values()} == {4}
    assert [len(now["p_at_1"]) for now in seen] == [1, 2, 3, 4]
    assert "only 400 words, so all were used in place of words = 5,000" in scored.notes[0]


def test_a_game_that_overflows_says_what_to_do():
    source, target, _ = rotated_pair()
    with pytest.raises(isocore.IsocoreError, match="lower the rates"):
        isocore.align(source, target, method="adversarial", settings=QUICK["adversarial"] | {"map_rate": 1e9})


@pytest.mark.parametrize("method", ["auto", "vecmap-unsupervised"])
@pytest.mark.parametrize("target_dimension", [24, 30])
def test_a_shuffled_noisy_rotation_is_found_and_trusted(method, target_dimension, tmp_path):
    source, target, lexicon = rotated_pair(500, 24, noise=0.1, target_dimension=target_dimension)
    order = np.random.default_rng(0).permutation(500)
    target = Space.from_array(target.vectors[order], [target.words[row] for row in order])
    result = isocore.align(source, target, method=method, test=lexicon, out=tmp_path / "out")
    assert result.p_at_1 > 0.95
    assert result.trusted is result.to_dict()["trusted"] is True
    assert isocore.read_alignment(tmp_path / "out").trust == result.alignment.trust


@pytest.mark.parametrize("method", FREE)
@pytest.mark.parametrize("kind", ["noise", "unrelated", "one point", "two words", "one dimension"])
def test_a_hopeless_pair_is_not_trusted_and_breaks_nothing(method, kind):
    vectors = {
        "noise": np.random.default_rng(0).standard_normal((300, 24)),
        "unrelated": clustered(300, 24, seed=5),
        "one point": np.ones((300, 24)),
        "two words": clustered(2, 24),
        "one dimension": clustered(300, 1),
    }[kind]
    source, target = Space.from_array(clustered(300, 24)), Space.from_array(vectors)
    assert isocore.align(source, target, method=method, settings=QUICK[method]).trusted is False


def test_a_wrong_map_of_an_alignable_pair_is_not_trusted():
    source, target = (normalized(space.vectors) for space in rotated_pair(500, 24, noise=0.1)[:2])
    random, still = np.random.default_rng(0), np.eye(24, dtype=np.float32)
    verdicts = [assess(source, target, (matrix, still), random).trusted for matrix in (rotation(24), rotation(24, 9))]
    assert verdicts == [True, False]


def test_a_method_with_seeds_has_no_trust():
    source, target, lexicon = rotated_pair()
    assert isocore.align(source, target, lexicon=lexicon).to_dict()["trusted"] is None


def test_the_path_joins_its_ends_through_rotations():
    start, end = rotation(12, 1), rotation(12, 2)
    end[0] *= np.sign(np.linalg.det(start @ end))
    stretched = np.diag(np.linspace(0.5, 1.5, 12)) @ start
    np.testing.assert_allclose([between(stretched, end, share) for share in (0, 1)], [stretched, end], atol=1e-4)
    half = between(start, end, 0.5)
    assert orthogonality_error(half) < 1e-4
    assert np.linalg.norm(half - start) == pytest.approx(np.linalg.norm(half - end), abs=1e-3)


def test_auto_aligns_two_algorithms_from_geometry_alone(real_space):
    source, target = real_space("algorithms/sgns.a").head(3500), real_space("algorithms/ppmi-svd.b").head(3500)
    order = np.r_[np.random.default_rng(0).permutation(1000), 1000:3500]
    hidden = Space.from_array(target.vectors[order] @ rotation(100))
    test = [(target.words[row], str(place)) for place, row in enumerate(order)]
    result = isocore.align(source, hidden, method="auto", test=test[2000:], retrieval="csls")
    supervised = isocore.align(source, hidden, train=test[:2000], test=test[2000:], retrieval="csls")
    assert result.trusted
    assert result.p_at_1 > 0.9 * supervised.p_at_1


def test_auto_finds_a_copy_of_a_space_without_topics():
    random = np.random.default_rng(0)
    rows, order = random.standard_normal((300, 20)), random.permutation(300)
    spaces = Space.from_array(rows), Space.from_array(rows[order] @ rotation(20))
    result = isocore.align(*spaces, method="auto", test=[(str(row), str(at)) for at, row in enumerate(order)])
    assert (result.p_at_1, result.trusted) == (1, True)


def skewed(seed):
    """Rows that mix eight independent, skewed topics, and fainter noise in other directions."""
    random = np.random.default_rng(seed)
    topics = random.gamma(1, size=(3000, 8))
    rows = np.hstack([(topics - topics.mean(0)) / topics.std(0), random.normal(0, 0.6, (3000, 32))])
    return topics, (rows @ rotation(40, seed)).astype(np.float32)


def test_independent_components_recover_planted_topics_with_their_signs():
    topics, rows = skewed(0)
    alike = correlations(topics, Components.of(rows, 8, np.random.default_rng(1)).coordinates)
    # One axis may go to the rows that have no topic at all.
    assert len({row.argmax() for row in alike if row.max() > 0.7}) >= 7


def test_the_components_of_a_space_and_of_its_rotation_are_matched(workspace):
    rows, random = workspace.space("demo/novels-a").vectors[:3000], np.random.default_rng(0)
    one, other = (Components.of(own, 24, random) for own in (rows, rows @ rotation(100)))
    alike, votes = correlations(one.loadings, other.loadings), match_components(one, other, random)
    recurring = alike.max(axis=1) > 0.9
    assert recurring.sum() >= 12
    assert np.mean((votes.argmax(axis=1) == alike.argmax(axis=1))[recurring]) > 0.8
    np.testing.assert_allclose(votes.sum(axis=0), 1, atol=1e-4)


def test_the_lead_that_is_needed_grows_as_the_words_get_fewer():
    def needed(words):
        rows, still = normalized(clustered(words, 8)), np.eye(8, dtype=np.float32)
        return assess(rows, rows, (still, still), np.random.default_rng(0)).evidence[1].needed

    assert [needed(words) for words in (80, 500)] == [0.25, 0.1]
