import re
from dataclasses import replace

import numpy as np
import pytest

import isocore
import isocore.plots
from isocore import Lexicon, Space
from isocore.diagnosis import pair_check, search
from isocore.diagnosis.evidence import are_one_language
from isocore.diagnosis.remedies.control import recorded_control
from isocore.evaluation.bli.ranking import rank
from isocore.evaluation.bli.scores import PLAIN, Estimate, score
from isocore.evaluation.forecast import Forecast
from isocore.evaluation.lexicon_audit import audit
from tests.support import clustered, rotated_pair, write_corpus


def codes(findings):
    return [finding.code for finding in findings]


def diagnose(*arguments, **options):
    return isocore.check(*arguments, **{"remedies": False} | options).pairs[0]


def shuffled(lexicon):
    sources, targets = zip(*lexicon.pairs, strict=True)
    return Lexicon(tuple(zip(sources, np.random.default_rng(0).permutation(targets).tolist(), strict=True)))


@pytest.fixture
def real(data, real_space):
    def pair(language):
        names = (
            f"en-{language}/en-{language}.{part}.{'muse' if language == 'es' else 'wiki'}.trans"
            for part in ("train.5000", "test.2000")
        )
        train, test = (isocore.read_lexicon(data / "lexicons" / name) for name in names)
        return real_space("vectors/en"), real_space(f"vectors/{language}"), train, test

    return pair


def test_english_aligns_with_spanish_and_remedies_are_measured(real):
    english, spanish, train, test = real("es")
    pair = diagnose(english, spanish, train=train, test=test, remedies=True, max_words=10_000)
    assert pair.verdict == "aligns"
    assert codes(pair.advice)[:2] == ["csls", "vecmap"]
    assert "enough-seed-pairs" in codes(pair.advice)
    curve = [point.precision.value for point in pair.help.seed_curve]
    assert curve[:-1] == sorted(curve[:-1])
    assert curve[-1] == pair.scores()["p_at_1"] > 0.6


def test_english_with_japanese_is_weak_and_the_leak_is_said(real):
    english, japanese, train, test = real("ja")
    pair = diagnose(english, japanese, train=train, test=test)
    assert pair.verdict == "weak"
    assert "658" in next(reason.text for reason in pair.reasons if reason.code == "leakage")


@pytest.mark.parametrize(
    ("fault", "verdict", "code"),
    [
        ("shuffled", "fails", "no-good-map"),
        ("three dimensions", "degenerate", "collapsed"),
        ("constant", "degenerate", "one-direction"),
        ("constant, centred", "aligns", "translates-well"),
        ("five pairs", "undecided", "too-few-test-words"),
    ],
)
def test_real_spaces_with_a_planted_fault(real, fault, verdict, code):
    english, spanish, lexicon, _ = real("es")
    english, spanish = english.head(3000), spanish.head(3000)
    flat = spanish.vectors[:, :3] @ np.random.default_rng(0).standard_normal((3, 300))
    vectors = {"three dimensions": flat, "constant": spanish.vectors + 100, "constant, centred": spanish.vectors + 100}
    lexicon = {"shuffled": shuffled(lexicon), "five pairs": lexicon.pairs[:5]}.get(fault, lexicon)
    target = Space.from_array(vectors.get(fault, spanish.vectors), spanish.words)
    pair = diagnose(english, target, lexicon=lexicon, normalize="none" if fault == "constant" else None)
    assert (pair.verdict, pair.reasons[0].code) == (verdict, code)


def test_neither_evs_nor_gh_can_change_a_verdict():
    source, target, lexicon = rotated_pair(dimension=24, noise=0.3)
    right, wrong = (diagnose(source, target, lexicon=pairs) for pairs in (lexicon, shuffled(lexicon)))
    assert right.shapes == wrong.shapes
    assert (right.verdict, wrong.verdict) == ("aligns", "fails")
    assert "check-lexicon" in codes(wrong.advice)


def test_too_few_seeds_are_a_failed_search_and_not_a_missing_map():
    source, target, lexicon = rotated_pair(600, 200, noise=2)
    few, all_seeds = (diagnose(source, target, train=lexicon.pairs[:n], test=lexicon.pairs[500:]) for n in (3, 500))
    assert (few.verdict, few.reasons[0].code) == ("undecided", "search-failed")
    assert all_seeds.verdict in ("weak", "aligns")


def test_self_learning_rescues_a_small_lexicon():
    source, target, lexicon = rotated_pair(500, 40, noise=0.1)
    pair = diagnose(source, target, train=lexicon.pairs[:12], test=lexicon.pairs[100:])
    assert (pair.verdict, pair.aligned.alignment.method) == ("aligns", "vecmap-self-learning")


