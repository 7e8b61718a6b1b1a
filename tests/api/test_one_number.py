"""A score's name means one number in every command, and every command has the same guards."""

import json
import shlex

import numpy as np
import pytest

import isocore
from isocore import InputError, Lexicon, Space
from isocore.api.for_pages.baselines import THIS_PAIR, scores_and_baselines
from isocore.core.settings import parse_assignments
from tests.support import clustered, rotated_pair, write_corpus, write_lexicon, write_vec


def numbers(source, target, **options):
    """Return P@1 and RSIM, having seen that the three commands agree, and what each of them said."""
    (checked,) = isocore.check(source, target, remedies=False, **options).pairs
    aligned, measured = isocore.align(source, target, **options), isocore.measure(source, target, **options)
    for key in ("p_at_1", "p_at_1_without_copies", "shuffled_p_at_1"):
        assert checked.to_dict()[key] == aligned.to_dict()[key]
    assert checked.to_dict()["rsim"] == measured.rsim
    assert [checked.shapes[key] for key in ("evs", "gh")] == [measured.evs, measured.gh]
    said = [*(reason.text for reason in checked.reasons), *checked.notes], aligned.notes, measured.notes
    return (aligned.p_at_1, measured.rsim, measured.evs), [" ".join(own) for own in said]


def test_the_demo_pair_has_one_p_at_1_and_one_rsim(workspace):
    (p_at_1, rsim, _), _ = numbers("demo/en", "demo/es", lexicon="demo/en-es")
    assert (p_at_1, rsim) == pytest.approx((0.496, 0.436), abs=1e-3)
    turned, said = numbers("demo/en", "demo/es", lexicon=workspace.lexicon("demo/en-es").swapped())
    assert turned[:2] == (p_at_1, rsim)
    assert all("the other way round" in own for own in said)


def test_baselines_studies_and_exports_have_the_same(tmp_path):
    source, target, lexicon = rotated_pair(noise=0.7)
    files = {
        "train": write_lexicon(tmp_path / "train", lexicon.pairs[:200]),
        "test": write_lexicon(tmp_path / "test", [*lexicon.pairs[200:], ("s0x", "t0")]),
    }
    aligned = isocore.align(source, target, out=tmp_path / "map", **files)
    checked = isocore.check(source, target, remedies=False, **files).pairs[0].scores()
    assert json.loads((tmp_path / "map" / "result.json").read_text("utf-8"))["p_at_1"] == checked["p_at_1"]

    (tmp_path / "series").mkdir()
    write_vec(tmp_path / "s.vec", source), write_vec(tmp_path / "series" / "t-9k.vec", target)
    small = write_vec(tmp_path / "series" / "t-1k.vec", target.head(300))
    spec = {"study": "convergence", "source": {"space": "s.vec"}, "target": {"snapshots": "series"}}
    spec |= {"train": "train", "test": "test", "methods": ["procrustes"]}
    table = isocore.study(spec, out=tmp_path / "study", data=tmp_path, workers=1).table
    early, late = (own.set_index("measure")["value"] for _, own in table[table["bin"] == "all"].groupby("tokens"))
    assert (late["p_at_1"], late["rsim"]) == pytest.approx((checked["p_at_1"], checked["rsim"]))
    assert late["mrr_per_pair"] == pytest.approx(aligned.mrr_per_pair)
    smaller = isocore.align(source, small, **files)
    assert (early["p_at_1"], early["mrr_per_pair"]) == pytest.approx((smaller.p_at_1, smaller.mrr_per_pair))
    assert early["p_at_1_fixed_test"] == pytest.approx(smaller.p_at_1 / 2)

    whole = {"lexicon": lexicon, "normalize": "unit"}
    (diagnosis,) = isocore.check(source, target, remedies=False, **whole).pairs
    cases = scores_and_baselines(source, target, lexicon, "unit", diagnosis)
    assert (cases[THIS_PAIR]["p_at_1"], cases[THIS_PAIR]["rsim"]) == numbers(source, target, **whole)[0][:2]
    assert cases["Shuffled vectors"]["p_at_1"] == isocore.align(source, target, **whole).shuffled_p_at_1


@pytest.mark.parametrize("seeds", [None, 12])
def test_every_remedy_and_the_curve_start_from_the_headline_and_can_be_repeated(seeds):
    source, target, lexicon = rotated_pair(500, 40, noise=1.2 if seeds is None else 0.1)
    given = {"lexicon": lexicon} if seeds is None else {"train": lexicon.pairs[:seeds], "test": lexicon.pairs[100:]}
    (pair,) = isocore.check(source, target, **given).pairs
    headline = pair.scores()["p_at_1"]
    assert {remedy.before for remedy in pair.help.remedies} == {pair.help.seed_curve[-1].precision.value} == {headline}
    for remedy in pair.help.remedies:
        words = shlex.split(remedy.flags)
        flags = list(zip(words[::2], words[1::2], strict=True))
        options = {flag[2:]: value for flag, value in flags if flag != "--set"}
        settings = parse_assignments([value for flag, value in flags if flag == "--set"])
        repeated = isocore.align(source, target, settings=settings, **options, **given)
        assert repeated.p_at_1 == pytest.approx(headline + remedy.gain.value)


