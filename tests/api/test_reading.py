import numpy as np
import pytest

import isocore


def test_the_readers_take_the_names_that_align_takes(workspace, tmp_path, monkeypatch):
    space = isocore.read_space("demo/en", 500)
    np.testing.assert_array_equal(space.vectors, workspace.space("demo/en").vectors[:500])
    assert isocore.read_lexicon("demo/en-es") == workspace.lexicon("demo/en-es")
    with pytest.raises(isocore.InputError, match="`columns` is only for reading a file"):
        isocore.read_lexicon("demo/en-es", columns=(2, 1))

    (other := isocore.Workspace(tmp_path / "other")).add_space(space, "mine")
    assert isocore.read_space("mine", workspace=other).words == space.words
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").write_text("sun 1 0\nmoon 0 1\n", encoding="utf-8")
    assert isocore.read_space("mine", workspace=other).words == ("sun", "moon")
