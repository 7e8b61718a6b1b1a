import json
import re

import numpy as np
import pytest
from joblib.externals import loky
from scipy.spatial import KDTree

import isocore
from isocore.api.for_pages.word_maps import recorded_map
from isocore.atlas import layout
from isocore.atlas.word_map import sketch
from isocore.plots.word_maps import MapFigure
from tests.support import AWKWARD_WORDS, awkward_space, clustered, rotated_pair


def test_on_the_demo_s_map_translations_lie_together_and_the_languages_mix():
    word_map = recorded_map()
    ranking, sources = word_map.regions.agreement.ranking, len(word_map.points)
    right = ranking.take((ranking.rank == 1) & np.isin(ranking.source, word_map.held_out_pairs.source))

    def found_nearby(hosts):
        points = np.vstack([word_map.points, layout.beside(word_map.points, hosts)])
        nearby = KDTree(points).query(points[right.source], 21)[1]
        assert 0.3 < np.mean(nearby >= sources) < 0.7
        return (nearby == sources + right.target[:, None]).any(axis=1).mean()

    assert found_nearby(word_map.hosts) > 0.8
    assert found_nearby(word_map.hosts_before) < 0.05


def test_every_demo_space_has_its_layout(workspace):
    spaces = [workspace.space(name) for name in workspace.space_names() if name.startswith("demo/")]
    assert [len(np.load(layout.recorded_layout_file(space))) for space in spaces] == list(map(len, spaces))


def fetch_and_add(array, index, value):
    array[index] += value
    return array[index] - value


def share_of_neighbours_in_the_same_topic():
    from umap import umap_

    umap_._atomic_fetch_add_at = fetch_and_add  # which exists only compiled
    space = isocore.Space.from_array(
        np.eye(3).repeat(17, axis=0) + 0.3 * np.random.default_rng(0).standard_normal((51, 3))
    )
    topics = np.arange(3).repeat(17)
    points = layout.by_umap(space, topics)
    assert np.ptp(points) > 5  # wider than the islands
    return np.mean(topics[KDTree(points).query(points, 5)[1]] == topics[:, None])


def test_umap_keeps_a_topic_together():
    # Compiling UMAP takes minutes, and interpreting it on so few words takes seconds.
    with loky.ProcessPoolExecutor(1, env={"NUMBA_DISABLE_JIT": "1"}) as interpreted:
        assert interpreted.submit(share_of_neighbours_in_the_same_topic).result() > 0.9


def test_islands_do_not_overlap_and_guests_of_one_host_stand_apart():
    topics = np.repeat(np.arange(8), 50)
    points = layout.islands(clustered(400, 12).astype(np.float32), topics)
    centres = np.array([points[topics == topic].mean(axis=0) for topic in range(8)])
    assert np.mean(KDTree(centres).query(points)[1] == topics) > 0.97
    assert len(np.unique(layout.beside(points, np.zeros(30, int)), axis=0)) == 30


@pytest.mark.parametrize("method", ["procrustes", "vecmap"])
def test_a_target_of_another_width_stands_beside_its_translations(method):
    source, target, lexicon = rotated_pair(target_dimension=20)
    result = isocore.align(source, target, lexicon=lexicon, method=method, retrieval="csls")
    assert np.mean(sketch(result, isocore.regions(result)).hosts == np.arange(400)) > 0.95


def test_words_stay_text_in_the_page_and_the_notebook(monkeypatch, tmp_path):
    monkeypatch.setattr(layout, "_LEAST_FOR_UMAP", 1_000)
    space = awkward_space("</script><script>alert(1)</script>")
    result = isocore.align(space, space, lexicon=isocore.Lexicon.identical(space, space), word_map=tmp_path / "m.html")
    page = (tmp_path / "m.html").read_text("utf-8")
    assert page == isocore.plots.word_map(result).to_html()
    assert page.count("<script") == page.count("</script>") == 2
    assert json.loads(re.search('id="data">(.*?)</script>', page)[1])["words"][0][: len(AWKWARD_WORDS)] == AWKWARD_WORDS
    assert "<script" not in isocore.plots.word_map(result)._repr_html_()


def test_a_motion_hides_the_words_that_a_frame_lacks_and_places_none_by_heart():
    source, target, lexicon = rotated_pair(words=60, dimension=100, noise=0.1)
    noise = isocore.Space.from_array(np.random.default_rng(0).standard_normal((40, 100)), target.words[:40])
    unrelated = isocore.motion({"early": (source, noise), "late": (source, target)}, lexicon=lexicon)
    assert (unrelated.hosts[0][40:] == -1).all()
    assert unrelated.at_home().y[0] < 0.1
    assert unrelated.to_frame()["RSIM"][1] == isocore.measure(source, target, lexicon=lexicon, only="rsim").rsim
    assert [frame["label"] for frame in json.loads(MapFigure.of(unrelated).data)["frames"]] == ["early", "late"]