def test_zero_rows_are_left_out_and_said():
    source, target, lexicon = rotated_pair(noise=0.5)
    holed = Space.from_array(np.insert(target.vectors, [5] * 4, 0, axis=0), np.insert(target.words, 5, list("abcd")))
    found, said = numbers(source, holed, lexicon=lexicon)
    assert found == numbers(source, target, lexicon=lexicon)[0]
    assert all('left out: 4, such as "a"' in own for own in said)

    nothing = Space.from_array(np.zeros((60, 5)))
    measured = isocore.measure(nothing, nothing)
    assert (measured.evs, measured.gh, measured.rsim) == (None, None, None)
    assert "60 of 60 vectors are all zeros" in " ".join(measured.notes)
    assert isocore.check(nothing, nothing).verdict == "degenerate"
    with pytest.raises(InputError, match="all zeros"):
        isocore.align(nothing, nothing, method="auto")


def test_a_collapsed_space_is_named_by_every_command():
    source, target, lexicon = rotated_pair(dimension=24)
    flat = Space.from_array(target.vectors[:, :2] @ clustered(2, 24), target.words)
    assert all("has collapsed" in own for own in numbers(source, flat, lexicon=lexicon)[1])


@pytest.mark.parametrize("scale", [1e-25, 1e-38, 1e13])
def test_the_scale_of_the_numbers_changes_nothing(scale):
    source, target, lexicon = rotated_pair(dimension=24, noise=0.5)
    scaled = Space.from_array(target.vectors * scale, target.words)
    expected = numbers(source, target, lexicon=lexicon)[0]
    assert numbers(source, scaled, lexicon=lexicon)[0] == pytest.approx(expected, abs=1e-3)
    assert isocore.check(source, scaled, lexicon=lexicon).verdict == "aligns"
    assert isocore.inspect(scaled).to_dict()["raw"]["zero_rows"] == 0
    if scale < 1:
        with pytest.raises(InputError, match="too small to multiply"):
            isocore.align(source, scaled, lexicon=lexicon, normalize="none")


@pytest.mark.parametrize(("form", "shown"), [("{}_NOUN", '"_NOUN"'), ("/c/ru/{}", '"/c/ru/"')])
def test_a_shared_affix_is_shown_and_can_be_dropped(form, shown):
    source, target, lexicon = rotated_pair(noise=0.5)
    tagged = Space.from_array(target.vectors, map(form.format, target.words))
    (pair,) = isocore.check(source, tagged, lexicon=lexicon).pairs
    said = " ".join(reason.text for reason in pair.reasons)
    assert (shown in said, "drop_affixes" in said, "more use of" in said) == (True, True, False)
    with pytest.raises(InputError, match=shown):
        isocore.align(source, tagged, lexicon=lexicon)
    assert shown in " ".join(isocore.measure(target, tagged).notes)
    assert numbers(source, tagged, lexicon=lexicon, drop_affixes=True)[0] == numbers(source, target, lexicon=lexicon)[0]


def test_a_map_from_identical_strings_says_whether_to_trust_it():
    source, target, _ = rotated_pair(300, 24, noise=0.1)
    right, wrong = (Space.from_array(rows, source.words) for rows in (target.vectors, clustered(300, 24, seed=5)))
    assert [isocore.align(source, own, method="vecmap-identical").trusted for own in (right, wrong)] == [True, False]


def test_every_result_names_its_code_and_inputs(tmp_path):
    source, target, lexicon = rotated_pair()
    results = [
        isocore.measure(source, target, lexicon=lexicon),
        isocore.align(source, target, lexicon=lexicon, out=tmp_path / "map"),
        checked := isocore.check(source, target, lexicon=lexicon, remedies=False, report=tmp_path / "report.html"),
    ]
    expected = [{"name": own.name, "digest": own.fingerprint} for own in (source, target, lexicon)]
    for found in (
        *(result.to_dict()["provenance"] for result in results),
        isocore.read_alignment(tmp_path / "map").provenance,
        checked.pairs[0].aligned.provenance,
    ):
        assert (found["version"], found["inputs"]) == (isocore.__version__, expected)
    assert lexicon.fingerprint[:16] in (tmp_path / "report.html").read_text("utf-8")
    assert isocore.inspect(source).to_dict()["provenance"]["inputs"] == expected[:1]

    corpora = [write_corpus(tmp_path / f"{seed}.txt", 300, seed=seed) for seed in (0, 1)]
    trained = [isocore.train(corpus, algorithm="ppmi-svd", dim=5).to_dict()["provenance"] for corpus in corpora]
    assert len({own["inputs"][0]["digest"] for own in trained}) == 2


def test_a_report_has_a_true_command_or_none(workspace, tmp_path):
    source, target, lexicon = rotated_pair(60, 5)

    def command(*arguments, **options):
        return " ".join(isocore.check(*arguments, **{"lexicon": lexicon, "remedies": False} | options).command)

    assert not command(source, target)
    other = isocore.Workspace(tmp_path / "other")
    other.add_space(source), other.add_space(target), other.add_lexicon(lexicon)
    assert not command("left", "right", lexicon="pairs", workspace=other)
    workspace.add_space(source), workspace.add_space(target), workspace.add_lexicon(lexicon)
    assert command(source, target, max_words=50).startswith("isocore check left right --lexicon pairs ")
    assert "--max-words 50 " in command(source, target, max_words=50)
    assert not command(source.head(50), target)
    assert not command(source, target, lexicon=Lexicon(lexicon.pairs[1:], "pairs"))
    assert not command(source, [target, target], lexicon=[lexicon, lexicon.pairs])
