import csv
import shutil
import subprocess

import numpy as np
import pytest
from safetensors.numpy import save_file
from scipy.stats import binomtest

import isocore
from isocore import InputError, Lexicon, Space, plots
from isocore.diagnosis.lexicon_choice import fitting_lexicon
from isocore.measures import evs
from tests.support import clustered, rotated_pair, rotation


def noisy(name, noise, seed, base=0):
    rows = clustered(300, 12, base) + noise * np.random.default_rng(seed).standard_normal((300, 12))
    return Space.from_array(rows @ rotation(12, seed), name=name)


@pytest.fixture(scope="module")
def families():
    return [noisy("a1", 0.2, 1), noisy("b1", 0.2, 2, base=9), noisy("a2", 0.3, 3), noisy("b2", 0.3, 4, base=9)]


def test_every_number_is_that_of_align_and_measure(families):
    result = isocore.compare(families, only="evs,cka", method=["procrustes", "vecmap"], retrieval="csls")
    assert len(result.records()) == 12
    row, spaces = result.cells("vecmap")["a2", "a1"].record(), (families[2], families[0])
    aligned = isocore.align(*spaces, lexicon=Lexicon.identical(*spaces), method="vecmap", retrieval="csls")
    measured = isocore.measure(*spaces[::-1])
    assert (row["p_at_1"], row["mrr_low"]) == (aligned.p_at_1, aligned.scores["mrr"].low)
    assert row["shuffled_p_at_1"] == aligned.shuffled_p_at_1
    assert [row[key] for key in ("rsim", "evs", "cka")] == [measured.scores[key] for key in ("rsim", "evs", "cka")]


def test_a_space_is_measured_once_however_many_pairs_it_is_in(families, monkeypatch):
    seen, spectrum = [], evs.nearest_other
    monkeypatch.setattr(evs, "nearest_other", lambda rows: seen.append(rows) or spectrum(rows))
    monkeypatch.setattr("isocore.comparison.pairs.side_by_side", lambda calls, _: [call() for call in calls])
    isocore.compare(families, only="evs")
    assert len(seen) == 4


def test_similar_spaces_sit_together_and_a_cell_names_its_pair(families):
    figure = plots.comparison_matrix(isocore.compare(families), "rsim")
    assert "".join(name[0] for name in figure.layout.xaxis.ticktext) in ("aabb", "bbaa")
    points, names = figure.data[1], figure.layout.xaxis.ticktext
    assert all(
        {names[x], names[y]} == set(pair) for x, y, pair in zip(points.x, points.y, points.customdata, strict=True)
    )


def test_each_pair_takes_the_lexicon_that_fits_and_what_fails_is_a_row(families, tmp_path):
    source, target, lexicon = rotated_pair(noise=0.1)
    (broken := tmp_path / "broken.vec").write_text("2 3\nsun 1\n")
    idle = Lexicon([("x", "y")], "idle")
    result = isocore.compare(target, source, broken, families[0], lexicon=[idle, lexicon])
    assert [bool(row.get("reason")) for row in result.records()] == [False, True, True, True]
    assert result.records()[0]["p_at_1"] > 0.95
    assert result.to_dict()["pairs"][-1].items() >= {"target": None, "p_at_1": None}.items()
    assert "line 2" in result.problems()[-1]
    assert "idle fits no pair, and was not used." in result.notes
    with pytest.raises(InputError, match=r"two spaces or more.*line 2"):
        isocore.compare(source, broken)


def test_methods_are_tested_against_the_best_on_the_same_words_and_corrected():
    source, target, lexicon = rotated_pair(300, 24, noise=1.0)
    methods = ["procrustes", "vecmap", "rcsls"]
    result = isocore.compare(source, target, lexicon=lexicon, method=methods)
    hits = [isocore.align(source, target, lexicon=lexicon, method=own).ranking.best().rank == 1 for own in methods]
    raw = {
        (a, b): binomtest(int(sum(hits[a] & ~hits[b])), int(sum(hits[a] != hits[b]))).pvalue
        for a, b in ((0, 1), (0, 2), (1, 2))
    }
    ordered = sorted(raw, key=raw.get)
    corrected = {
        pair: min(1, max(raw[own] * (3 - at) for at, own in enumerate(ordered[: place + 1])))
        for place, pair in enumerate(ordered)
    }
    best = int(np.argmax([own.mean() for own in hits]))
    expected = [corrected.get(tuple(sorted((own, best)))) for own in range(3)]
    assert [row["p_value"] for row in result.records()] == pytest.approx(expected)


def test_a_method_without_seeds_meets_the_same_test(families):
    rows = isocore.compare(families[0], families[2], method="procrustes,auto").records()
    assert [(row["test_words"], row["seed_pairs"], row.get("trusted")) for row in rows] == [
        (300, 240, None),
        (300, 0, True),
    ]


def test_the_table_keeps_names_as_text_and_states_its_protocol(tmp_path):
    spaces = [
        noisy(name, 0.5, seed) for seed, name in enumerate(("=1+1", r"50%_\input{x}&", "[a]", "*", "яз", "中文", "ąðñ"))
    ]
    isocore.compare(spaces[:2], table=tmp_path / "t.csv")
    assert next(csv.DictReader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines()))["source"] == "'=1+1"
    isocore.compare(spaces, method=["procrustes", "vecmap"], table=tmp_path / "t.tex")
    latex = (tmp_path / "t.tex").read_text()
    assert r"50\%\_\textbackslash{}input\{x\}\&" in latex
    assert latex.count(r"\begin{table}") == 3
    assert all(said in latex for said in ("McNemar", "Holm", "same 300 source words", "unit-center-unit", "by cosine"))
    with pytest.raises(InputError, match="exists"):
        isocore.compare(spaces, table=tmp_path / "t.tex")
    if shutil.which("pdflatex"):
        document = r"\documentclass{article}\begin{document}\input{t}\end{document}"
        subprocess.run(["pdflatex", "-halt-on-error", document], cwd=tmp_path, check=True, capture_output=True)


