"""The output file is the job's only state: line n is the result of record n."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple

from filelock import FileLock, Timeout

from timeloom.corpus.job import Job
from timeloom.corpus.records import Record
from timeloom_core.errors import InvalidInput


class Resumed(NamedTuple):
    file: BinaryIO
    remaining: Iterator[Record]
    done: int = 0
    failed: int = 0


@contextmanager
def resumed(path: Path, job: Job, records: Iterator[Record]) -> Iterator[Resumed]:
    """Open the output where an earlier run of the same job stopped. Anything else is refused."""
    with path.open("a+b") as file, _locked(path):
        yield _after_last_whole_line(file, job, records)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    lock = FileLock(path.with_name(f".{path.name}.lock"), blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise InvalidInput(f"Another job is writing {path}. Wait, or stop it.") from None
    try:
        yield
    finally:
        # Removed while still held, so that it is never another job's. Windows does not allow that.
        with suppress(PermissionError):
            Path(lock.lock_file).unlink(missing_ok=True)
        lock.release()


def _after_last_whole_line(file: BinaryIO, job: Job, records: Iterator[Record]) -> Resumed:
    file.seek(0)
    done = failed = size = 0
    for line in file:
        record = next(records, None)
        opening = b"" if record is None else job.opening(record)
        if record is None or not opening.startswith(line[: len(opening)]):
            raise InvalidInput(
                f"Line {done + 1} of {file.name} was not made from this input with these options, "
                "so the file is left as it is. Choose another --output, or delete it."
            )
        if not line.endswith(b"\n"):
            records = chain([record], records)
            file.truncate(size)
            break
        done, size = done + 1, size + len(line)
        failed += not line.endswith(b'"error":null}\n')
    file.seek(size)
    return Resumed(file, records, done, failed)