def test_words_that_copying_gets_right_do_not_count():
    source, target, _ = rotated_pair(dimension=24, noise=0.1)
    vectors = np.vstack([target.vectors[:300], np.random.default_rng(0).permutation(target.vectors[300:])])
    target = Space.from_array(vectors, source.words[:300] + target.words[300:])
    lexicon = list(zip(source.words, target.words, strict=True))
    assert isocore.align(source, target, lexicon=lexicon).p_at_1 > 0.7
    pair = diagnose(source, target, lexicon=lexicon)
    assert (pair.verdict, pair.scores()["copy_p_at_1"], pair.scores()["test_words"]) == ("fails", 0.75, 400)
    assert pair.scores()["p_at_1"] > 0.7 > 0.05 > pair.scores()["p_at_1_without_copies"]


def test_without_a_dictionary_success_is_shown_but_failure_is_not():
    source, target, _ = rotated_pair(300, 24, noise=0.1)
    found = diagnose(source, target)
    assert (found.verdict, found.aligned.trusted) == ("aligns", True)
    assert {"search-trusted", "no-dictionary"} <= set(codes(found.reasons))

    unrelated = clustered(300, 24, seed=5)
    lost = diagnose(source, Space.from_array(unrelated, target.words))
    assert (lost.verdict, lost.reasons[0].code) == ("undecided", "search-failed")
    assert diagnose(source, Space.from_array(unrelated, source.words)).verdict == "fails"


def respelled(space, letters):
    """Long words in Latin letters, or the same in Cyrillic ones."""
    random, table = np.random.default_rng(0), str.maketrans("abdegiklmnoprstu", letters)
    words = ["".join(random.choice(list("abdegiklmnoprstu"), 8)).translate(table) for _ in space.words]
    return Space.from_array(space.vectors, words)


@pytest.mark.parametrize("by_shape", [True, False])
def test_without_a_dictionary_romanised_words_test_the_map_and_can_start_it(by_shape, monkeypatch):
    source, target, _ = rotated_pair(300, 24, noise=0.1)
    source, target = respelled(source, "abdegiklmnoprstu"), respelled(target, "абдегиклмнопрсту")
    if not by_shape:
        noise = Space.from_array(np.random.default_rng(0).standard_normal((300, 24)), target.words)
        monkeypatch.setattr(pair_check, "by_shape", lambda own, _: search.by_shape(replace(own, target=noise), 1))
    found = diagnose(source, target)
    assert (found.verdict, found.aligned.trusted, found.evidence.search.trusted) == ("aligns", True, by_shape)
    assert found.scores()["p_at_1"] == found.aligned.p_at_1 > 0.9
    assert found.aligned.translate(source.words[7])[0][0] == target.words[7]
    assert ("failed, but the words spelled alike" in found.reasons[1].text) is not by_shape


def test_without_a_dictionary_the_map_that_is_handed_over_beats_one_from_the_words_spelled_alike(workspace):
    source, target = (workspace.space(f"demo/{name}") for name in ("en", "es"))
    test = workspace.lexicon("demo/en-es").resolve(source, target).pairs
    maps = diagnose(source, target).aligned, isocore.align(source, target, lexicon=Lexicon.stand_in(source, target))
    handed, alike = (score(rank(own.alignment, source, target, test, PLAIN))["p_at_1"].value for own in maps)
    assert handed > 0.5 > 0.35 > alike


@pytest.mark.parametrize(("rows", "verdict", "code"), [(300, "degenerate", "dead-rows"), (20, "aligns", "zero-rows")])
def test_zero_rows(rows, verdict, code):
    source, target, lexicon = rotated_pair(dimension=24)
    vectors = target.vectors * (np.arange(400) >= rows)[:, None]
    pair = diagnose(source, Space.from_array(vectors, target.words), lexicon=lexicon)
    assert (pair.verdict, code in codes(pair.reasons)) == (verdict, True)


def test_an_early_snapshot_is_told_to_train_longer():
    names = "recorded/es-duration/source", "recorded/es-duration/target-seed0"
    early, late = (diagnose(names[0], names[1] + end, lexicon="demo/en-es") for end in ("-3M", ""))
    assert ["train-longer" in codes(pair.advice) for pair in (early, late)] == [True, False]


def test_the_control_rises_with_text_and_seeds_and_stops_at_its_edge():
    scores = [
        recorded_control(*point, {}).precision
        for point in ((10**6, 100), (10**6, 2000), (3 * 10**6, 2000), (10**9, 2000))
    ]
    assert scores == sorted(set(scores))
    assert recorded_control(10**9, 2000, {}).tokens < 10**7
    frequent, rare = (recorded_control(10**6, 2000, {band: 100}).precision for band in ("1–500", "4,001–10,000"))
    assert frequent > scores[1] > rare


