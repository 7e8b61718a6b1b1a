import shutil

import numpy as np
import pytest

import isocore
from isocore import InputError, plots
from isocore.api.study import import_study, open_study
from isocore.core.provenance import code_digest
from isocore.studies import STUDIES, check_spec, read_spec
from isocore.studies.engine.study import Inputs
from isocore.studies.tables.files import stored_provenance
from isocore.studies.tables.migration import with_current_names
from isocore.studies.vulic.many_languages import fit_log
from isocore.studies.vulic.published import comparable_wikipedias
from isocore.workspace import packing
from tests.support import ROOT, rotated_pair, write_corpus, write_lexicon, write_vec

SPEC = {
    "source": {"corpus": "a.txt"},
    "target": {"corpus": "b.txt"},
    "train": "pairs.tsv",
    "training": {"algorithm": "sgns", "settings": {"dim": 12, "subsample": 0}},
    "methods": ["procrustes"],
    "seed_pairs": [100],
    "seeds": [0, 1],
}


@pytest.fixture
def run(tmp_path):
    write_corpus(tmp_path / "a.txt", prefix="a"), write_corpus(tmp_path / "b.txt", prefix="b", seed=1)
    write_lexicon(tmp_path / "pairs.tsv", [(f"a{n}", f"b{n}") for n in range(200)])
    return lambda spec, out="out", **options: isocore.study(
        spec, out=tmp_path / out, data=tmp_path, workers=1, **options
    )


def curve(result, measure, **where):
    rows = result.select(None, where)
    return rows[rows["measure"] == measure].groupby("point")["value"].mean().tolist()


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


def test_a_study_resumes_and_recomputes_only_what_changed(run, tmp_path):
    spec = SPEC | {"study": "training-duration", "snapshots": ["2k", "20k", "9M"], "vary": "source"}
    first = run(spec)
    table = first.table
    assert curve(first, "rsim") == sorted(curve(first, "rsim"))
    assert curve(first, "loss") == sorted(curve(first, "loss"), reverse=True)
    assert set(table["target"]) == {"target"}

    max((tmp_path / "out" / "cells").iterdir(), key=lambda cell: cell.stat().st_size).unlink()
    second = run(spec)
    assert [cell.done_before for cell in second.cells].count(False) == 1
    assert second.table.equals(table)

    moved = shutil.copytree(tmp_path, tmp_path.with_name(f"{tmp_path.name}-moved"))
    assert all(cell.done_before for cell in isocore.study(spec, out=moved / "out", data=moved, dry_run=True).cells)
    with pytest.raises(InputError, match="too few for a sample"):
        isocore.study(
            SPEC | {"study": "corpus-size", "sizes": ["1M"], "seeds": [0]},
            out=moved / "out",
            data=moved,
            overwrite=True,
            workers=1,
        )
    assert not (moved / "out" / "table.parquet").exists()

    with pytest.raises(InputError, match="another spec"):
        run(spec | {"seeds": [0]})
    cells = run(spec | {"seeds": [0]}, overwrite=True).cells
    assert all(cell.done_before for cell in cells if cell.label.startswith("Train"))
    write_corpus(tmp_path / "b.txt", prefix="b", seed=2)
    assert [cell.done_before for cell in run(spec, dry_run=True, overwrite=True).cells].count(True) == 1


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


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"study": "corpus-sise"}, 'Did you mean "corpus-size"'),
        ({"format": 2}, "Upgrade isocore"),
        ({"sizes": ["lots"]}, "not a count"),
        ({"size": ["1k"]}, 'no setting "size"'),
        ({"snapshots": ["1k"]}, "exactly one of"),
        ({"target": {"corpus": "c.txt"}}, r"c\.txt: not found"),
        ({"sizes": ["1M"]}, "Train target-seed0-sample1M: b.txt has 39,600 tokens, too few"),
    ],
)
def test_a_bad_spec_is_refused_with_its_cause(run, changes, message):
    with pytest.raises(InputError, match=message):
        run(SPEC | {"study": "corpus-size", "sizes": ["2k"], "seeds": [0]} | changes)


