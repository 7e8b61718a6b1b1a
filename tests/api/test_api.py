import subprocess
import sys

import numpy as np
import pytest
from joblib.externals import loky

import isocore
from isocore.api.explore import answers
from isocore.api.for_pages.baselines import scores_and_baselines
from isocore.api.library import best_lexicon
from tests.support import rotated_pair


def test_importing_isocore_is_light():
    heavy = ["fasttext", "gensim", "numba", "pandas", "persim", "plotly", "ripser", "scipy", "streamlit", "umap"]
    program = f"import sys; from isocore import *; print([name for name in {heavy} if name in sys.modules])"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout == "[]\n"


@pytest.mark.parametrize("normalize", ["none", "iterative"])
def test_a_saved_map_and_its_vectors_reproduce_the_result(tmp_path, normalize):
    from gensim.models import KeyedVectors

    source, target, lexicon = rotated_pair(noise=0.5, target_dimension=15)
    options = {"method": "vecmap", "normalize": normalize, "train": lexicon.pairs[:200], "test": lexicon.pairs[200:]}
    result = isocore.align(source, target, out=tmp_path / "out", **options)
    saved = isocore.read_alignment(tmp_path / "out")
    left, right = (KeyedVectors.load_word2vec_format(tmp_path / "out" / f"{role}.vec") for role in ("source", "target"))
    np.testing.assert_allclose(saved.map_source(source.vectors[3]), left["s3"], atol=1e-5)
    np.testing.assert_allclose(saved.map_target(target.vectors), right.vectors, atol=1e-5)
    hits = [right.similar_by_vector(left[word], 1)[0][0] == translation for word, translation in options["test"]]
    assert 0 < np.mean(hits) == pytest.approx(result.p_at_1) != 1
    assert [answer.rank == 1 for answer in answers(result)] == hits
    with pytest.raises(isocore.InputError, match="not empty"):
        isocore.align(source, target, out=tmp_path / "out", **options)
    with pytest.raises(isocore.InputError, match="not a map"):
        isocore.read_alignment(tmp_path / "out" / "source.vec")


def test_the_baselines_bracket_the_demo_pair(workspace):
    source, target = (workspace.space(name).head(2000) for name in ("demo/en", "demo/es"))
    lexicon = workspace.lexicon("demo/en-es")
    (diagnosis,) = isocore.check(source, target, lexicon=lexicon, remedies=False).pairs
    cases = scores_and_baselines(source, target, lexicon, "unit-center-unit", diagnosis)
    for key in ("mrr", "rsim", "mutual_knn"):
        pair, same, shuffled, noise = (case[key] for case in cases.values())
        assert same > pair > 3 * max(shuffled, noise)
    assert {case["evs_words"] for case in cases.values()} == {2000}


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("en", "es", "demo/en-es"),
        ("ja", "en", "demo/en-ja"),
        ("novels-a", "en", "words spelled alike"),
        ("es", "ja", "demo/en-es joined with demo/en-ja"),
    ],
)
def test_the_lexicon_that_fits_is_found(workspace, source, target, expected):
    assert (
        best_lexicon(workspace, workspace.space(f"demo/{source}"), workspace.space(f"demo/{target}")).name == expected
    )


def spread_before_and_after(technique):
    source, target, lexicon = rotated_pair(noise=0.02)
    picture = isocore.project(isocore.align(source, target, lexicon=lexicon), technique=technique, pairs=20)
    return [
        np.linalg.norm(points[:20] - points[20:], axis=1).mean() / points.std(axis=0).mean()
        for points in (picture.before, picture.after)
    ]


def test_translations_meet_in_the_picture_only_after_alignment():
    before, after = spread_before_and_after("PCA")
    assert after < before / 4
    # Compiling UMAP takes minutes, and interpreting it on so few words takes seconds.
    with loky.ProcessPoolExecutor(1, env={"NUMBA_DISABLE_JIT": "1"}) as interpreted:
        before, after = interpreted.submit(spread_before_and_after, "UMAP").result()
    assert after < before / 4


@pytest.mark.parametrize(
    ("function", "roles"),
    [("dictionary", ("test", "out")), ("check", ("lexicon", "table")), ("compare", ("lexicon", "table"))],
)
def test_an_output_never_replaces_an_input(function, roles, tmp_path):
    source, target, lexicon = rotated_pair()
    (path := tmp_path / "mine.csv").write_text(content := "".join(f"{one},{other}\n" for one, other in lexicon.pairs))
    with pytest.raises(isocore.InputError, match="is an input too"):
        getattr(isocore, function)(source, target, **dict.fromkeys(roles, path), overwrite=True)
    assert path.read_text() == content


def test_spaces_from_an_iterator_are_compared_over_an_earlier_table(tmp_path):
    source, target, lexicon = rotated_pair()
    (table := tmp_path / "table.csv").touch()
    result = isocore.compare(iter([source, target]), lexicon=lexicon, table=table, overwrite=True)
    assert result.matrix("rsim").shape == (2, 2)
