import os
import shutil

import numpy as np
import pytest

import isocore
from isocore import InputError, Workspace
from isocore.api.series import Series
from isocore.api.study import open_study
from isocore.drafting.stored import StoredDictionary
from isocore.io.assets import ASSETS
from isocore.studies.tables.algorithms import AlgorithmTable
from isocore.studies.tables.topics import TopicTable
from isocore.training.models import vectors_of
from isocore.workspace import cache, packing
from isocore.workspace.cache import Call
from tests.support import FIXTURES, awkward_space, rotated_pair


def test_what_was_added_is_there_after_a_restart(workspace):
    space, lexicon = awkward_space("CON: ..\\名前"), isocore.Lexicon((("a\tb", "c\nd"),), "mine")
    names = workspace.add_space(space), workspace.add_lexicon(lexicon)
    again = Workspace(workspace.root)
    assert again.space(names[0]).fingerprint == space.fingerprint
    assert isinstance(again.space(names[0]).vectors.base, np.memmap)
    assert again.lexicon(names[1]).pairs == lexicon.pairs


def test_a_name_is_never_overwritten_and_is_free_after_deleting(workspace):
    source, target, _ = rotated_pair()
    workspace.add_space(source, "x")
    with pytest.raises(InputError, match="already in the workspace"):
        workspace.add_space(target, "x")
    assert workspace.space("x").words == source.words
    workspace.space_items()["x"].remove()
    assert workspace.space(workspace.add_space(target, "x")).words == target.words
    with pytest.raises(InputError, match="cannot have"):
        workspace.add_space(source, "demo/en")


def test_a_failed_write_leaves_no_entry(workspace):
    def fill(folder):
        (folder / "half").touch()
        raise OSError

    with pytest.raises(OSError):
        workspace.folder("spaces").add("x", {}, fill)
    assert [path.name for path in workspace.folder("spaces").path.iterdir() if path.name != ".lock"] == []


def test_a_later_format_and_a_damaged_entry_are_named(workspace):
    source, target, _ = rotated_pair()
    workspace.add_space(source), workspace.add_space(target)
    description = workspace.space_items()["left"].folder / "entry.json"
    description.write_text(description.read_text("utf-8").replace('"format": 1', '"format": 9'), "utf-8")
    (workspace.space_items()["right"].folder / "vectors.npy").write_bytes(b"")
    with pytest.raises(InputError, match=r"format 9.*Upgrade"):
        workspace.space("left")
    with pytest.raises(InputError, match="damaged"):
        workspace.space("right")


def test_a_workspace_in_format_1_opens_whole(tmp_path):
    old = Workspace(shutil.copytree(FIXTURES / "workspace-1", tmp_path / "old"))
    assert (old.space("left").words[:2], old.lexicon("pairs").pairs[0]) == (("s0", "s1"), ("s0", "t0"))
    assert isocore.align("left", "right", lexicon="pairs", workspace=old).p_at_1 == 1
    assert [old.space(name).dimension for name in ("run/10k", "run/final", "study/target-seed0")] == [4, 4, 4]
    assert open_study(old.study_items()["study"]).has("mrr")
    assert AlgorithmTable.of(open_study(old.study_items()["games"])).pairs == [("SVD", "SVD")]
    assert len(TopicTable.all_in(open_study(old.study_items()["topics"]).table)[0].estimates("gap")) == 4
    searched = isocore.read_alignment(old.root / "searched-map.npz")
    assert [sign.name for sign in searched.trust.evidence] == ["agreement", "lead"]
    saved = isocore.read_alignment(old.root / "map.npz")
    np.testing.assert_allclose(
        saved.map_source(old.space("left").vectors), saved.map_target(old.space("right").vectors), atol=1e-4
    )


