"""Two commands at once, kills, and flipped bits."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pytest

import isocore
from isocore import InputError, Workspace
from isocore.api.library import describe_library
from isocore.io.atomic import aside, check_folder, write_json
from isocore.workspace.cache import Steps
from tests.support import rotated_pair

SOURCE, TARGET, LEXICON = rotated_pair()


def age(folder, days=30):
    for path in [folder, *folder.rglob("*")]:
        os.utime(path, (time.time() - days * 86_400,) * 2)


def killed_in(block):
    program = f"import os, pathlib\nfrom isocore.io.atomic import aside\n{block}\n    os._exit(9)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 9


CHANGES = {"delete": lambda home: home.delete("mine"), "rename": lambda home: home.rename("mine", "new")}


@pytest.mark.parametrize("second", CHANGES)
@pytest.mark.parametrize("first", CHANGES)
def test_of_two_changes_to_one_entry_the_second_is_refused(workspace, monkeypatch, first, second):
    workspace.add_space(SOURCE, "mine")
    find = Workspace.find

    def overtaken(*arguments, **options):
        found = find(*arguments, **options)
        monkeypatch.setattr(Workspace, "find", find)
        CHANGES[first](workspace)
        return found

    monkeypatch.setattr(Workspace, "find", overtaken)
    with pytest.raises(InputError, match='no entry of yours "mine"'):
        CHANGES[second](workspace)
    listed = [(entry["name"], entry["state"]) for entry in describe_library(workspace)]
    assert listed == [("mine", "deleted") if first == "delete" else ("new", "whole")]


def test_a_live_entry_that_such_a_race_marked_as_deleted_is_never_purged(workspace):
    workspace.add_space(SOURCE, "mine")
    folder = workspace.space_items()["mine"].folder
    (folder / "deleted.json").write_bytes((folder / "entry.json").read_bytes())
    age(folder)
    workspace.add_space(TARGET, "other")
    assert workspace.space("mine").words == SOURCE.words


@pytest.mark.parametrize("step", ["touch", "replace"])
def test_a_kill_after_any_step_of_a_deletion_loses_nothing(workspace, monkeypatch, step):
    workspace.add_space(SOURCE, "mine")
    age(workspace.root)
    done = getattr(Path, step)

    def last(*arguments):
        done(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, step, last)
        workspace.delete("mine")
    workspace.add_space(TARGET, "other")
    assert "mine" in workspace.space_names() or workspace.restore("mine") == "mine"


def test_each_deleted_entry_of_one_name_is_listed_and_restored(workspace):
    for words in (100, 200, 300):
        workspace.add_space(SOURCE.head(words), "mine")
        workspace.delete("mine")
        time.sleep(0.02)  # past the tick of the file system's clock
    first, second, last = describe_library(workspace)
    assert [entry["holds"] for entry in (first, second, last)] == ["100 words", "200 words", "300 words"]
    assert last["name"] == "mine"
    restored = [workspace.restore(entry["name"]) for entry in (first, last, second)]
    assert {name: len(workspace.space(name)) for name in restored} == {"mine": 100, "mine 2": 300, "mine 3": 200}


def test_no_flipped_bit_in_a_cached_result_stops_or_changes_it(workspace):
    right = np.arange(3000, dtype=np.float32)

    def result():
        return Steps(workspace).kept(lambda: right, "step")

    result()
    (path,) = (workspace.root / "cache").glob("*.npz")
    whole = path.read_bytes()
    header = whole.rindex(b"NUMPY")
    for place in [*range(40), *range(header, header + 75), *range(len(whole) - 80, len(whole))]:
        for bit in (1, 32):
            path.write_bytes(whole[:place] + bytes([whole[place] ^ bit]) + whole[place + 1 :])
            np.testing.assert_array_equal(result(), right)


def test_a_map_with_a_flipped_bit_is_called_damaged(tmp_path):
    isocore.align(SOURCE, TARGET, lexicon=LEXICON, out=tmp_path / "out")
    content = bytearray((path := tmp_path / "out" / "map.npz").read_bytes())
    content[content.index(b"PK\x01\x02") + 8] ^= 1  # it now claims to be encrypted
    path.write_bytes(content)
    with pytest.raises(InputError, match="damaged"):
        isocore.read_alignment(path)


def test_what_a_kill_left_goes_at_the_next_write_but_not_work_in_progress(tmp_path):
    (folder := tmp_path / "out").mkdir()
    killed = f"with aside(pathlib.Path({str(folder / 'big.vec')!r})) as draft:\n    draft.write_text('half')"
    killed_in(killed)
    check_folder(folder, overwrite=False)
    with aside(folder / "slow.vec") as draft:
        draft.write_text("busy")
        killed_in(killed)
        write_json(folder / "run.json", {})
    assert sorted(path.name for path in folder.iterdir()) == ["run.json", "slow.vec"]


def test_a_change_to_the_library_clears_what_kills_left_in_it(workspace):
    workspace.add_space(SOURCE, "mine")
    folder = workspace.space_items()["mine"].folder
    killed_in(f"with aside(pathlib.Path({str(folder / 'entry.json')!r})) as draft:\n    draft.touch()")
    (folder.parent / ".0123456789ab-of-an-earlier-release").mkdir()
    workspace.add_space(TARGET, "other")
    assert {path.name for path in folder.parent.rglob(".*")} <= {".lock"}


def test_a_killed_process_s_scratch_folder_goes_when_the_next_is_made(tmp_path, monkeypatch):
    from isocore.io.temporary import scratch_folder

    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    killed_in("from isocore.io.temporary import scratch_folder\nwith scratch_folder():")
    assert len(list(tmp_path.iterdir())) == 1
    with scratch_folder() as folder:
        assert list(tmp_path.iterdir()) == [folder]
    assert not list(tmp_path.iterdir())
