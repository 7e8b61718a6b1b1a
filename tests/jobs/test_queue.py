import os

import pytest

import isocore
from isocore import InputError
from isocore.jobs import Job
from isocore.jobs.queue import Limits, Queue, shared_limits
from isocore.workspace.cache import Call
from isocore.workspace.visitors import Visitors
from tests.support import wait_until


@pytest.fixture
def visitors(tmp_path):
    return Visitors(tmp_path / "visitors")


@pytest.fixture
def submit(visitors):
    """Queue a run that is far from its end, for the visitor with this secret."""
    jobs = []

    def endless(queue, secret):
        workspace = visitors.workspace(secret)
        arguments = {"corpus": "demo/wikipedia", "algorithm": "sgns", "epochs": 10_000, "name": f"run {len(jobs)}"}
        call = Call.to(workspace, isocore.train, arguments | {"workspace": workspace})
        queue.submit(call, "Training")
        jobs.append(Job.of(call))
        return jobs[-1]

    yield endless
    for job in jobs:
        job.cancel()


def ended(queue, job):
    return wait_until(lambda: queue.advance() or (not (status := job.status()).active and status))


def test_jobs_wait_their_turn_and_no_visitor_takes_every_place(visitors, submit):
    queue = Queue(visitors, Limits(jobs=2, queued=2))
    jobs = [submit(queue, secret) for secret in "aabc"]
    assert [job.status().state for job in jobs] == ["running", "waiting", "running", "waiting"]
    with pytest.raises(InputError, match="2 unfinished jobs"):
        submit(queue, "a")

    jobs[2].cancel()
    Queue(visitors, queue.limits).advance()  # as after a restart
    assert [job.status().state for job in jobs] == ["running", "waiting", "cancelled", "running"]


@pytest.mark.parametrize(
    ("limit", "said"), [({"minutes": 0.001}, "0.001 minutes"), ({"memory_mb": 20}, "20 MB of memory")]
)
def test_a_job_is_stopped_at_a_limit(visitors, submit, limit, said):
    queue = Queue(visitors, Limits(**limit))
    status = ended(queue, submit(queue, "a"))
    assert status.state == "failed"
    assert said in status.message


def test_a_full_workspace_takes_no_job(visitors, submit):
    (visitors.workspace("a").root / "large").write_bytes(bytes(2 * 10**6))
    with pytest.raises(InputError, match="yours are full"):
        submit(Queue(visitors, Limits(storage_mb=1)), "a")


def test_what_two_visitors_ask_is_computed_once(visitors):
    queue = Queue(visitors, Limits())
    calls = [Call.to(visitors.workspace(name), isocore.inspect, {"space": "demo/ja", "max_words": 99}) for name in "ab"]
    for call in calls:
        queue.submit(call, "Inspecting")
    assert [ended(queue, Job.of(call)).state for call in calls] == ["done", "done"]
    assert [(Job.of(call).folder / "log.txt").exists() for call in calls] == [True, False]
    assert len(calls[1].cached().space) == 99


def test_only_an_idle_visitor_is_forgotten(visitors):
    idle, active = visitors.workspace("idle"), visitors.workspace("active")
    os.utime(idle.root, (0, 0))
    visitors.forget_idle(3_600)
    assert visitors.all() == [active]


def test_the_limits_come_from_the_environment(monkeypatch):
    monkeypatch.setenv("ISOCORE_LIMITS", "jobs=3, minutes=2")
    assert shared_limits() is None
    monkeypatch.setenv("ISOCORE_SHARED", "1")
    assert shared_limits() == Limits(jobs=3, minutes=2)
