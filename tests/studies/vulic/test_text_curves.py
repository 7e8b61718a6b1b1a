import pytest

import isocore
from isocore import plots
from isocore.api.texts.what_if import recorded_example
from isocore.studies.tables.text_curves import by_word_forms, cost_in_text, curves_in
from isocore.studies.vulic.text_curves import COMPARED_SEEDS, NewTestament
from isocore.word_alignment.bitext import Bitext, TextSide
from tests.support import write_corpus, write_lexicon


def test_a_study_has_each_languages_curve(tmp_path):
    isocore.train(write_corpus(tmp_path / "a.txt", prefix="a"), dim=20, name="a")
    for name in "bc":
        write_corpus(tmp_path / f"{name}.txt", 2200, name, seed=ord(name))
        write_lexicon(tmp_path / f"{name}.tsv", [(f"a{n}", f"{name}{n}") for n in range(200)])
    targets = [{"name": name, "corpus": f"{name}.txt", "lexicon": f"{name}.tsv"} for name in "bc"]
    spec = {"study": "text-curves", "source": {"space": "a/final"}, "targets": targets}
    result = isocore.study(spec, name="curves", data=tmp_path, workers=1)
    curves = curves_in(result.table)
    assert [curve["tokens"].iloc[-1] for curve in curves.values()] == [22_000] * 2
    assert all(curve["value"].iloc[0] < curve["value"].iloc[-1] for curve in curves.values())
    assert cost_in_text(curves["b"].assign(tokens=3 * curves["b"]["tokens"]), curves["b"]) == pytest.approx(3)
    assert len(plots.language_curves(result).data) == 2


def test_the_new_testament_is_found_in_a_whole_bible():
    def bible(verses):
        passages = ["In the beginning"] * 50 + ["Jesus Christ", *["and so"] * verses, "the Lord Jesus", "An appendix"]
        return Bitext(*[TextSide.of("text", passages, str.split)] * 2)

    testament = NewTestament.within(bible(7900)).verses
    assert len(testament.target.passages) == 7902 and "beginning" not in testament.target.words
    assert NewTestament.within(bible(1000)) is None


def test_the_recorded_testaments_have_equally_many_seeds_and_the_demos_stands_by_its_twin():
    rows, own = (
        by_word_forms(isocore.read_study("recorded/testaments").table).set_index("language"),
        recorded_example().testament,
    )
    assert len(rows) == 19 and set(rows["seed_pairs"]) == {COMPARED_SEEDS} == {own.seed_pairs}
    assert rows.loc["Spanish", "low"] <= own.p_at_1_same_text <= rows.loc["Spanish", "high"]
    assert own.word_forms == pytest.approx(rows.loc["Spanish", "word_forms"], rel=0.02)
