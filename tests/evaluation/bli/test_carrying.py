import numpy as np
import pytest

import isocore
from isocore import Lexicon, Space
from isocore.core.normalize import NORMALIZATIONS, fit_preprocessing, unit
from tests.support import clustered, rotation


def encoders(noise):
    """Two views of the same rows. Each has a large mean, and one lies in a plane, as after a layer norm."""
    rows, random = clustered(1200, 24), np.random.default_rng(0)
    second = rows @ rotation(32)[:24] + noise * random.standard_normal((1200, 32)) + 3 * random.standard_normal(32)
    return Space.from_array(rows + 4), Space.from_array(second - second.mean(axis=1, keepdims=True))


@pytest.mark.parametrize("name", NORMALIZATIONS)
def test_preprocessing_is_undone_up_to_length(name):
    rows = clustered() + 2
    preprocessing, prepared = fit_preprocessing(rows, name)
    np.testing.assert_allclose(unit(preprocessing.undo(prepared)), unit(rows), atol=1e-4)


@pytest.mark.parametrize("method", ["procrustes", "vecmap", "rcsls"])
def test_any_saved_map_finds_rows_in_an_index_that_was_left_as_it_is(method, tmp_path):
    source, target = encoders(0.1)
    isocore.align(source, target, lexicon=Lexicon.identical(source, target), method=method, out=tmp_path)
    saved = isocore.read_alignment(tmp_path)
    for carry, queries, index in ((saved.source_to_target, source, target), (saved.target_to_source, target, source)):
        found = (carry(queries.vectors) @ unit(index.vectors).T).argmax(axis=1)
        assert np.mean(found == np.arange(1200)) > 0.9
    assert saved.source_to_target(source.vectors[0]).shape == (32,)


def test_fewer_neighbours_survive_than_first_places():
    close, far = (
        isocore.align(*pair, lexicon=Lexicon.identical(*pair), method="vecmap") for pair in map(encoders, (0, 0.7))
    )
    assert close.kept_neighbours.share > far.kept_neighbours.share > 10 * far.kept_neighbours.chance
    assert far.p_at_1 > far.to_dict()["kept_neighbours"]["share"]
    assert f"keeps {far.kept_neighbours.share:.0%} of" in repr(far)