def test_the_fit_and_table_1():
    fit = fit_log(np.array([1e5, 1e6, 1e7]), np.array([0.1, 0.3, 0.5]))
    assert (fit.slope, fit.intercept, fit.pearson) == pytest.approx((0.2, -0.9, 1))
    assert [comparable_wikipedias(tokens)[:1] for tokens in (100_000, 1_000_000, 5_000_000)] == [
        (),
        ("Amharic",),
        ("Burmese",),
    ]


@pytest.mark.parametrize("name", ["es-size", "es-duration", "en-duration", "en-en-size", "en-en-duration"])
def test_on_the_novels_translation_and_isomorphism_rise(workspace, name):
    result = open_study(workspace.study_items()[f"recorded/{name}"])
    for measure in ("mrr_fixed_test", "rsim_shared"):
        values = curve(result, measure)
        assert values[-3:] == sorted(values[-3:])
        assert values[-1] == max(values) > 1.3 * values[0]


def test_every_shipped_spec_is_valid_and_recorded(workspace):
    specs = list((ROOT / "assets" / "studies").glob("*/spec.toml"))
    assert len(specs) == len(workspace.study_items()) > 0
    for path in specs:
        assert (
            check_spec(read_spec(path)).title
            == workspace.study_items()[f"recorded/{path.parent.name}"].details["title"]
        )


def test_changed_code_reuses_neither_cells_nor_spaces(run, monkeypatch, workspace):
    spec = SPEC | {"study": "training-duration", "snapshots": ["2k"], "seeds": [0]}
    first = run(spec)
    assert stored_provenance(first.folder) == first.provenance
    assert first.provenance["code"] == code_digest()
    assert {own["name"] for own in first.provenance["inputs"]} == {"a.txt", "b.txt", "pairs"}

    def plan():
        checked = check_spec(spec)
        return STUDIES[checked.study].plan(checked, Inputs(first.folder.parent, workspace, "utf-8"))[0]

    trained = {cell.arguments[0].key for cell in plan()}
    monkeypatch.setattr(packing, "code_digest", lambda: "changed")
    assert not any(cell.done_before for cell in run(spec, dry_run=True).cells)
    assert not trained & {cell.arguments[0].key for cell in plan()}


def test_the_smallest_recorded_study_comes_out_as_recorded(workspace, tmp_path):
    item = workspace.study_items()["recorded/wikipedia-halves"]
    recorded, again = open_study(item), isocore.study(item.folder / "spec.toml", out=tmp_path / "out", workers=1)
    assert recorded.provenance["inputs"] == again.provenance["inputs"]
    assert recorded.table.drop(columns="value").equals(again.table.drop(columns="value"))
    # One neighbour that rounds the other way on another processor moves EVS, and a word in a small bin.
    steady = (recorded.table["measure"] != "evs") & (recorded.table["bin"] == "all")
    np.testing.assert_allclose(again.table["value"][steady], recorded.table["value"][steady], atol=0.01)


def test_a_table_of_the_first_release_gets_todays_names(run):
    table = run(SPEC | {"study": "corpus-size", "sizes": ["2500"], "seeds": [0]}).table
    names = {"mrr_fixed_test": "mrr", "p_at_1_fixed_test": "p_at_1", "rsim_shared": "rsim"}
    old = table[~table["measure"].isin([*names.values(), "mrr_per_pair"])].replace({"measure": names})
    migrated, expected = (
        own[own["bin"] == "all"].sort_values(["tokens", "measure"])
        for own in (with_current_names(old), table[~table["measure"].isin(["rsim", "mrr_per_pair"])])
    )
    assert migrated["measure"].tolist() == expected["measure"].tolist()
    assert migrated["count"].tolist() == expected["count"].tolist()
    np.testing.assert_allclose(migrated["value"], expected["value"])
