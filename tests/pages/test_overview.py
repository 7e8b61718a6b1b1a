"""Without a lexicon, every page shows the verdict's map and its one score."""

from isocore import Lexicon
from isocore.api.for_pages.baselines import THIS_PAIR
from tests.diagnosis.test_verdicts import respelled
from tests.pages.support import metric, run_held_jobs
from tests.support import rotated_pair


def test_two_languages_without_a_lexicon_have_one_map_and_one_score(open_page, workspace, held_jobs, monkeypatch):
    source, target, _ = rotated_pair(300, 24, noise=0.5)
    workspace.add_space(respelled(source, "abdegiklmnoprstu"), "latin")
    workspace.add_space(respelled(target, "абдегиклмнопрсту"), "cyrillic")
    drawn, pair = [], {"source": "latin", "target": "cyrillic"}
    monkeypatch.setattr("isocore.plots.baselines.show", lambda value: drawn.append(value) or "")
    overview = open_page("overview", **pair, details="Measures and baselines")
    run_held_jobs(overview, workspace), run_held_jobs(overview, workspace)
    assert overview.caption[0].value.endswith("No lexicon")
    assert THIS_PAIR in overview.get("plotly_chart")[-1].proto.spec
    translate = open_page("translate", **pair)
    assert metric(overview, "P@1") == f"{drawn[0]:.3f}" == metric(translate, "P@1")
    assert "Mistakes" not in [title.value for title in translate.subheader]
    assert open_page("neighbourhoods", **pair).get("plotly_chart")


def test_one_pair_is_counted_in_the_singular(open_page, workspace, pair):
    workspace.add_lexicon(Lexicon({"s1": "t1"}), "one")
    assert open_page("spectra", **pair, lexicon="one").caption[0].value.endswith(" 1 pair")
