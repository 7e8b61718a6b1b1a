import lzma
from itertools import islice

import numpy as np
import pytest

import isocore
from isocore import plots
from isocore.api.study import import_study, open_study
from isocore.studies.vulic.many_languages import fit_log
from isocore.studies.vulic.published import comparable_wikipedias
from tests.studies.support import SPEC, curve
from tests.support import rotated_pair, write_lexicon, write_vec


def test_corpus_size_scores_every_point_on_one_test(run, workspace):
    result = run(SPEC | {"study": "corpus-size", "sizes": ["1500", "8k"]})
    mrr, coverage = curve(result, "mrr_fixed_test"), curve(result, "coverage")
    assert mrr == sorted(mrr)
    assert coverage[0] < 0.9 < coverage[-1]
    assert all(score <= covered for score, covered in zip(mrr, coverage, strict=True))
    overall = result.table[result.table["bin"] == "all"]
    assert (
        overall[overall["measure"].isin(["mrr_fixed_test", "rsim_shared", "evs"])].groupby("measure")["count"].nunique()
        == 1
    ).all()
    assert sorted(set(result.table["tokens"])) == [1500, 8000, 39_600]

    import_study(result.folder, "mine", workspace)
    line = plots.learning_curves(open_study(workspace.study_items()["mine"]), ["mrr_fixed_test"]).data[1]
    assert list(line.y) == pytest.approx(mrr)
    assert len(workspace.space(f"mine/{line.customdata[0][1]}")) < 180


def test_same_language_with_word_similarity_and_preprocessing(run, tmp_path):
    places = np.random.default_rng(0).standard_normal((200, 5))
    ratings = (f"a{n} a{n + 1} {-np.linalg.norm(places[n] - places[n + 1])}\n" for n in range(100))
    (tmp_path / "ratings.txt").write_text("".join(ratings), encoding="utf-8")
    changes = {"study": "same-language", "target": {"corpus": "a.txt"}, "train": [], "seeds": [0], "snapshots": ["1k"]}
    result = run(SPEC | changes | {"similarity": "ratings.txt", "normalize": ["none", "unit"]})
    early, late = curve(result, "word_similarity")
    assert early < late > 0.5
    assert curve(result, "mrr")[-1] > 0.7
    assert curve(result, "rsim", normalize="none") == pytest.approx(curve(result, "rsim", normalize="unit"), abs=1e-5)
    assert curve(result, "gh", normalize="none") != curve(result, "gh", normalize="unit")


def test_imported_snapshots_and_many_languages(run, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    for name, noise in (("1k", 1.0), ("10k", 0.5), ("100k", 0.1)):
        source, target, lexicon = rotated_pair(noise=noise)
        write_vec(tmp_path / "elsewhere" / f"t-{name}.vec", target)
    write_vec(tmp_path / "s.vec", source), write_lexicon(tmp_path / "pairs.tsv", lexicon.pairs)
    sides = {"source": {"space": "s.vec"}, "target": {"snapshots": "elsewhere"}}
    mrr = curve(run(SPEC | sides | {"study": "convergence"}), "mrr")
    assert mrr[0] < mrr[1] < mrr[2]

    targets = [
        {"name": n, "space": f"elsewhere/t-{n}.vec", "tokens": n, "train": "pairs.tsv"} for n in ("1k", "10k", "100k")
    ]
    result = run({"study": "many-languages", "source": sides["source"], "targets": targets}, "languages")
    (fit,) = result.to_dict()["fits"]
    assert (fit["method"], fit["normalize"], fit["spearman"]) == ("rcsls", "iterative", pytest.approx(1))
    assert plots.score_by_corpus_size(result).data[0].text == ("1k", "10k", "100k")


def test_the_fit_and_table_1():
    fit = fit_log(np.array([1e5, 1e6, 1e7]), np.array([0.1, 0.3, 0.5]))
    assert (fit.slope, fit.intercept, fit.pearson) == pytest.approx((0.2, -0.9, 1))
    assert [comparable_wikipedias(tokens)[:1] for tokens in (100_000, 1_000_000, 5_000_000)] == [
        (),
        ("Amharic",),
        ("Burmese",),
    ]


def test_the_papers_trends_come_out_of_real_text(data, tmp_path):
    """More text, and more training, give a space that translates better and is more isomorphic (4.2 to 4.4)."""
    with lzma.open(data / "corpora" / "novels.en.txt.xz") as novels:
        (tmp_path / "novels.txt").write_bytes(b"".join(islice(novels, 30_000)))
    sides = {role: {"corpus": "novels.txt", "half": half} for role, half in (("source", "a"), ("target", "b"))}
    training = {"algorithm": "sgns", "settings": {"dim": 24, "min_count": 20, "tokenizer": "as-is", "subsample": 1e-3}}
    spec = {"study": "same-language", "seeds": [0], "training": training, **sides}
    for growth, points in (("sizes", ["30k", "100k"]), ("snapshots", ["30k", "300k"])):  # they share the source's run
        result = isocore.study(spec | {growth: points}, out=tmp_path / growth, data=tmp_path, workers=1)
        for measure in ("mrr_fixed_test", "rsim_shared"):
            small, middle, whole = curve(result, measure)
            assert small < middle < whole > 1.5 * small, (growth, measure)


@pytest.mark.parametrize(
    ("axis", "names", "title"), [("layer", "layer-0 layer-1 layer-10", "Layer"), ("year", "1990 2000 2010", "Year")]
)
def test_a_series_with_another_axis_gives_a_curve_along_it(run, tmp_path, workspace, axis, names, title):
    (tmp_path / "series").mkdir()
    for name, noise in zip(names.split(), (1.0, 0.5, 0.1), strict=True):
        source, target, lexicon = rotated_pair(noise=noise)
        np.save(tmp_path / "series" / f"{name}.npy", target.vectors)
    (tmp_path / "series" / "labels.txt").write_text("\n".join(target.words), encoding="utf-8")
    write_vec(tmp_path / "s.vec", source), write_lexicon(tmp_path / "pairs.tsv", lexicon.pairs)
    positions = [int(name.removeprefix("layer-")) for name in names.split()]
    assert isocore.import_snapshots(tmp_path / "series", "mine") == [f"mine/{at}" for at in positions]
    for place in ("series", "mine"):
        result = run(
            SPEC | {"study": "convergence", "source": {"space": "s.vec"}, "target": {"snapshots": place}},
            place + "-out",
        )
        assert (sorted(set(result.table[axis])), "tokens" in result.table) == (positions, False)
        figure = plots.learning_curves(result, "mrr")
        assert (list(figure.data[1].x), figure.layout.xaxis.title.text, figure.layout.xaxis.type) == (
            positions,
            title,
            None,
        )
        assert figure.data[1].y[0] < figure.data[1].y[1] < figure.data[1].y[2]
