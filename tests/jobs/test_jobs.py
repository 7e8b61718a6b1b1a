import json
import subprocess
import sys

import psutil
import pytest

import isocore
from isocore.jobs import Job, delete_entry, jobs_in
from isocore.workspace.cache import Call
from tests.support import wait_until, write_corpus


def ended(job):
    return wait_until(lambda: (status := job.status()).state != "running" and status)


@pytest.fixture
def endless(workspace, tmp_path):
    """A training job that has taken one snapshot and is far from its end."""
    arguments = {"corpus": write_corpus(tmp_path / "a.txt"), "algorithm": "sgns", "epochs": 10_000, "snapshots": "10k"}
    call = Call.to(workspace, isocore.train, arguments | {"name": "run", "workspace": workspace})
    (job := Job.of(call)).start(call, "Training")
    wait_until(lambda: "run/10k" in workspace.space_names())
    yield job, call
    job.cancel()


def process_of(job):
    return psutil.Process(json.loads((job.folder / "job.json").read_text("utf-8"))["pid"])


def test_a_job_outlives_the_process_that_started_it(workspace):
    starter = """
import isocore
from isocore.jobs import Job
from isocore.workspace.cache import Call
call = Call.to(isocore.Workspace(), isocore.inspect, {"space": "demo/ja", "max_words": 500})
Job.of(call).start(call, "Inspecting")
"""
    subprocess.run([sys.executable, "-c", starter], check=True)
    ((job, _),) = jobs_in(workspace)
    assert ended(job).state == "done"
    assert Call.to(workspace, isocore.inspect, {"space": "demo/ja", "max_words": 500}).cached().space.words[0] == "の"


def test_a_fault_is_the_jobs_message(workspace):
    call = Call.to(workspace, isocore.inspect, {"space": "nowhere.vec"})
    (job := Job.of(call)).start(call, "Inspecting")
    status = ended(job)
    assert status.state == "failed"
    assert status.message.startswith("nowhere.vec: no such file")


def test_a_running_job_reports_is_not_started_twice_and_can_be_cancelled(workspace, endless):
    job, call = endless
    assert wait_until(lambda: job.status().seconds_left) > 0
    process = process_of(job)
    job.start(call, "Again")
    assert process_of(job) == process
    job.cancel()
    assert job.status().state == "cancelled"
    assert not process.is_running()
    assert not (job.folder / "scratch").exists()


def test_a_killed_job_shows_as_failed_and_keeps_its_snapshots(workspace, endless):
    job, _ = endless
    process_of(job).kill()
    status = ended(job)
    assert status.state == "failed"
    assert "it was killed" in status.message
    assert workspace.space("run/10k").dimension == 100


def test_deleting_a_run_in_training_stops_its_job_and_leaves_nothing_unlisted(workspace, endless):
    process = process_of(endless[0])
    delete_entry(workspace, "run")
    assert not process.is_running()
    assert not jobs_in(workspace)
    assert "run/10k" not in workspace.space_names()
    workspace.restore("run")
    assert workspace.space("run/10k").dimension == 100