def test_what_the_second_release_added_to_format_1_opens_whole(tmp_path):
    old = Workspace(shutil.copytree(FIXTURES / "workspace-1-release-0.2", tmp_path / "old", copy_function=shutil.copy))
    stored = StoredDictionary(old, old.dictionary_items()["draft"])
    assert stored.answers(fitted=True).verdicts == {("s150", "t150"): "accepted", ("s151", "t151"): "rejected"}
    assert stored.answers().verdicts == stored.answers(fitted=True).verdicts | {("s152", "t152"): "accepted"}
    assert (stored.space_name("target"), [text.name for text in stored.parallel]) == ("right", ["s.txt", "t.txt"])
    assert isocore.dictionary(**stored.arguments()).to_dict()["p_at_1"] > 0.9
    layers = Series.of(old, old.folder("runs").items()["layers"])
    assert (layers.axis, old.space("layers/1").dimension) == ("layer", 6)
    old.restore("pairs")
    drafted = set(isocore.read_lexicon(old.root / "draft.csv").pairs)
    assert (len(drafted), len(drafted & set(old.lexicon("pairs").pairs))) == (126, 125)


def test_what_the_third_release_added_to_format_1_opens_whole(tmp_path):
    old = Workspace(shutil.copytree(FIXTURES / "workspace-1-release-0.3", tmp_path / "old", copy_function=shutil.copy))
    assert {"book/en", "book/xx", "latin"} <= set(old.corpus_names())
    assert old.corpus("latin").path.read_text("utf-8").startswith("el niño está aquí")
    parts, space = old.folder("runs").items()["renamed"].folder / "subwords.npz", old.space("renamed/final")
    np.testing.assert_allclose(vectors_of(parts, space.words), space.vectors, atol=1e-3)
    assert StoredDictionary(old, old.dictionary_items()["of a later run"]).space_name("target") == "renamed/final"

    stored = StoredDictionary(old, old.dictionary_items()["of texts"])
    assert (stored.seeds.pairs, stored.own_cells.columns) == ((("s1", "t1"), ("s2", "t2")), ("note",))
    assert stored.answers().verdicts == {("s3", "t4"): "rejected"}
    assert [len(side.read_text("utf-8").splitlines()) for side in stored.parallel] == [259, 259]
    assert isocore.dictionary(**stored.arguments()).translate("s5")[0][0] == "t5"
    assert {("s2", "t2"), ("s5", "t5")} <= set(isocore.read_lexicon(old.root / "draft.csv").pairs)


def test_the_cache_is_keyed_by_content_settings_and_code(workspace, monkeypatch):
    source, target, lexicon = rotated_pair()
    workspace.add_space(source), workspace.add_space(target)

    def call(**changes):
        return Call.to(workspace, isocore.align, {"source": source, "target": target, "lexicon": lexicon} | changes)

    assert call().cached() is None
    assert call().result().to_dict() == call().cached().to_dict()
    assert call().cached().translate("s5", 1)[0][0] == "t5"
    for changes in ({"retrieval": "csls"}, {"source": source.head(300)}, {"lexicon": lexicon.pairs[1:]}):
        assert call(**changes).cached() is None
    call().path.write_bytes(b"PK\x03\x04 damaged")
    assert call().result().p_at_1 == 1
    monkeypatch.setattr(packing, "code_digest", lambda: "next")
    assert call().cached() is None


def test_the_cache_drops_its_oldest_results(workspace, monkeypatch):
    monkeypatch.setattr(cache, "MAX_CACHE_BYTES", 0)
    calls = [Call.to(workspace, isocore.inspect, {"seed": seed}) for seed in range(2)]
    calls[0].keep([0])
    os.utime(calls[0].path, (0, 0))
    calls[1].keep([1])
    assert [call.cached() for call in calls] == [None, [1]]


@pytest.mark.parametrize("reference", ["os:system", "isocore.jobs.job:Path"])
def test_a_packed_file_can_name_only_isocores_own_code(reference):
    with pytest.raises(InputError, match="not part of isocore"):
        packing.locate(reference)


def test_the_assets_keep_to_their_budget():
    def size(*folders):
        return sum(file.stat().st_size for folder in folders for file in (ASSETS / folder).rglob("*") if file.is_file())

    assert size("spaces/en", "spaces/es", "spaces/ja", "lexicons") <= 18_000_000
    assert size(".") <= 44_000_000  # which keeps the wheel under 45 MB
