"""The output file is the job's only state: it has the lines of each record, in their order."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple

from filelock import FileLock, Timeout

from timeloom.corpus.job import MORE, Job
from timeloom.corpus.records import Record
from timeloom.files import writing
from timeloom_core.errors import InvalidInput
from timeloom_core.wording import counted


@dataclass
class Tally:
    records: int = 0
    documents: int = 0
    failed: int = 0
    warned: int = 0
    done_before: int = 0

    def add(self, lines: Sequence[bytes]) -> None:
        """The lines of one record. A user's own quotes are escaped, and so match nothing here."""
        self.records += 1
        self.documents += len(lines)
        self.failed += sum(not line.endswith(b'"error":null}\n') for line in lines)
        self.warned += sum(b'"warnings":["' in line for line in lines)

    def summary(self) -> str:
        earlier = f" ({self.done_before:,} in an earlier run)" if self.done_before else ""
        documents = f", {self.documents:,} documents" if self.documents > self.records else ""
        warned = f", {self.warned:,} with warnings" if self.warned else ""
        records = counted(self.records, "record")
        return f"{records}{earlier}{documents}, {self.failed:,} failed{warned}."


class Resumed(NamedTuple):
    file: BinaryIO
    remaining: Iterator[Record]
    tally: Tally


@contextmanager
def resumed(path: Path, job: Job, records: Iterator[Record]) -> Iterator[Resumed]:
    """Open the output where an earlier run of the same job stopped. Anything else is refused."""
    file = path.open("a+b")
    try:
        with locked(path):
            yield _after_last_whole_record(file, job, records)
    finally:
        with writing(path):
            file.close()


@contextmanager
def locked(path: Path) -> Iterator[None]:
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


def _after_last_whole_record(file: BinaryIO, job: Job, records: Iterator[Record]) -> Resumed:
    file.seek(0)
    tally, size = Tally(), 0
    record: Record | None = None
    lines: list[bytes] = []
    for whole in file:
        # After a power cut, what had not reached the disk reads as NULs. JSON has none of its own.
        line, crashed, _ = whole.partition(b"\0")
        if not line and (tally.records or not whole.strip(b"\0")):
            break
        if not lines:
            record = next(records, None)
            stamp = job.stamp(record) if record else b""
        if record is None or not _belongs(line, record, stamp):
            raise InvalidInput(
                f"Line {tally.documents + len(lines) + 1} of {file.name} was not made from this "
                "input with these options, models and version, so the file is left as it is. "
                "Choose another --output, or delete it."
            )
        if crashed or not line.endswith(b"\n"):
            break
        lines.append(line)
        if stamp + MORE not in line:
            tally.add(lines)
            size, record, lines = size + sum(map(len, lines)), None, []
    file.truncate(size)
    file.seek(size)
    tally.done_before = tally.records
    return Resumed(file, chain([record] if record else [], records), tally)


def _belongs(line: bytes, record: Record, stamp: bytes) -> bool:
    """A line that was cut short need only begin as the record's lines do."""
    opening = f'{{"id":{json.dumps(record.id)[:-1]}'.encode()
    is_cut = line and not line.endswith(b"\n") and b',"result":' not in line
    return stamp in line or bool(is_cut and opening.startswith(line[: len(opening)]))
