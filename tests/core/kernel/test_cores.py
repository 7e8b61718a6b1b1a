import subprocess
import sys
import threading

import numpy  # noqa: F401  (loads BLAS)
import pytest
from threadpoolctl import ThreadpoolController, threadpool_info, threadpool_limits

from isocore.core.kernel.cores import side_by_side


def blas_threads():
    return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}


def test_calls_meet_with_a_core_each_and_give_the_cores_back():
    meeting = threading.Barrier(2, timeout=20)

    def call(number):
        meeting.wait()
        return number, blas_threads(), side_by_side([lambda: "a", lambda: "b"])

    with threadpool_limits(2):
        assert side_by_side([lambda: call(0), lambda: call(1)]) == [(number, {1}, ["a", "b"]) for number in (0, 1)]
        with pytest.raises(ZeroDivisionError):
            side_by_side([lambda: 1 / 0, lambda: 1])
        assert blas_threads() == {2}


def test_one_core_means_no_threads():
    with threadpool_limits(1):
        assert side_by_side([threading.get_ident] * 2) == [threading.get_ident()] * 2


def test_a_blas_that_cannot_be_seen_still_gets_the_cores(monkeypatch):
    """So it is with Apple's Accelerate."""
    monkeypatch.setattr("isocore.core.kernel.cores._blas", lambda _: ThreadpoolController().select(user_api="none"))
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    assert sorted(side_by_side([threading.Barrier(2, timeout=20).wait] * 2)) == [0, 1]


def test_a_blas_that_is_imported_later_shares_the_cores_too():
    program = """
import numpy, threadpoolctl
from isocore.core.kernel.cores import side_by_side
side_by_side([int, int])
import scipy.linalg
with threadpoolctl.threadpool_limits(2):
    libraries, _ = side_by_side([threadpoolctl.threadpool_info] * 2)
assert {library["num_threads"] for library in libraries if library["user_api"] == "blas"} <= {1}
"""
    subprocess.run([sys.executable, "-c", program], check=True)
