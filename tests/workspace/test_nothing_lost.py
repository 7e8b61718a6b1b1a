"""Work is not lost, mixed or misread: not by a deletion, a kill, a second command, damage or a full disk."""

import errno
import gc
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
import tomli_w

import isocore
from isocore import InputError, IsocoreError
from isocore.api.library import describe_library
from isocore.io.vectors import text
from isocore.workspace.items import MAPPED, UNDO_DAYS
from tests import windows
from tests.support import rotated_pair, wait_until, write_corpus, write_lexicon

SOURCE, TARGET, LEXICON = rotated_pair()
QUICK = {"algorithm": "sgns", "epochs": 1, "settings": {"dim": 8}}


@pytest.fixture
def corpus(tmp_path):
    return write_corpus(tmp_path / "a.txt", 1000)


@pytest.fixture
def command(tmp_path):
    started = []

    def start(line):
        program = [sys.executable, "-c", "from isocore.cli.main import main; main()", *line.split()]
        started.append(subprocess.Popen(program, cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        return started[-1]

    yield start
    for process in started:
        process.kill(), process.wait()


def states(workspace):
    return {entry["name"]: entry["state"] for entry in describe_library(workspace)}


def test_a_deletion_can_be_undone_for_a_week_also_if_the_name_was_taken(workspace):
    workspace.add_space(SOURCE, "mine")
    workspace.delete("mine")
    assert states(workspace) == {"mine": "deleted"}
    workspace.add_space(TARGET, "mine")
    assert workspace.restore("mine") == "mine 2"
    assert (workspace.space("mine 2").words, workspace.space("mine").words) == (SOURCE.words, TARGET.words)

    folder = workspace.space_items()["mine"].folder
    workspace.delete("mine")
    os.utime(folder / "deleted.json", (time.time() - (UNDO_DAYS + 1) * 86_400,) * 2)
    with pytest.raises(InputError, match="no deleted entry"):
        workspace.restore("mine")
    gc.collect()
    assert folder not in MAPPED
    workspace.delete("mine 2")
    assert not folder.exists()


def test_a_renamed_run_takes_its_snapshots_along_and_takes_no_other_name(workspace, corpus):
    isocore.train(corpus, name="one", snapshots="2k", **QUICK)
    isocore.train(corpus, name="two", **QUICK)
    workspace.rename("one", "first")
    assert workspace.space("first/2k").name == "first/2k"
    assert "one/2k" not in workspace.space_names()
    for taken in ("two", "demo", "a/b"):
        with pytest.raises(InputError):
            workspace.rename("first", taken)
    with pytest.raises(InputError, match="no entry of yours"):
        workspace.delete("demo/en")


def test_a_run_in_training_keeps_its_name_and_a_killed_one_does_not(workspace, corpus, command):
    process = command("train a.txt --algorithm sgns --epochs 10000 --snapshots 5k --name run")
    wait_until(lambda: "run/5k" in workspace.space_names())
    assert states(workspace) == {"run": "running"}
    for attempt in (lambda: workspace.delete("run"), lambda: isocore.train(corpus, name="run", overwrite=True)):
        with pytest.raises(InputError, match="still being computed"):
            attempt()
    process.kill(), process.wait()
    assert states(workspace) == {"run": "unfinished"}

    assert "can be restored" in isocore.train(corpus, name="run", **QUICK).notes[-1]
    with pytest.raises(InputError, match="overwrite"):
        isocore.train(corpus, name="run", **QUICK)
    isocore.train(corpus, name="run", overwrite=True, **QUICK | {"settings": {"dim": 6}})
    assert workspace.space("run/final").dimension == 6


@pytest.mark.parametrize("overwrite", [False, True])
def test_a_second_command_is_kept_out_of_the_first_ones_folder(tmp_path, corpus, overwrite):
    def second(*_):
        with pytest.raises(InputError, match="Another command is writing"):
            isocore.train(corpus, out=tmp_path / "out", overwrite=overwrite, **QUICK)
        tried.append(True)

    tried = []
    isocore.align(SOURCE, TARGET, lexicon=LEXICON, out=tmp_path / "out", progress=lambda *_: tried or second())
    assert tried
    assert {file.name for file in (tmp_path / "out").iterdir()} == {
        *("map.npz", "source.vec", "target.vec", "dictionary.csv", "result.json")
    }


def test_an_overwrite_that_meets_a_full_disk_leaves_the_earlier_files(tmp_path, monkeypatch):
    def full(*_):
        yield b"400 12"
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    isocore.align(SOURCE, TARGET, lexicon=LEXICON, out=(out := tmp_path / "out"))
    before = {file.name: file.read_bytes() for file in out.iterdir()}
    monkeypatch.setattr(text, "encode", full)
    with pytest.raises(IsocoreError, match="The disk is full"):
        isocore.align(SOURCE, TARGET, lexicon=LEXICON, out=out, overwrite=True, normalize="none")
    assert {file.name: file.read_bytes() for file in out.iterdir()} == before


@pytest.fixture
def spec(tmp_path, corpus):
    write_lexicon(tmp_path / "pairs.tsv", [(f"w{n}", f"w{n}") for n in range(200)])
    return {
        "study": "training-duration",
        "source": {"corpus": "a.txt", "half": "a"},
        "target": {"corpus": "a.txt", "half": "b"},
        "train": "pairs.tsv",
        "training": {"algorithm": "sgns", "settings": {"dim": 8}},
        "snapshots": ["2k"],
        "methods": ["procrustes"],
        "seeds": [0],
    }


def test_a_cut_cell_is_computed_again_and_the_table_stays_meanwhile(tmp_path, spec):
    def run(progress=lambda *_: None):
        return isocore.study(spec, out=tmp_path / "out", data=tmp_path, workers=1, progress=progress)

    table, there = run().table, []
    cell = max((tmp_path / "out" / "cells").glob("*.json"), key=lambda file: file.stat().st_size)
    cell.write_bytes(cell.read_bytes()[:40])
    again = run(lambda *_: there.append((tmp_path / "out" / "table.parquet").exists()))
    assert [own.done_before for own in again.cells].count(False) == 1
    assert again.table.equals(table)
    assert set(there) == {True}


def test_the_workers_of_a_killed_study_end(tmp_path, spec, command):
    spec["training"]["settings"]["epochs"] = 10_000
    (tmp_path / "spec.toml").write_text(tomli_w.dumps(spec), encoding="utf-8")
    process = psutil.Process(command("study spec.toml --out out --workers 2").pid)
    wait_until(lambda: any(child.cpu_times().user > 1.5 for child in process.children(recursive=True)))
    family = process.children(recursive=True)
    process.kill()
    try:
        wait_until(lambda: not any(own.is_running() and own.status() != psutil.STATUS_ZOMBIE for own in family), 30)
    finally:
        for survivor in psutil.wait_procs(family, timeout=0)[1]:
            survivor.kill()


def one_word_short(content):
    return json.dumps(json.loads(content)[1:]).encode()


DAMAGE = {
    "a word short": ("words.json", one_word_short),
    "cut words": ("words.json", lambda content: content[:100]),
    "bad header": ("vectors.npy", lambda content: content[:12] + b"?" * 20 + content[32:]),
    "NaN bytes": ("vectors.npy", lambda content: content[:-40] + b"\xff" * 40),
    "one number changed": ("vectors.npy", lambda content: content[:-4] + np.float32(1).tobytes()),
    "cut vectors": ("vectors.npy", lambda content: content[:-100]),
    "cut description": ("entry.json", lambda content: content[:45]),
    "empty description": ("entry.json", lambda content: b""),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_space_is_named_and_never_used_and_can_be_deleted(workspace, kind):
    workspace.add_space(SOURCE), workspace.add_space(TARGET)
    file = workspace.space_items()["right"].folder / DAMAGE[kind][0]
    file.write_bytes(DAMAGE[kind][1](file.read_bytes()))
    assert states(workspace) == {"left": "whole", "right": "damaged"}
    with pytest.raises(InputError, match='"right" in the workspace are damaged'):
        isocore.align("left", "right", lexicon=LEXICON)
    workspace.delete("right")
    assert "right" not in workspace.space_names()


def test_a_damaged_lexicon_and_run_record_are_named(workspace, tmp_path, corpus):
    workspace.add_lexicon(LEXICON)
    file = workspace.lexicon_items()["pairs"].folder / "pairs.json"
    file.write_bytes(one_word_short(file.read_bytes()))
    with pytest.raises(InputError, match='"pairs" in the workspace are damaged'):
        workspace.lexicon("pairs")

    isocore.train(corpus, out=tmp_path / "run", snapshots="2k", **QUICK)
    (record := tmp_path / "run" / "run.json").write_bytes(record.read_bytes()[:60])
    with pytest.raises(InputError, match=r"run\.json.* damaged"):
        isocore.import_snapshots(tmp_path / "run", "again")


def test_importing_one_snapshot_file_leaves_its_neighbours(workspace, tmp_path):
    for name in ("es-100k.vec", "es-1M.vec"):
        text.write(tmp_path / name, SOURCE.words, SOURCE.vectors)
    isocore.import_snapshots(tmp_path / "es-1M.vec", "one")
    assert [name for name in workspace.space_names() if name.startswith("one/")] == ["one/1M"]


@pytest.mark.skipif(sys.platform != "linux", reason="the imitation reads /proc")
def test_the_tests_own_imitation_of_windows_bites(tmp_path):
    np.save(path := tmp_path / "held.npy", np.ones(3))
    for hold in (lambda: Path.open(path, "rb"), lambda: np.load(path, mmap_mode="r")):
        held = hold()
        with pytest.raises(PermissionError):
            path.unlink()
        getattr(held, "close", lambda: None)()
    assert len(windows.breaches) == 2
    windows.breaches.clear()
