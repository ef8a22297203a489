"""Where work is done: in processes on this machine, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from typing import TYPE_CHECKING, NamedTuple

from puzzlehand.core.errors import Error, MissingExtra, Refusal

if TYPE_CHECKING:
    from distributed import Client

_CLUSTER_PATIENCE_SECONDS = 15.0


class Cluster(NamedTuple):
    executor: Executor
    threads: int
    """Of the workers that it has now."""


@contextmanager
def local_processes(jobs: int) -> Iterator[Executor]:
    # A forked worker could inherit a lock that one of the caller's threads holds.
    context = multiprocessing.get_context("spawn")
    watched, lifeline = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (watched,))
    try:
        yield pool
    except BrokenExecutor:
        raise Error(
            "A worker process died, perhaps for lack of memory. "
            "Nothing was written; try again with fewer --jobs."
        ) from None
    finally:
        lifeline.close()
        pool.shutdown(cancel_futures=True)
        watched.close()


def _start_worker(watched: Connection) -> None:
    """End, even in mid-search, once the lifeline is closed or its holder is killed."""

    def end_with_lifeline() -> None:
        wait([watched])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_lifeline, daemon=True).start()


@contextmanager
def dask_cluster(address: str, patience: float = _CLUSTER_PATIENCE_SECONDS) -> Iterator[Cluster]:
    """`patience` is how many seconds to wait for the scheduler, and then for a first worker."""
    try:
        import distributed
    except ImportError:
        raise MissingExtra("--dask", "dask") from None
    with _logging_off(), _connect(address, patience) as client:
        try:
            client.wait_for_workers(1, timeout=patience)
        except TimeoutError:
            raise Error(
                f"The Dask cluster at {address} has no workers. "
                f"Nothing was written; start one with: dask worker {address}"
            ) from None
        try:
            yield Cluster(client.get_executor(pure=False), sum(client.nthreads().values()))
        except (CancelledError, distributed.KilledWorker, ModuleNotFoundError) as error:
            raise Error(
                f"The Dask cluster at {address} dropped the work ({type(error).__name__}), which "
                "was not written. Check that it is up and that puzzlehand is installed all over it."
            ) from None


def _connect(address: str, patience: float) -> "Client":
    from distributed import Client

    if not address.strip():
        raise Refusal("--dask needs a scheduler's address, such as tcp://127.0.0.1:8786.")
    try:
        return Client(address, timeout=patience, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Error(
            f"No Dask scheduler answers at {address} ({error}). "
            "Nothing was written; check the address, or leave out --dask."
        ) from None


@contextmanager
def _logging_off() -> Iterator[None]:
    """Dask's many loggers print tracebacks for a lost connection, which we report in a line."""
    before = logging.root.manager.disable
    logging.disable()
    try:
        yield
    finally:
        logging.disable(before)