def test_spanish_costs_its_own_text_and_hungarian_more():
    spanish, hungarian = (
        recorded_control(10**6, 2000, {}, "vecmap", language=name) for name in ("Spanish", "Hungarian")
    )
    costs = [spanish.cost(10**6, Estimate(*[control.precision] * 3)).times for control in (spanish, hungarian)]
    assert costs[0] == pytest.approx(1) and 2 < costs[1] < 6
    assert "costs over" in spanish.describe_cost(10**6, Estimate(0, 0, 0.001))
    assert "even with all" in spanish.describe_cost(10**6, Estimate(0.9, 0.8, 1))


@pytest.mark.parametrize("study", ["es-size", "ja-size"])
def test_the_least_that_more_text_should_give_holds_for_spaces_of_other_algorithms(study):
    rows = isocore.read_study(f"recorded/{study}").table.query("bin == 'all' and method == 'vecmap'")
    held = []
    for _, run in rows.groupby(["seed", "seed_pairs"]):
        curve, words = run.pivot_table("value", "tokens", "measure"), run["count"].max()
        for tokens, point in curve[curve.index * 4 <= curve.index[-1]].iterrows():
            later = np.interp(np.log(4 * tokens), np.log(curve.index.to_numpy(float)), curve["p_at_1_fixed_test"])
            held.append(later >= Forecast(words, point["p_at_1_fixed_test"], point["mrr_fixed_test"]).at(4).low)
    assert np.mean(held) >= 0.75


@pytest.mark.parametrize(
    ("noise", "tokens", "code"), [(9, "20k", "data-explains"), (9, "8M", "not-only-data"), (0, "1B", "beyond-control")]
)
def test_language_or_data(noise, tokens, code):
    source, target, lexicon = rotated_pair(1500, 24, noise=noise)
    assert code in codes(diagnose(source, target, lexicon=lexicon, remedies=True, tokens=tokens).advice)


def test_a_control_is_trained_on_the_users_corpus(tmp_path):
    source = isocore.train(write_corpus(tmp_path / "a.txt", prefix="a"), algorithm="ppmi-svd", dim=20).space
    control = {
        "control_corpus": write_corpus(tmp_path / "b.txt", prefix="b"),
        "control_lexicon": [(f"a{n}", f"b{n}") for n in range(200)],
    }
    pair = diagnose(source, source, lexicon=Lexicon.identical(source, source), remedies=True, tokens="20k", **control)
    control = pair.to_dict()["control"]
    assert (control["language"], control["tokens"]) == ("b.txt", pytest.approx(20_000, rel=0.05))
    assert control["precision"] > 10 / 200  # a guess among its words gets 1 / 200


def test_the_audit_counts_and_names_each_fault():
    source, target, lexicon = rotated_pair(100, 24)
    doubles = [(left.upper(), right.upper()) for left, right in lexicon.pairs[:20]]
    found = audit(Lexicon((*lexicon.pairs[:25], *doubles, ("s1", "nowhere"))), source, target)
    assert (found.usable, found.case_doubles, found.dropped) == (25, 20, {"repeated": 20, "target word not found": 1})
    assert codes(found.findings) == ["dropped-pairs", "too-few-pairs", "case-doubles"]

    turned = diagnose(source, target, lexicon=lexicon.swapped())
    assert (turned.verdict, "columns-swapped" in codes(turned.reasons)) == ("aligns", True)
    accented = diagnose(source, target, lexicon=[(left, right.replace("t", "ť")) for left, right in lexicon.pairs])
    assert accented.verdict == "undecided"
    assert 'only in accents or marks, as "ť0" from "t0"' in " ".join(reason.text for reason in accented.reasons)


def test_the_quechua_bible_is_spelled_unlike_the_quechua_lexicon(data, real_space):
    quechua = isocore.train(data / "documents" / "bible.qu.jsonl.xz", algorithm="ppmi-svd", dim=10).space
    lexicon = isocore.read_lexicon(data / "lexicons" / "en-qu" / "en-qu.all.panlex.trans")
    (spelling,) = (
        found for found in audit(lexicon, real_space("vectors/en"), quechua).findings if "spelling" in found.code
    )
    assert "the lexicon makes far more use of k" in spelling.text


@pytest.mark.parametrize(("words", "seeds"), [(120, range(3)), (300, range(2)), (1000, [0]), (4000, [0])])
def test_noise_is_never_weak(real, words, seeds):
    english, spanish, lexicon, _ = real("es")
    for seed in seeds:
        noise = np.random.default_rng(seed).standard_normal((words, 300 if words == 1000 else 40))
        pair = diagnose(english.head(words), Space.from_array(noise, spanish.words[:words]), lexicon=lexicon, seed=seed)
        assert pair.verdict in ("fails", "undecided")
        assert pair.scores()["shuffled_p_at_1"] == pytest.approx(pair.scores()["p_at_1"], abs=1.5 / words**0.5)


