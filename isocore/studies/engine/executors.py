"""Where a study's cells run: in processes on this machine, or on a Dask cluster."""

import os
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import contextmanager, suppress

from isocore.core.errors import InputError, IsocoreError

_CONNECT_SECONDS = 10
_WATCH_SECONDS = 0.5
_KEPT = "The finished cells are kept: run the study again"


@contextmanager
def on_this_machine(workers: int | None) -> Iterator[Executor]:
    from joblib.externals import loky

    count, stop = workers or loky.cpu_count(), loky.backend.get_context().Semaphore(0)
    executor = loky.ProcessPoolExecutor(count, initializer=_end_with, initargs=[os.getpid(), stop])
    try:
        yield executor
    except BrokenExecutor:
        raise IsocoreError(
            f"A worker process died, perhaps for lack of memory. {_KEPT}. Fewer `workers` need less."
        ) from None
    finally:
        for _ in range(count):  # loky's own kill_workers prints a traceback if cells are still waiting
            stop.release()
        executor.shutdown()


def _end_with(parent: int, stop: threading.Semaphore) -> None:
    """End this worker when it is told to ``stop``, or when the command has been killed and cannot tell it."""
    import psutil

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            command = psutil.Process(parent)
            while command.is_running() and command.status() != psutil.STATUS_ZOMBIE:
                if stop.acquire(timeout=_WATCH_SECONDS):
                    break
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def on_cluster(address: str) -> Iterator[Executor]:
    """Run cells on a Dask cluster.

    The scheduler gives a lost worker's cell to another. Only the cells travel: files go by the shared folder.
    """
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError('A cluster needs an extra. In isocore\'s folder, run: pip install ".[cluster]"') from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"No Dask scheduler answers at {address}. An address is like tcp://HOST:8786.") from None
    try:
        yield client.get_executor(pure=False)
    except KilledWorker:
        raise IsocoreError(f"One cell ended several workers, perhaps for lack of memory. {_KEPT}.") from None
    except CancelledError:
        raise IsocoreError(f"The scheduler at {address} was lost. {_KEPT}.") from None
    finally:
        client.close()
