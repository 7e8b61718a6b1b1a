"""HistWords names the rows of 1900-w.npy in 1900-vocab.pkl, which is read but never unpickled."""

import pickle

import numpy as np
import pytest

import isocore

WORDS = ("l'été", "中国", "a\\x41")
PYTHON_2 = [
    b"(lp0\nVl'\xe9t\xe9\np1\naV\\u4e2d\\u56fd\np2\naVa\\u005cx41\np3\na.",
    b"(lp1\nS\"l'\\xc3\\xa9t\\xc3\\xa9\"\np2\naS'\\xe4\\xb8\\xad\\xe5\\x9b\\xbd'\np3\naS'a\\\\x41'\na.",
    b"\x80\x02]q\x01(U\x07l'\xc3\xa9t\xc3\xa9q\x02U\x06\xe4\xb8\xad\xe5\x9b\xbdU\x05a\\x41e.",
]


def read(folder, pickled):
    np.save(folder / "1900-w.npy", np.eye(3))
    (folder / "1900-vocab.pkl").write_bytes(pickled)
    return isocore.read_space(folder / "1900-w.npy")


@pytest.mark.parametrize("pickled", [*PYTHON_2, *(pickle.dumps(list(WORDS), protocol) for protocol in range(6))])
def test_a_list_of_words_in_any_protocol(tmp_path, pickled):
    assert read(tmp_path, pickled).words == WORDS


@pytest.mark.parametrize("pickled", [pickle.dumps(dict.fromkeys(WORDS, 1)), pickle.dumps(np.array(WORDS)), b"(lp0\nVa"])
def test_anything_else_is_refused_with_a_way_out(tmp_path, pickled):
    with pytest.raises(isocore.InputError, match=r"1900-vocab\.pkl: .*never unpickles.*\.labels\.txt"):
        read(tmp_path, pickled)
    (tmp_path / "1900-w.labels.txt").write_text("\n".join(WORDS), encoding="utf-8")
    assert read(tmp_path, pickled).words == WORDS


def test_a_call_in_a_pickle_is_not_made(tmp_path):
    with pytest.raises(isocore.InputError, match="never unpickles"):
        read(tmp_path, b"cos\nmkdir\n(V%s\ntR." % (tmp_path / "made").as_posix().encode())
    assert not (tmp_path / "made").exists()