@pytest.mark.parametrize(
    ("file", "keys", "axis"),
    [
        ("s.npz", ["arr_0", "arr_2", "arr_10"], "layer"),
        ("s.safetensors", ["hidden_states.0", "hidden_states.2", "hidden_states.10"], "layer"),
        ("s.safetensors", ["1900", "1950", "2000"], "year"),
        ("s.npz", ["step0", "step500", "step10k"], "step"),
    ],
)
def test_a_file_of_matrices_is_a_series_with_a_curve_and_a_matrix(file, keys, axis, tmp_path, workspace):
    layers = [noisy(key, noise, 1) for key, noise in zip(keys, (2, 1, 0.1), strict=True)]
    matrices, path = {own.name: np.array(own.vectors) for own in reversed(layers)}, tmp_path / file
    np.savez(path, **matrices) if file.endswith("npz") else save_file(matrices, path)
    (tmp_path / "labels.txt").write_text("\n".join(layers[0].words))
    curve = plots.comparison_curve(isocore.compare(path, against=noisy("reference", 0, 5)), "rsim")
    assert list(curve.data[0].y) == sorted(curve.data[0].y)
    assert curve.layout.xaxis.title.text.lower().endswith(axis)
    isocore.import_snapshots(path, "run")
    both = isocore.compare(path, against="run")
    assert both.sources.positions == both.targets.positions
    np.testing.assert_allclose(both.matrix("rsim").diagonal(), 1, atol=1e-5)
    with pytest.raises(InputError, match=r"found 3.*a series"):
        isocore.read_space(path)


def test_two_files_of_one_name_stay_apart(tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        np.savez(tmp_path / folder / "v.npz", clustered(50), words=[f"w{row}" for row in range(50)])
    (row,) = isocore.compare(tmp_path / "a/v.npz", tmp_path / "b/v.npz").records()
    assert (row["source"], row["p_at_1"]) == (str(tmp_path / "a/v.npz"), 1)


def test_each_direction_has_its_own_score(workspace):
    result = isocore.compare("demo/en", "demo/es", lexicon="demo/en-es", max_words=3000)
    there, back = (
        isocore.align(*pair, lexicon="demo/en-es", max_words=3000).p_at_1
        for pair in (("demo/en", "demo/es"), ("demo/es", "demo/en"))
    )
    assert there != back
    np.testing.assert_array_equal(result.matrix(), [[np.nan, there], [back, np.nan]])
    np.testing.assert_array_equal(result.matrix("rsim"), result.matrix("rsim").T)
    assert result.to_frame()[["p_at_1", "reverse_p_at_1"]].to_numpy().tolist() == [[there, back]]


def test_lexicons_are_joined_through_their_shared_language_and_lookalikes_are_flagged(workspace):
    joined = isocore.compare("demo/es", "demo/ja", lexicon=["demo/en-es", "demo/en-ja"])
    assert (joined.records()[0]["p_at_1"] > 0.35, joined.notes) == (True, ())
    alike = isocore.compare("demo/en", "demo/es", "demo/ja", lexicon="demo/en-es")
    assert [row["lookalikes"] for row in alike.records()] == [False, True, True]
    for result, name in ((joined, "demo/en-es joined with demo/en-ja"), (alike, "lookalikes only")):
        cell = next(text for text in plots.comparison_matrix(result).data[1].hovertext if "es → demo/ja" in text)
        assert all(name in said for said in (result.shown_rows()[-1][-1], cell, result.caption(), result.to_latex()))
    assert sum("†" in text for text in plots.comparison_matrix(alike).data[1].text) == 4


def test_lexicons_that_share_only_names_are_not_joined():
    spaces = [Space.from_array(clustered(200), map(f"{letter}{{}}".format, range(200))) for letter in "ab"]
    names = [(f"name{row}", f"name{row}") for row in range(100)]
    lexicons = [
        Lexicon([*names, *((f"{third}{row}", word) for row, word in enumerate(space.words))], third)
        for third, space in zip("xy", spaces, strict=True)
    ]
    assert fitting_lexicon(lexicons, *spaces) is None


def test_a_series_against_one_of_its_own_spaces_keeps_their_names(tmp_path, workspace):
    np.savez(tmp_path / "layers.npz", *(noisy("", noise, 1).vectors for noise in (2, 1, 0.1)))
    names = isocore.import_snapshots(tmp_path / "layers.npz", "run")
    (line,) = plots.comparison_curve(isocore.compare("run", against=names[-1])).data
    assert (line.name, [list(pair) for pair in line.customdata]) == ("run/2", [[name, "run/2"] for name in names])
    assert isocore.compare("run", names[-1]).sources.names == tuple(names)


def test_latex_holds_only_what_it_can_print_without_a_package():
    latex = isocore.compare(noisy("русский", 0.5, 1), noisy("中文 año Łódź ą", 0.5, 2)).to_latex()
    assert "russkiy" in latex
    assert "ZhongWen año Łódź a" in latex


def test_the_latex_has_both_directions_with_the_digits_that_are_shown():
    result = isocore.compare("demo/en", "demo/es", lexicon="demo/en-es", max_words=1500)
    shown = dict(zip(*result.shown_rows(), strict=True))
    for row in ("P@1", "P@1 back"):
        assert f"& {row} & {100 * float(shown[row]):.1f} " in result.to_latex()
