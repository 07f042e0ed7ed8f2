"""Where a job runs: on this machine's cores or on a Dask cluster, through one `Executor`."""

import logging
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple, Protocol, TypeVar

from timeloom.corpus.records import Record
from timeloom.threads import ONE_THREAD
from timeloom_core.collector import collect_seldom
from timeloom_core.errors import TimeloomError

Result = TypeVar("Result", covariant=True)

_CHUNK_RECORDS = 256
# Output is in order, so the other workers need this much in hand while one has a long document.
_CHUNKS_PER_WORKER = 16
_MOST_BYTES_IN_HAND = 2**28
_CLUSTER_WAIT_SECONDS = 30


class Work(Protocol[Result]):
    """Anything that can be pickled, and done to records a chunk at a time."""

    @property
    def chunk_characters(self) -> int: ...

    def check(self) -> None: ...

    def run(self, records: Sequence[Record]) -> Result: ...


class Workers(NamedTuple):
    executor: Executor
    number: int

    def run(self, work: Work[Result], records: Iterable[Record]) -> Iterator[Result]:
        """Each chunk's result, in order. Only a few chunks are ever in memory."""
        pending: deque[Future[Result]] = deque()
        sizes: deque[int] = deque()
        try:
            checked = self.executor.submit(work.check)
            for chunk in _chunks(records, work.chunk_characters):
                pending.append(self.executor.submit(work.run, chunk))
                sizes.append(sum(len(record.content) for record in chunk))
                while pending and (pending[0].done() or self._has_enough(sizes)):
                    checked.result()
                    sizes.popleft()
                    yield pending.popleft().result()
            checked.result()
            while pending:
                yield pending.popleft().result()
        except BrokenExecutor:
            raise TimeloomError(
                "A worker died, perhaps for want of memory. Run the same command to resume."
            ) from None

    def _has_enough(self, sizes: Sequence[int]) -> bool:
        is_heavy = len(sizes) > self.number and sum(sizes) > _MOST_BYTES_IN_HAND
        return is_heavy or len(sizes) >= self.number * _CHUNKS_PER_WORKER


@contextmanager
def local_workers(number: int | None) -> Iterator[Workers]:
    number = number or cores()
    os.environ.update(ONE_THREAD)
    pool = ProcessPoolExecutor(number, multiprocessing.get_context("spawn"), _attach_to_parent)
    try:
        yield Workers(pool, number)
    finally:
        # Whatever is unfinished now is unwanted, and may be a book.
        for child in multiprocessing.active_children():
            child.kill()
        pool.shutdown(cancel_futures=True)


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """Dask runs again whatever a lost worker had in hand."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise TimeloomError("--scheduler needs Dask: pip install 'timeloom[cluster]'") from None
    # The client logs pages of tracebacks for failures that are reported below in a line.
    logging.disable(logging.ERROR)
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError):
        raise TimeloomError(f"There is no Dask scheduler at {address}.") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_CLUSTER_WAIT_SECONDS)
        except TimeoutError:
            raise TimeloomError(f"The scheduler at {address} has no workers.") from None
        try:
            yield Workers(client.get_executor(pure=False), sum(client.nthreads().values()))
        except (KilledWorker, CancelledError):
            raise TimeloomError("The cluster failed. Run the same command to resume.") from None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _attach_to_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()


def _chunks(records: Iterable[Record], characters: int) -> Iterator[list[Record]]:
    chunk: list[Record] = []
    size = 0
    for record in records:
        chunk.append(record)
        size += len(record.content)
        if size >= characters or len(chunk) == _CHUNK_RECORDS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
