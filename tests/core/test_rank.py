import numpy as np
import pytest

import isocore
from isocore import Lexicon, Space
from isocore.core import rank
from tests.support import clustered


def wide(seed, width=600):
    random = np.random.default_rng(seed)
    rows = np.tanh(clustered(150, 12) @ random.standard_normal((12, width)) / 4) * random.uniform(0.1, 9, (150, 1))
    rows[7] = rows[3]
    return Space.from_array(rows)


def test_the_row_space_keeps_every_inner_product_and_lifts_back():
    space = wide(0)
    found = rank.row_space(space)
    assert found.space.dimension == 149
    np.testing.assert_allclose(found.lifted(found.space.vectors.T).T, space.vectors, atol=2e-3)


def test_the_measures_of_wide_spaces_are_those_of_the_full_width(monkeypatch):
    spaces = wide(0), wide(1, 700)
    narrowed = isocore.measure(*spaces).scores
    monkeypatch.setattr(rank, "_WIDE_FROM", 10_000)
    full = isocore.measure(*(Space.from_array(own.vectors) for own in spaces)).scores
    for key in ("rsim", "cka", "evs", "gh", "mutual_knn", "econd_hm", "modularity"):
        assert narrowed[key] == pytest.approx(full[key], rel=1e-3, abs=2e-3), key


@pytest.mark.parametrize("method", ["procrustes", "vecmap"])
@pytest.mark.parametrize("width", [600, 20])
def test_a_map_that_is_fitted_in_the_rank_takes_vectors_of_the_full_width(method, width):
    source, target = wide(0), wide(1, width)
    pairs = Lexicon.identical(source, target).pairs
    result = isocore.align(source, target, method=method, train=pairs[:110], test=pairs[110:])
    assert result.p_at_1 > (0.8 if width == 600 else 0.6) > 0.2 > result.shuffled_p_at_1
    assert result.alignment.source.matrix.shape[0] == 600
    assert result.alignment.target.stays is (method == "procrustes")
