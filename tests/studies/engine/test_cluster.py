"""A real Dask scheduler and two worker processes, all on loopback."""

import subprocess
import sys

import pytest

import isocore
from isocore import InputError
from isocore.io.assets import ASSETS
from tests.studies.support import SPEC
from tests.support import free_port, wait_until, write_corpus, write_lexicon

STUDY = SPEC | {"study": "corpus-size", "sizes": ["1500", "8k"]}
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path):
    from distributed import Client

    def start(program, *flags):
        command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *flags, *LOOPBACK]
        return subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL)

    address = f"tcp://127.0.0.1:{(port := free_port())}"
    processes = [start("scheduler", "--port", str(port))]
    processes += [start("worker", address, "--nthreads", "1", "--no-nanny", "--name", name) for name in "12"]
    try:
        with Client(address, timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            yield address, client, processes[1]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_local_table_though_a_worker_is_killed(cluster, tmp_path):
    address, client, victim = cluster
    write_corpus(tmp_path / "a.txt", prefix="a"), write_corpus(tmp_path / "b.txt", prefix="b", seed=1)
    write_lexicon(tmp_path / "pairs.tsv", [(f"a{n}", f"b{n}") for n in range(200)])

    def kill_a_busy_worker(share, activity):
        if activity.startswith("2 of"):
            wait_until(lambda: all(client.processing().values()))
            victim.kill()

    where = {"out": tmp_path / "shared", "data": tmp_path, "scheduler": address}
    table = isocore.study(STUDY, **where, progress=kill_a_busy_worker).table
    assert victim.poll() is not None
    elsewhere = isocore.Workspace(tmp_path / "other")  # so that it trains for itself
    assert table.equals(
        isocore.study(STUDY, out=tmp_path / "local", data=tmp_path, workers=1, workspace=elsewhere).table
    )

    lost, *kept = sorted((tmp_path / "shared" / "cells").iterdir(), key=lambda cell: -cell.stat().st_size)
    lost.unlink()
    written = [cell.stat().st_mtime_ns for cell in kept]
    assert isocore.study(STUDY, **where).table.equals(table)
    assert [cell.stat().st_mtime_ns for cell in kept] == written


def test_an_absent_scheduler_is_a_message_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("isocore.studies.engine.executors._CONNECT_SECONDS", 0.2)
    spec = {"study": "algorithms", "variants": [{"name": "A", "spaces": ["demo/novels-a", "demo/novels-b"]}]}
    with pytest.raises(InputError, match="No Dask scheduler answers"):
        isocore.study(spec, out=tmp_path / "out", scheduler=f"tcp://127.0.0.1:{free_port()}")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("spec", sorted((ASSETS / "full-scale").glob("*.toml")), ids=lambda spec: spec.stem)
def test_a_full_scale_spec_is_costed_without_its_files(spec, data):
    result = isocore.study(spec, data=data, dry_run=True)
    assert result.absent
    assert not [name for name in result.absent if name.startswith(("lexicons/", "similarity/"))]
    assert result.remaining.seconds > 3_600
    assert min(result.remaining.memory, result.remaining.disk) > 1e9
