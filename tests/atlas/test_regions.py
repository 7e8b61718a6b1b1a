from dataclasses import replace

import numpy as np
import pytest

import isocore
from isocore.api.for_pages.word_maps import recorded_map
from isocore.core.normalize import normalized
from tests.support import clustered, rotated_pair, rotation


@pytest.fixture(scope="module")
def english():
    return isocore.Workspace().space("demo/novels-a").head(2_000)


def noisy_copy(space, noise, seed=0):
    added = noise * np.random.default_rng(seed).standard_normal(space.vectors.shape) / space.dimension**0.5
    return (normalized(space.vectors) + added) @ rotation(space.dimension)


def aligned(space, vectors, **options):
    copy = isocore.Space.from_array(vectors, space.words, name="copy")
    return isocore.align(space, copy, **{"lexicon": isocore.Lexicon.identical(space, copy)} | options)


def test_a_topic_whose_vectors_are_shuffled_is_ranked_worst(english):
    vectors = noisy_copy(english, 1.5)
    best = isocore.regions(aligned(english, vectors)).regions[0]
    rows = np.array([english.row_of(word) for word in best.words])
    vectors[rows] = vectors[np.roll(rows, 1)]
    found = isocore.regions(aligned(english, vectors))
    assert (found.regions[-1].name, found.regions[-1].differs) == (best.name, "worse")
    assert found.regions[-1].high < 0.2 < found.regions[-1].by_frequency
    assert best.name in found.headline


def test_without_a_lexicon_a_topic_whose_shape_is_spoilt_is_ranked_worst(english):
    vectors = noisy_copy(english, 0.5)
    best = isocore.regions(aligned(english, vectors), by="neighbours").regions[0]
    rows = np.array([english.row_of(word) for word in best.words])
    vectors[rows] = noisy_copy(english, 2.5)[rows]
    worst = isocore.regions(aligned(english, vectors), by="neighbours").regions[-1]
    assert (worst.name, worst.differs) == (best.name, "worse")


@pytest.mark.parametrize(("by", "noise"), [("translations", 1.4), ("translations", 2), ("neighbours", 0.8)])
def test_with_even_noise_no_region_is_called_different(english, by, noise):
    found = isocore.regions(aligned(english, noisy_copy(english, noise)), by=by)
    table = found.to_frame()
    assert 0.1 < table["agreement"].mean() < 0.97
    assert set(table["differs"]) == {""}
    assert "within noise" in found.headline
    assert (table["low"] <= table["agreement"]).all()
    assert (table["agreement"] <= table["high"]).all()
    assert sorted(table["words"].sum()) == sorted(english.words)


def test_rare_is_not_mistaken_for_different(english):
    noise = np.linspace(0, 4, len(english))[:, None]
    table = isocore.regions(aligned(english, noisy_copy(english, noise))).to_frame()
    assert np.ptp(table["agreement"]) > 0.3
    assert table["agreement"].corr(table["by_frequency"]) > 0.6
    assert set(table["differs"]) == {""}


def test_no_word_is_tested_on_a_map_that_saw_it():
    """A rotation in 100 dimensions can learn 60 random pairs by heart."""
    words = [f"w{row}" for row in range(60)]
    source, target = (np.random.default_rng(seed).standard_normal((60, 100)) for seed in (0, 1))
    result = aligned(isocore.Space.from_array(source, words), target)
    assert all(result.translate(word, 1)[0][0] == word for word in words)
    assert isocore.regions(result, by="translations").agreement.values.mean() < 0.1


def test_a_map_from_few_seeds_is_measured_as_that(english):
    vectors = noisy_copy(english, 1)
    few, all_seeds = (aligned(english, vectors, seed_pairs=count) for count in (100, None))
    assert isocore.regions(few).agreement.values.mean() == pytest.approx(few.p_at_1, abs=0.07)
    assert few.p_at_1 < all_seeds.p_at_1 - 0.3


def test_unrelated_spaces_agree_no_more_than_chance_by_neighbours():
    source = isocore.Space.from_array(clustered(600, 30))
    found = isocore.regions(aligned(source, clustered(600, 30, seed=5)[::-1]), by="neighbours")
    assert found.agreement.values.mean() == pytest.approx(found.agreement.chance.mean(), abs=0.03)
    assert "the alignment has failed" in found.headline
    assert not any(region.differs for region in found.regions)


def test_a_short_lexicon_gives_way_to_neighbours_and_thin_regions_get_no_score():
    source, target, lexicon = rotated_pair()
    result = isocore.align(source, target, lexicon=replace(lexicon, pairs=lexicon.pairs[:25]))
    assert isocore.regions(result).by == "neighbours"
    table = isocore.regions(result, by="translations").to_frame()
    assert (table["agreement"].isna() == (table["tested"] < 10)).all()
    assert table["agreement"].isna().iloc[-1]
    with pytest.raises(isocore.InputError, match="needs 10 words"):
        isocore.regions(isocore.align(source, target, lexicon=lexicon.pairs[:5]), by="translations")


def test_the_recorded_map_has_today_s_regions():
    fresh = isocore.regions(isocore.align("demo/en", "demo/es", lexicon="demo/en-es"))
    assert np.mean(fresh.agreement.values == recorded_map().regions.agreement.values) > 0.99
    assert fresh.headline == recorded_map().regions.headline
