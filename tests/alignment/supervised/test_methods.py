from functools import partial

import numpy as np
import pytest

import isocore
from isocore.alignment import METHODS
from isocore.alignment.supervised.procrustes import procrustes
from isocore.alignment.supervised.rcsls import Loss
from isocore.core.lexicon import Pairs
from isocore.core.normalize import NORMALIZATIONS, unit
from tests.support import clustered, rotated_pair, rotation

SEEDED = [name for name, method in METHODS.items() if method.needs == "seed pairs"]


def test_procrustes_recovers_a_planted_rotation():
    source, rows = clustered(), np.arange(50)
    np.testing.assert_allclose(procrustes(source, source @ rotation(12), Pairs(rows, rows)), rotation(12), atol=1e-4)


@pytest.mark.parametrize("method", SEEDED)
@pytest.mark.parametrize("wider", ["neither", "source", "target"])
def test_every_method_aligns_a_noisy_rotation_whatever_the_dimensions(method, wider):
    source, target, lexicon = rotated_pair(noise=0.05, target_dimension=None if wider == "neither" else 20)
    if wider == "source":
        source, target, lexicon = target, source, lexicon.swapped()
    result = isocore.align(
        source, target, method=method, train=lexicon.pairs[:300], test=lexicon.pairs[300:], retrieval="csls"
    )
    assert result.p_at_1 > 0.9


@pytest.mark.parametrize("normalize", NORMALIZATIONS)
@pytest.mark.parametrize("method", SEEDED)
def test_a_collapsed_space_scores_nothing_and_breaks_nothing(method, normalize):
    source, target, lexicon = rotated_pair(60)
    flat = isocore.Space.from_array(np.ones((60, 12)), target.words)
    assert isocore.align(source, flat, method=method, lexicon=lexicon, normalize=normalize).p_at_1 == 0


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_self_learning_succeeds_from_too_few_seeds_for_procrustes(preset):
    source, target, lexicon = rotated_pair(500, 20, noise=0.1)
    lexicons = {"train": lexicon.pairs[:10], "test": lexicon.pairs[10:]}
    assert isocore.align(source, target, **lexicons).p_at_1 < 0.6
    steps = []
    result = isocore.align(
        source,
        target,
        method="vecmap-self-learning",
        preset=preset,
        observe=lambda step, _: steps.append(step),
        **lexicons,
    )
    assert result.p_at_1 > 0.95
    assert steps == result.alignment.trace["step"]
    assert sorted(set(result.alignment.trace["keep"])) == [0.1, 0.2, 0.4, 0.8, 1.0]


def test_identical_strings_are_seeds_unless_they_are_tested():
    source, target, _ = rotated_pair(noise=0.05)
    target = isocore.Space.from_array(target.vectors, source.words[:40] + target.words[40:])
    result = isocore.align(
        source, target, method="vecmap-identical", test=list(zip(source.words, target.words, strict=True))[30:]
    )
    assert (result.protocol.overlap, len(result.protocol.seeds)) == (10, 30)
    assert result.p_at_1 > 0.95


def test_the_rcsls_gradient_equals_finite_differences():
    source, target = (unit(clustered(60, 5, seed)).astype(float) for seed in (0, 1))
    pairs = Pairs.of([(0, 0), (0, 1), (2, 1), *((row, row) for row in range(3, 30))])
    matrix, step = rotation(5).astype(float), 1e-6 * np.random.default_rng(0).standard_normal((5, 5))

    def loss(matrix):
        scores = source @ matrix @ target.T
        near = np.sort(scores, axis=1)[:, -3:].mean(axis=1), np.sort(scores, axis=0)[-3:].mean(axis=0)
        return np.mean(near[0][pairs.source] + near[1][pairs.target] - 2 * scores[pairs.source, pairs.target])

    value, gradient = Loss(matrix, source, target, pairs, 3).at(matrix)
    assert value == pytest.approx(loss(matrix))
    assert np.vdot(gradient, step) == pytest.approx((loss(matrix + step) - loss(matrix - step)) / 2, rel=1e-4)


def test_rcsls_rolls_back_a_step_that_raises_the_loss():
    source, target, lexicon = rotated_pair(noise=1)
    settings = {"rate": 1000, "search_every": 1}
    trace = isocore.align(source, target, method="rcsls", train=lexicon, settings=settings).alignment.trace
    assert trace["rate"][-1] < 1000
    assert trace["loss"] == sorted(trace["loss"], reverse=True)


def test_rcsls_does_not_run_away_between_its_searches():
    """On this pair, steps among the listed words alone lower their loss without end, and P@1 with it."""
    spaces = (isocore.Workspace().space(name).head(4_000) for name in ("demo/en", "demo/es"))
    fit = partial(isocore.align, *spaces, lexicon="demo/en-es", normalize="unit", retrieval="csls", seed_pairs=1_000)
    assert fit(method="rcsls").p_at_1 > fit().p_at_1 - 0.1


def test_vecmap_has_no_dip_where_seeds_equal_dimensions(data, real_space):
    spaces, folder = (real_space("vectors/en"), real_space("vectors/es")), data / "lexicons" / "en-es"
    lexicons = {"train": folder / "en-es.train.1000.muse.trans", "test": folder / "en-es.test.2000.muse.trans"}
    spaces = [space.head(8_000) for space in spaces]
    curve = [
        isocore.align(*spaces, method="vecmap", seed_pairs=count, **lexicons) for count in (150, 250, 300, 350, 600)
    ]
    assert [point.p_at_1 for point in curve] == sorted(point.p_at_1 for point in curve)
    assert "whitening was softened" in " ".join(curve[2].notes)
    assert (
        isocore.align(*spaces, method="vecmap", preset="paper", seed_pairs=320, **lexicons).p_at_1 < curve[2].p_at_1 / 2
    )
