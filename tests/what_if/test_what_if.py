import json
import random
import shlex
from pathlib import Path

import numpy as np
import pytest

import isocore
from isocore import InputError, Lexicon
from isocore.cli.main import cli
from isocore.evaluation.bli.fixed_words import FixedWords
from isocore.evaluation.text_samples import TextSamples
from tests.support import write_corpus, write_lexicon, write_vec

PAIRS = [(f"a{n}", f"b{n}") for n in range(300)]
LACKING = [(f"a{n}", f"absent{n}") for n in range(290, 300)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A poor source, a text, and a good text in the source's language."""
    folder = tmp_path_factory.mktemp("what if")
    for name, sentences, prefix, seed in (("poor", 500, "a", 1), ("text", 2500, "b", 2), ("subject", 5000, "a", 3)):
        write_corpus(folder / f"{name}.txt", sentences, prefix, seed, words=300)
    write_vec(folder / "source.vec", isocore.train(folder / "poor.txt", dim=30, min_count=1).space)
    write_lexicon(folder / "train.tsv", PAIRS[:290:2])
    write_lexicon(folder / "test.tsv", [*PAIRS[1:290:2], *LACKING, ("unknown", "b1")])
    write_lexicon(folder / "all.tsv", PAIRS)
    return folder


@pytest.fixture(scope="module")
def measured(folder):
    lists, points = {"train": folder / "train.tsv", "test": folder / "test.tsv"}, []
    result = isocore.whatif(
        folder / "source.vec",
        folder / "text.txt",
        **lists,
        source_text=folder / "subject.txt",
        report=folder / "report.html",
        observe=lambda count, curve: points.append(curve.trace),
    )
    return result, points


def run(command, capsys):
    for step in command.split(" && "):
        capsys.readouterr()
        cli([*shlex.split(step)[1:], "--json"], standalone_mode=False)
    return json.loads(capsys.readouterr().out)


def test_the_json_has_a_curve_a_forecast_and_the_best_option_first(measured):
    about = json.loads(json.dumps(measured[0].to_dict(), allow_nan=False))
    curve, forecast, options = about["curve"], about["forecast"], about["options"]
    assert [point["tokens"] for point in curve] == pytest.approx([6250, 12_500, 25_000], rel=0.1)
    assert [point["tokens"] for point in forecast] == [50_000, 100_000, 200_000]
    assert curve[0]["p_at_1_fixed_test"] < curve[-1]["p_at_1_fixed_test"] < forecast[0]["p_at_1_fixed_test"]
    assert all(point["low"] < point["p_at_1_fixed_test"] < point["high"] for point in curve + forecast)
    scores = [option["p_at_1_fixed_test"] for option in options]
    assert scores == sorted(scores, reverse=True) and about["chance"] < curve[-1]["low"] / 5
    assert {"width", "method", "forms", "same-subject", "draft"} <= {option["code"] for option in options}
    assert [len(trace["tokens"]) for trace in measured[1]][-1] == 3


def test_a_good_text_for_the_source_is_advised(measured):
    assert measured[0].best.setup.same_subject and "subject.txt" in measured[0].advice


def test_a_word_whose_translation_the_text_lacks_is_wrong_and_one_that_the_source_lacks_is_not_asked(measured, folder):
    score, known = measured[0].score, set(isocore.read_space(folder / "source.vec").words)
    covered = len(known & {word for word, _ in PAIRS[1:290:2]})
    assert len(score.ranks) == covered + len(known & {word for word, _ in LACKING}) > covered
    assert score.precision.value == pytest.approx(score.p_at_1 * score.coverage)


def test_each_options_command_gives_its_score(measured, capsys):
    for option in measured[0].options:
        assert run(option.command, capsys)["p_at_1"] == pytest.approx(option.score.p_at_1), option.command


def test_the_report_has_every_sentence(measured, folder):
    page = (folder / "report.html").read_text("utf-8")
    assert all(option.text in page for option in measured[0].options) and measured[0].ahead.with_more(2) in page


def test_a_split_list_is_kept_with_the_spaces_and_the_command_repeats_that(folder, workspace, capsys):
    given = folder / "source.vec", folder / "text.txt"
    result = isocore.whatif(*given, lexicon=folder / "all.tsv", name="mine", keep="width", to="30k,1M", goal=0.99)
    option = next(option for option in result.options if option.code == "width")
    assert result.kept == ("mine/final", "mine-seeds", "mine-test") and result.sizes == (30_000, 10**6)
    assert workspace.space("mine/final").dimension <= option.setup.dim
    assert run(option.command, capsys)["p_at_1"] == pytest.approx(option.score.p_at_1)
    with pytest.raises(InputError, match="already in the workspace"):
        isocore.whatif(*given, lexicon=folder / "all.tsv", name="mine")


def test_shuffled_words_get_no_advice_and_no_gain(folder, tmp_path):
    words = (folder / "text.txt").read_text().split()
    random.Random(0).shuffle(words)
    (tmp_path / "mixed.txt").write_text("\n".join(" ".join(words[n : n + 10]) for n in range(0, len(words), 10)))
    result = isocore.whatif(folder / "source.vec", tmp_path / "mixed.txt", lexicon=PAIRS)
    about = result.to_dict()
    assert not about["options"] and not about["cost"] and "nothing to learn" in result.advice
    assert {point["p_at_1_fixed_test"] for point in about["forecast"]} == {about["curve"][-1]["p_at_1_fixed_test"]}


def test_the_test_plays_no_part_in_a_choice(measured, folder):
    wrong = [(word, other) for (word, _), (_, other) in zip(PAIRS[1:290:2], PAIRS[289:0:-2], strict=True)]
    given = {"train": folder / "train.tsv", "test": wrong, "source_text": folder / "subject.txt"}
    result = isocore.whatif(folder / "source.vec", folder / "text.txt", **given)
    chosen = [{option.setup for option in one.options if not option.setup.draft} for one in (result, measured[0])]
    assert chosen[0] == chosen[1] and result.best is None


def test_one_file_of_pairs_is_enough_and_a_slow_option_runs_on_request(folder, tmp_path, capsys):
    lines = (folder / "text.txt").read_text().splitlines()[:1200]
    (tmp_path / "pairs.txt").write_text("".join(f"{line.replace('b', 'a')} ||| {line}\n" for line in lines))
    result = isocore.whatif(folder / "source.vec", documents=tmp_path / "pairs.txt", also="fasttext", name="mine")
    options = {option.code: option for option in result.options}
    assert "should be 70% right" in result.draft
    assert "draft" not in options and options["fasttext"].score.precision.low > options["fasttext"].chance
    assert [offer.code for offer in result.offers] == ["longer"]
    again = run(result.best.command.split(" && ")[-1].replace(f"pairs.target-{result.best.code}", "mine"), capsys)
    assert again["p_at_1"] == pytest.approx(result.best.score.p_at_1)


def test_samples_are_nested(folder, tmp_path):
    samples = TextSamples.read(folder / "text.txt", tmp_path, "utf-8", "words", seed=0)
    small, large = ({tuple(sentence) for sentence in samples.sample(share).sentences()} for share in samples.shares(2))
    assert small < large and samples.has_word_order()
    assert np.array_equal(samples.mixed().counts, samples.corpus.counts)


def test_a_split_does_not_depend_on_the_text_and_no_seed_has_a_test_words_translation(folder):
    source = isocore.read_space(folder / "source.vec")
    lexicon = Lexicon((*PAIRS, *((f"a{n}", f"b{n + 1}") for n in range(0, 299, 4))))
    first, second = (FixedWords.split(source, target, lexicon, 0) for target in (source, source.head(3)))
    assert first.test == second.test and 0.25 < len(first.test) / len(lexicon) < 0.42
    asked = {pair for pair in first.test.pairs if source.find(pair[0]) is not None}
    assert not any({pair[side] for pair in asked} & {pair[side] for pair in first.seeds.pairs} for side in (0, 1))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"lexicon": None}, "Give a text with a word list"),
        ({"lexicon": PAIRS[:40]}, "A score needs 30"),
        ({"lexicon": [(word, f"x{other}") for word, other in PAIRS]}, "no pair has its words|not for the languages"),
        ({"text": "poor.txt"}, "A learning curve needs 10,000"),
        ({"source_text": "text.txt"}, "must be in the source's language"),
        ({"to": "20k"}, "has 25,000 tokens, so `to` must be above"),
        ({"goal": 20}, "between 0 and 1"),
        ({"also": "glove"}, "no slow option"),
        ({"keep": "width"}, "needs `name`"),
        ({"report": "all.tsv"}, "must end in .html"),
    ],
)
def test_refusals(folder, monkeypatch, changes, message):
    monkeypatch.chdir(folder)
    with pytest.raises(InputError, match=message):
        isocore.whatif(Path("source.vec"), **{"text": "text.txt", "lexicon": PAIRS} | changes)
