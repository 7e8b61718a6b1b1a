import numpy as np
import pytest

import isocore
from tests.drafting.support import languages


def test_maps_and_drafts_come_out_the_same_where_divide_and_conquer_gives_up(monkeypatch, tmp_path):
    """It did so on 300 words of English and Spanish, but only with one build of LAPACK and one thread."""
    source, target, train, test = languages(shape=True)
    given = {"train": train.pairs[:40], "test": test}

    def scores(home):
        maps = [isocore.align(source, target, method=own, **given) for own in ("procrustes", "vecmap")]
        draft = isocore.dictionary(source, target, workspace=isocore.Workspace(tmp_path / home), **given)
        return [own.p_at_1 for own in (*maps, draft)]

    def give_up(*_, **__):
        raise np.linalg.LinAlgError("SVD did not converge")

    usual = scores("first")
    monkeypatch.setattr(np.linalg, "svd", give_up)
    assert scores("second") == pytest.approx(usual, abs=0.01)
    assert min(usual) > 0.9
