"""Running independent computations in threads, which share BLAS's cores between them."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

T = TypeVar("T")

_MOST_AT_ONCE = 3  # each needs memory of its own
_DIVIDING = threading.Lock()  # BLAS has one thread count for the whole process


def side_by_side(calls: Sequence[Callable[[], T]], finished: Callable[[int], None] = lambda count: None) -> list[T]:
    """Return the calls' results in order, and tell ``finished`` how many there are so far.

    Only their matrix products can use several cores, so the calls end sooner if they share the cores out.
    """
    if len(calls) < 2 or not _DIVIDING.acquire(blocking=False):
        return _in_order(calls, finished)
    try:
        blas = _blas(len(sys.modules))
        # Apple's Accelerate is not seen here, and shares the cores out by itself.
        cores = min((library["num_threads"] for library in blas.info()), default=os.cpu_count() or 1)
        if cores == 1:
            return _in_order(calls, finished)
        # Three calls on two cores run together, or one core would be idle throughout the last.
        workers = len(calls) if len(calls) <= _MOST_AT_ONCE else min(cores, _MOST_AT_ONCE)
        with blas.limit(limits=max(1, cores // workers)), ThreadPoolExecutor(workers) as pool:
            try:
                return _in_order([pool.submit(call).result for call in calls], finished)
            finally:
                pool.shutdown(cancel_futures=True)
    finally:
        _DIVIDING.release()


@lru_cache(maxsize=1)
def _blas(modules: int) -> ThreadpoolController:
    """Return the loaded BLAS libraries. The search is slow, so it is repeated only when ``modules`` has changed."""
    return ThreadpoolController().select(user_api="blas")


def _in_order(calls: Sequence[Callable[[], T]], finished: Callable[[int], None]) -> list[T]:
    results: list[T] = []
    for call in calls:
        finished(len(results))
        results.append(call())
    return results
