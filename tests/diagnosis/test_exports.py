import csv
import html
import re
import shlex
import subprocess
import sys

import numpy as np
import pytest

import isocore
from isocore import InputError, Space
from tests.support import AWKWARD_WORDS, awkward_space, rotated_pair, write_lexicon, write_vec


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


@pytest.fixture
def files(tmp_path, monkeypatch):
    source, target, lexicon = rotated_pair(200, 24, noise=0.3)
    write_vec(tmp_path / "a b.vec", source), write_vec(tmp_path / "=t_1&.vec", target)
    write_lexicon(tmp_path / "pairs.tsv", lexicon.pairs)
    (tmp_path / "broken.vec").write_text("<html>", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_many_targets_give_one_table_with_a_row_for_the_unreadable(files):
    result = isocore.check("a b.vec", ["=t_1&.vec", "broken.vec"], lexicon="pairs.tsv", table="out.csv", remedies=False)
    good, bad = rows_of(files / "out.csv")
    assert (good["target"], good["verdict"], bad["verdict"]) == ("'=t_1&", "aligns", "")
    assert "a web page" in bad["reason"]
    assert r"{}=t\_1\& & aligns" in result.to_latex()
    assert r"not read & \multicolumn{10}" in result.to_latex()
    with pytest.raises(InputError, match="a web page"):
        isocore.check("a b.vec", "broken.vec")
    with pytest.raises(InputError, match="exists"):
        isocore.check("a b.vec", "=t_1&.vec", table="out.csv")
    with pytest.raises(InputError, match="given 2 times for 3 targets"):
        isocore.check("a b.vec", *["=t_1&.vec"] * 3, lexicon=["pairs.tsv"] * 2)


def test_the_reports_command_repeats_it(files):
    result = isocore.check("a b.vec", "=t_1&.vec", lexicon="pairs.tsv", seed=3, tokens="1M", report="report.html")
    page = (files / "report.html").read_text(encoding="utf-8")
    assert f"isocore {isocore.__version__}" in page
    command = shlex.split(html.unescape(re.search("<pre>(isocore .*?)</pre>", page)[1]))
    subprocess.run([sys.executable, "-m", *command, "--table", "again.csv"], check=True)
    assert (files / "again.csv").read_bytes() == result.to_csv()


def test_exported_files_give_the_same_scores_elsewhere(tmp_path):
    from gensim.models import KeyedVectors

    source = awkward_space()
    noisy = source.vectors + 0.3 * np.random.default_rng(0).standard_normal(source.vectors.shape)
    target, pairs = Space.from_array(noisy, source.words), [(word, word) for word in source.words]
    result = isocore.align(source, target, method="vecmap", train=pairs[60:], test=pairs[:60], out=tmp_path / "out")
    assert 0 < result.p_at_1 < 1

    left, right = (KeyedVectors.load_word2vec_format(tmp_path / "out" / f"{role}.vec") for role in ("source", "target"))
    firsts = [right.similar_by_vector(left[word], 1)[0][0] for word in source.words[:60]]
    assert np.mean([first == word for first, word in zip(firsts, source.words, strict=False)]) == result.p_at_1
    reloaded = isocore.read_alignment(tmp_path / "out")
    np.testing.assert_allclose(reloaded.map_source(source.vectors), left.vectors, atol=1e-5)

    dictionary = rows_of(tmp_path / "out" / "dictionary.csv")
    assert [row["target"].removeprefix("'") for row in dictionary[:60]] == firsts
    assert dictionary[AWKWARD_WORDS.index("=1+1")]["source"] == "'=1+1"
    assert isocore.read_lexicon(tmp_path / "out" / "dictionary.csv").pairs[:60] == tuple(
        zip(source.words, firsts, strict=False)
    )


def test_words_that_differ_only_in_a_blank_stay_apart(tmp_path):
    space = Space.from_array(np.eye(4), ["a b", "a_b", "a\tb", "c d"])
    isocore.align(space, space, train=isocore.Lexicon.identical(space, space), out=tmp_path / "out")
    assert isocore.read_space(tmp_path / "out" / "source.vec").words == ("a__b", "a_b", "a___b", "c_d")
