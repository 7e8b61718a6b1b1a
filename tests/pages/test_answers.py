"""The sentence that each page opens with agrees with the library's numbers."""

import re

import pytest

import isocore
from isocore.core.display.titles import space_title
from isocore.core.series import AXES


def answer(app):
    bold = next(shown.value for shown in app.markdown if re.fullmatch(r"\*\*.*\*\*", shown.value))
    return bold.strip("*").replace("\\", "")


def test_translate_counts_the_right_words(open_page, pair):
    result = isocore.align("left", "right", lexicon="pairs")
    right = sum(result.ranking.best().rank == 1)
    said = answer(open_page("translate", **pair))
    assert f"first for {right} of {result.queries} test words: a P@1 of {result.p_at_1:.3f}" in said


@pytest.mark.parametrize(("page", "score"), [("spectra", "evs"), ("persistence", "gh")])
def test_a_shape_s_distance_is_the_measured_one_and_0_against_itself(open_page, pair, held_jobs, page, score):
    measured = isocore.measure("left", "right", only=score).scores[score]
    said = re.match(rf"{score.upper()} is ([\d.]+), where", answer(open_page(page, **pair)))
    assert float(said[1]) == pytest.approx(measured, rel=0.01)
    assert answer(open_page(page, source="left", target="left")).startswith(f"{score.upper()} is 0:")


def test_a_curve_s_ends_are_the_table_s(open_page):
    table = isocore.read_study("recorded/es-duration").select("method")
    rows = table[(table["measure"] == "mrr_fixed_test") & (table["point"] == table["point"].max())]
    best = rows.groupby(["method", "seed_pairs"])["value"].mean().max()
    assert f"after 100k tokens to {best:.3f} after 43.5M tokens" in answer(open_page("learning_curves"))


def test_the_gan_s_study_opens_on_the_paper_s_finding(open_page):
    alike, different = map(float, re.findall(r"([\d.]+) by Adversarial", answer(open_page("adversarial"))))
    assert alike > 0.5 > 0.01 > different


def test_a_link_may_name_a_recorded_space_or_give_its_title(open_page):
    names = ["recorded/algorithms/GloVe-a", "recorded/algorithms/CBOW-b"]
    app = open_page("compare", spaces=[names[0], "CBOW, half b"], source=names[0], target="CBOW, half b")
    assert app.multiselect(key="spaces").value == [app.session_state[role] for role in ("source", "target")] == names
    scores = isocore.compare(names).matrix()
    low, high = sorted([scores[0, 1], scores[1, 0]])
    assert re.fullmatch(rf"P@1 is between {low:.3f} for “.*”, and {high:.3f} for “.*”\.", answer(app))


def test_every_recorded_space_has_a_title_of_its_own(workspace):
    titles = [space_title(name) for name in workspace.space_names() if name.startswith("recorded/")]
    assert len(set(titles)) == len(titles) > 20
    assert not [title for title in titles if "/" in title]


def test_positions_that_would_read_alike_get_all_their_digits():
    assert AXES["tokens"].apart([1000, 2000]) == {1000: "After 1k tokens", 2000: "After 2k tokens"}
    assert AXES["tokens"].apart([1_000_000, 1_000_001])[1_000_001] == "After 1,000,001 tokens"
