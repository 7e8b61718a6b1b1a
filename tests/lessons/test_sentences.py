"""What each step says, against the data that it shows."""

import numpy as np
import pytest

from isocore.api.for_pages.searches import recorded_search
from isocore.lessons import LESSONS
from isocore.lessons.step import recorded
from isocore.studies.tables.algorithms import AlgorithmTable
from isocore.studies.tables.topics import TopicTable
from isocore.studies.vulic.published import COMPARABLE_WIKIPEDIAS

STEPS = {step.title: step for lesson in LESSONS.values() for step in lesson.steps}


def step(title, *phrases):
    """Return a step's views by choice. A sentence that is reworded must be tested anew."""
    found = STEPS[title]
    assert all(phrase in f"{found.claim} {found.task}" for phrase in phrases)
    return {choice: found.show(choice) for choice in found.choices}


def ours(shown):
    return [value for value, _ in shown.ours.values()]


def lines(shown):
    return [trace for trace in shown.figure.data if trace.hoverinfo != "skip"]


def test_small_and_large_spanish():
    views = step("Small and large Spanish", "it aligns badly too", "Take seed pairs away")
    small, large = zip(*map(ours, views.values()), strict=True)
    assert max(small) < 0.1 < 0.3 < large[0]
    assert all(np.diff(small) < 0)
    assert all(np.diff(large) < 0)


def test_shapes_grow_alike(workspace):
    run, *clouds = step("Shapes grow alike", "it emerges as training goes on", "When do the colours gather").values()
    rsim, at_home = run.figure.lines[0].y, run.figure.at_home().y
    assert at_home[0] < 0.01 < 0.4 < at_home[-1]
    assert [ours(cloud)[0] for cloud in clouds] == pytest.approx([rsim[0], rsim[3], rsim[-1]])
    assert abs(rsim[0]) < 0.05
    assert all(np.diff(rsim) > 0)
    assert round(workspace.space_items()["recorded/es-duration/target-seed0"].details["tokens"], -6) == 43e6


def test_more_text():
    views = step("More text", "improves with the corpus", "no larger than these samples", "drawn dotted")
    for shown in views.values():
        for line in lines(shown):
            assert np.corrcoef(np.log(line.x), line.y)[0, 1] > 0.9
            assert (line.line.dash == "dot") == ("self-learning" in line.name.lower())
    assert max(max(line.y) for line in lines(views["Rare"])) < 0.15
    assert sum(size < max(lines(views["Rare"])[0].x) for size in COMPARABLE_WIKIPEDIAS) >= 3


def test_english_against_english():
    for shown in step("English against English", "cannot even find its own words", "comes close to 1").values():
        mrr, rsim = (np.array(line.y) for line in lines(shown))
        assert mrr[0] < 0.02
        assert rsim[-1] > rsim[mrr >= 0.99][0] + 0.05


def test_preprocessing():
    raw, prepared = step("Preprocessing", "removes that part", "late in training, centring can lower RSIM").values()
    assert ours(raw)[0] > 3 * ours(prepared)[0]
    rows = recorded("es-preprocessing").select("normalize").query("measure == 'rsim_shared'")
    last = rows[rows["point"] == rows["point"].max()].groupby("normalize")["value"].mean()
    assert last["unit-center-unit"] < last["unit"]


def test_topics_and_endings():
    for shown in step("Topics and endings", "paper most of the gap closes", "Which whiskers cross 0").values():
        before, after = (value for value, _ in shown.paper.values())
        assert after < before / 2
    gaps = [gap for table in TopicTable.all_in(recorded("topics").table) for gap in table.estimates("gap").values()]
    assert {gap.low < 0 < gap.high for gap in gaps} == {True, False}


def test_translate_anyway():
    draft, by_map = ours(step("Translate anyway", "a map translates next to nothing")["Evidence"])
    assert by_map < 0.02 < 0.2 < draft


def test_no_dictionary():
    views = step("No dictionary", "A map can be found", "find the moment at which the map wins")
    assert all(max(ours(shown)) > 0.4 for shown in views.values())
    assert {ours(shown)[0] > 0.5 for shown in views.values()} == {True, False}
    for shown in views.values():
        assert shown.figure.at_home().y[-1] == pytest.approx(ours(shown)[0], abs=0.1)
    loss, found = views["fastText"].figure.lines[0], views["fastText"].figure.at_home()
    before, after = np.interp(np.argmax(np.array(found.y) > 0.5) + np.array([-1, 1]), loss.x, loss.y)
    assert after > before + 0.03
    assert set(recorded("algorithms").table["tokens"] // 10**5) == {58}
    assert "we have 5.8M" in LESSONS["Is it the search?"].caveat


def test_another_algorithm():
    views = step("Another algorithm", "Three of our games are lost too", "the one that is half won")
    shown, studied = zip(*sorted(map(ours, views.values())), strict=True)
    assert max(*shown[:3], *studied) < 0.01 < 0.3 < shown[3] < 0.7


def test_the_map_exists_with_the_score_that_the_matrix_has():
    runs = AlgorithmTable.of(recorded("algorithms")).runs().query("method == 'procrustes'")
    matrix = runs[runs["target_variant"] == "fastText"].set_index("source_variant")["p_at_1"]
    for algorithm, shown in step("The map exists", "joins most frequent words", "some rarer ones").items():
        assert shown.ours["P@1, rarer words"][0] == matrix[algorithm] > 0.1
        assert shown.ours["P@1, frequent words"][0] > 0.5


def test_fingerprints():
    products = sorted(ours(shown)[0] for shown in step("Fingerprints", "in its own way").values())
    assert min(np.divide(products[1:], products[:-1])) > 1.15


def test_past_the_paper():
    apart, same = map(ours, step("Past the paper", "match only the topics", "Does that help the GAN?").values())
    for game, search, supervised in (apart, same):
        assert search > supervised > 5 * game
    assert same[0] > apart[0]


@pytest.mark.parametrize(
    ("topic", "english", "spanish"),
    [("names", "scott", "garcía"), ("places", "town", "norte"), ("sport", "league", "campeón")],
)
def test_across_languages(topic, english, spanish):
    views = step("Across languages", "When do names, places and sport find", "only a few right", "finds more")
    found = [int(ours(shown)[0].split()[0]) for shown in views.values()]
    assert max(found[:2]) <= 3 < found[2] < found[3]
    end = recorded_search().at(-1)
    left, right = (trace.text[: end.matching.found] for trace in views["the end"].figure.data[:2])
    assert any(english in one and spanish in other for one, other in zip(left, right, strict=True)), topic


def test_the_data_or_the_language():
    views = step("The data or the language?", "needs more text for the same score", "rises much as the others do")
    german, hungarian = (float(cost.removesuffix("×")) for cost in ours(views["Novels"]))
    assert 1 < german < hungarian
    spanish, *others = lines(views["On one curve"])
    for line in others:
        assert np.abs(np.interp(np.log(line.x), np.log(spanish.x), spanish.y) - line.y).max() < 0.02
    fewest_forms, most_forms = ours(views["New Testaments"])
    assert fewest_forms > 2 * most_forms
