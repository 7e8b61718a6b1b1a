import re

import pytest

import isocore
from isocore import InputError, plots
from isocore.api.study import open_study
from isocore.studies.tables.algorithms import PAIR, AlgorithmTable
from tests.support import write_corpus

SPEC = {
    "study": "algorithms",
    "corpus": "a.txt",
    "training": {"settings": {"dim": 12}},
    "variants": [
        {"name": "<b>SGNS", "algorithm": "sgns", "settings": {"subsample": 0}},
        {"name": "SVD", "algorithm": "ppmi-svd"},
    ],
    "seeds": [0, 1],
    "methods": ["adversarial", "procrustes"],
    "method_settings": {"adversarial": {"preset": "paper", "hidden": 8, "epochs": 2, "rounds": 10}},
}


def recorded(workspace, name, split=None):
    return AlgorithmTable.of(open_study(workspace.study_items()[f"recorded/{name}"]), split).runs()


def test_every_variant_meets_every_other_on_one_test(tmp_path, monkeypatch):
    monkeypatch.setattr("isocore.evaluation.loss_landscape._TRAINING_STEPS", 30)
    write_corpus(tmp_path / "a.txt", 8000)
    result = isocore.study(SPEC, out=tmp_path / "out", data=tmp_path, workers=1)
    disjoint, same = AlgorithmTable.of(result), AlgorithmTable.of(result, "same half")
    assert disjoint.pairs == [("<b>SGNS", "<b>SGNS"), ("<b>SGNS", "SVD"), ("SVD", "SVD")]
    assert [same.space_names(pair) for pair in same.pairs] == [("<b>SGNS-a", "SVD-a")]
    assert set(result.table["count"][result.table["measure"] == "p_at_10"]) == {47}  # 1,500 of 6,500, of 200 words
    runs = disjoint.runs()
    assert runs["method"].value_counts().to_dict() == {"adversarial": 6, "procrustes": 3}
    assert runs["p_at_10"][runs["method"] == "procrustes"].min() > 0.8

    traces = disjoint.traces(("SVD", "SVD"), "unit-center-unit")
    assert [trace["step"] for trace in traces.values()] == [[10, 20], [10, 20]]
    (path,) = disjoint.traces(("SVD", "SVD"), "unit-center-unit", path=True).values()
    assert path["p_at_1"][0] < path["p_at_1"][-1]
    for figure in (plots.algorithm_matrices(result), plots.scores_by_variant(result)):
        assert "&lt;b&gt;SGNS" in figure.layout.xaxis.ticktext[0]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"variants": SPEC["variants"][:1] * 2}, "name of its own"),
        ({"variants": SPEC["variants"][:1], "splits": ["same half"]}, "only itself"),
        ({"corpus": None}, "Give a corpus"),
        ({"methods": ["vecmap-identical"]}, "no method for this study"),
    ],
)
def test_a_bad_spec_is_refused_with_its_cause(changes, message, tmp_path):
    write_corpus(tmp_path / "a.txt", 100)
    with pytest.raises(InputError, match=message):
        isocore.study(SPEC | changes, data=tmp_path, dry_run=True)


def test_the_recorded_table_1(workspace):
    best = recorded(workspace, "algorithms").groupby(["method", *PAIR])["p_at_1"].max()
    assert best["procrustes"].min() > 0.1
    assert (best["auto"] > 0.9 * best["procrustes"]).all()
    won = [pair for pair, score in best["adversarial"].items() if score > 0.01]
    assert ("fastText", "fastText") in won
    assert all(one == other for one, other in won)


def test_the_recorded_controls(workspace):
    unnormalised = recorded(workspace, "algorithms-normalization")
    assert unnormalised["p_at_1"][unnormalised[PAIR[0]] != unnormalised[PAIR[1]]].median() < 0.01
    by_size = recorded(workspace, "fasttext-samples").groupby(["method", "tokens"])["p_at_1"].mean()
    assert by_size["procrustes"].is_monotonic_increasing
    assert by_size["adversarial"].iloc[0] < 0.1 < 0.8 < by_size["adversarial"].iloc[-1]


def test_two_languages_are_tested_on_a_lexicon_by_each_variant(tmp_path):
    write_corpus(tmp_path / "a.txt", 8000)
    text = (tmp_path / "a.txt").read_text()
    (tmp_path / "b.txt").write_text(re.sub(r"(\w+)", r"x\1", text))
    (tmp_path / "pairs.txt").write_text("".join(f"{word} x{word}\n" for word in sorted(set(text.split()))))
    spec = {"study": "language-algorithm", "methods": ["procrustes"], "train": "pairs.txt"}
    spec |= {"source": {"corpus": "a.txt", "half": "a"}, "target": {"corpus": "b.txt", "half": "b"}}
    spec |= {key: SPEC[key] for key in ("training", "variants")}
    table = AlgorithmTable.of(isocore.study(spec, out=tmp_path / "out", data=tmp_path, workers=1), "two languages")
    assert table.space_names(table.pairs[1]) == ("<b>SGNS-source", "SVD-target")
    assert len(table.runs()) == 3
    assert table.runs()["p_at_10"].min() > 0.8
