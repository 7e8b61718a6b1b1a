import csv
import io
from itertools import chain

import pytest

import isocore
from isocore import Space
from isocore.api.for_pages.searches import recorded_search, watch_search
from isocore.evaluation.shared_topics import topics_under
from tests.support import clustered, rotated_pair


@pytest.fixture(scope="module")
def aligned():
    return isocore.align("demo/en", "demo/es", lexicon="demo/en-es", max_words=5000)


def test_a_right_map_pairs_topics_that_read_alike_and_a_wrong_one_pairs_none(aligned):
    topics = topics_under(aligned)
    sport = next(place for place, words in enumerate(topics.source) if "league" in words)
    assert {"campeón", "campeonato", "liga"} & set(topics.target[topics.matching.partners[sport]])
    assert topics.matching.found >= 10
    wrong = isocore.align(aligned.source, aligned.target, lexicon="demo/en-es", seed_pairs=2)
    assert topics_under(wrong).matching.found == 0


def test_the_figure_has_every_topic_once_with_its_number(aligned):
    data = isocore.plots.figure_data(isocore.plots.shared_topics(aligned))
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert [float(row["value"]) for row in rows] == sorted(topics_under(aligned).matching.strengths, reverse=True)
    assert len({row["detail"].split(";")[1] for row in rows}) == 24


def test_too_few_words_for_topics_are_said():
    space = Space.from_array(clustered(15))
    with pytest.raises(isocore.InputError, match="20 words"):
        topics_under(isocore.align(space, space, train=[(word, word) for word in space.words]))


def test_a_watched_search_has_a_matching_for_every_stage_while_it_runs():
    source, target, lexicon = rotated_pair(300, 16, noise=0.1)
    seen = []
    search = watch_search(source, target, lexicon, seed=0, observe=lambda _, now: seen.append(now.trace))
    stages = search.stages()
    assert stages[:4] == ["Vote 1", "Vote 2", "Vote 3", "Vote 3, 20 rounds"]
    assert len(seen) == len(stages) - 1
    assert {"votes", "partner 0", "strength 15"} < set(seen[0])
    assert stages[-1] == "Polished"
    assert search.at(-1).matching == topics_under(isocore.align(source, target, method="auto")).matching


def test_the_recorded_search_is_of_the_demo_pair_and_fit_for_a_class(aligned):
    search = recorded_search()
    assert search.trust.trusted
    assert search.p_at_1 > aligned.p_at_1 * 0.9
    assert search.at(0).matching.found < search.at(-1).matching.found
    assert not {"porn", "sex", "puta"} & set(chain(*search.topics.source, *search.topics.target))