def test_noise_does_not_align_even_if_most_words_share_one_translation():
    random, cluster = np.random.default_rng(0), np.arange(400) % 40
    synonyms = random.standard_normal((40, 60))[cluster] + 0.2 * random.standard_normal((400, 60))
    source, noise = (
        Space.from_array(synonyms),
        Space.from_array(random.standard_normal((400, 60)), map("t{}".format, range(400))),
    )
    pair = diagnose(source, noise, lexicon=[(str(row), f"t{own}") for row, own in enumerate(cluster)], remedies=True)
    assert pair.scores()["p_at_1"] > 0.4
    assert pair.verdict in ("fails", "undecided")
    assert not [remedy for remedy in pair.help.remedies if remedy.helps]


@pytest.mark.parametrize(
    ("target", "verdict"),
    [
        ("es-size/target-seed0", "aligns"),
        ("es-duration/target-seed0-10M", "weak"),
        ("es-duration/target-seed0-3M", "weak"),
        ("es-size/target-seed0-sample500k", "fails"),
        ("es-duration/target-seed0-1M", "degenerate"),
    ],
)
def test_the_novels_of_the_manuals_table(real, target, verdict):
    *_, train, test = real("es")
    assert diagnose("recorded/es-size/source", f"recorded/{target}", train=train, test=test).verdict == verdict


@pytest.mark.parametrize("jitter", [0, 0.01])
def test_rows_that_point_one_way_are_the_spaces_fault_and_not_the_lexicons(jitter):
    source, target, lexicon = rotated_pair(dimension=24)
    random = np.random.default_rng(0)
    rows = random.uniform(1, 3, (400, 1)) * target.vectors[0] + jitter * random.standard_normal((400, 24))
    pair = diagnose(source, Space.from_array(rows, target.words), lexicon=lexicon, remedies=True)
    assert (pair.verdict, pair.reasons[0].code) == ("degenerate", "one-direction")
    assert pair.advice
    assert "lexicon" not in " ".join(finding.text for finding in pair.reasons + pair.advice)


def test_the_size_of_the_corpus_counts_without_remedies_too():
    source, target, lexicon = rotated_pair(noise=0.5)
    pair = diagnose(source, target, lexicon=lexicon, tokens="3M")
    assert (pair.help.more_text.control.tokens, codes(pair.advice)) == (3_000_000, ["above-control"])
    assert isocore.plots.matched_control(pair).data[1].y == (pair.scores()["p_at_1"],)


@pytest.mark.parametrize(("noise", "with_lexicon"), [(0.2, False), (3, True), (30, True)])
def test_two_spaces_of_one_language_hear_nothing_about_two(noise, with_lexicon, tmp_path):
    source, target, _ = rotated_pair(300, 24, noise=noise)
    target = Space.from_array(target.vectors, source.words)
    lexicon = Lexicon.identical(source, target) if with_lexicon else None
    options = {"lexicon": lexicon, "tokens": "1M", "remedies": True, "report": tmp_path / "report.html"}
    assert "no-control" in codes(diagnose(source, target, **options).advice)
    page = re.sub(r"<script.*?</script>", "", (tmp_path / "report.html").read_text("utf-8"), flags=re.DOTALL)
    assert not re.findall("(?i)spanish|languages|copying|copies|lexicon|translation", page)


def test_tamil_vowel_signs_are_no_accents():
    stems = [
        chr(first) + chr(second) for first in (0xB95, 0xB9A, 0xB9F, 0xBA4, 0xBAA) for second in (0xBAE, 0xBAF, 0xBB0)
    ]
    space = Space.from_array(clustered(len(stems)), [stem + "ு" for stem in stems])
    found = audit(Lexicon(tuple((word, word[:-1] + "ை") for word in space.words)), space, space)
    assert "missing-words" in codes(found.findings)
    assert "accents" not in " ".join(finding.text for finding in found.findings)


def test_an_array_with_its_rows_shuffled_does_not_align():
    rows = clustered(300, 24)
    pair = diagnose(Space.from_array(rows), Space.from_array(np.random.default_rng(0).permutation(rows)))
    assert pair.scores()["p_at_1"] < 0.02
    assert (pair.verdict, pair.reasons[0].code, codes(pair.advice)) == ("undecided", "rows-mixed-up", ["check-rows"])
    assert "right word" not in repr(pair)


def test_one_language_on_two_subjects_is_one_language(workspace):
    novels, spanish = (workspace.space(f"demo/{name}") for name in ("novels-a", "es"))
    wikipedia = isocore.train("demo/wikipedia", algorithm="ppmi-svd", dim=10).space
    assert len(set(novels.words[: len(wikipedia)]) & set(wikipedia.words)) < len(wikipedia) / 2
    assert are_one_language(wikipedia, novels)
    assert not are_one_language(wikipedia, spanish)
