"""Records to accounts: from a cache if one has them, and else here or on workers."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import chain

from timeloom.corpus.chronology.cache import Cache
from timeloom.corpus.chronology.job import AccountJob, Outcome
from timeloom.corpus.records import Record
from timeloom.corpus.run import progress_bar
from timeloom.corpus.workers import Workers
from timeloom_core.collector import loading_for_good
from timeloom_timeline.chronology.accounts import Account

# About as many characters as one core reads while workers start and load their models.
_SMALL_MATTER = 100_000
_PACKED = (b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_BYTES_PER_CHARACTER = 10  # in those formats, roughly


@dataclass
class Reader:
    job: AccountJob
    # None to stay in this process.
    workers: Callable[[], AbstractContextManager[Workers]] | None
    always_share: bool = False
    cache: Cache | None = None
    lenders: Sequence[Cache] = ()  # those of other chronologies, which are only read

    accounts: dict[str, Account] = field(default_factory=dict)  # by key
    faults: dict[str, str] = field(default_factory=dict)
    newly_read: int = 0

    def read(self, records: Iterable[Record], total: int) -> None:
        keys: deque[str | None] = deque()
        with progress_bar(fleeting=True) as bar:
            progress = bar.add_task("chronology", total=total)

            def unread() -> Iterator[Record]:
                for record in records:
                    key, is_file = self.job.key(record), isinstance(record.content, bytes)
                    if self._recall(key, is_file):
                        bar.advance(progress)
                    else:
                        keys.append(key if is_file else None)
                        yield record

            for outcome in self._outcomes(unread()):
                self._keep(outcome, keys.popleft())
                bar.advance(progress)

    def _outcomes(self, records: Iterator[Record]) -> Iterator[Outcome]:
        with loading_for_good():  # on a second run, nearly all the accounts
            first, is_small = _first_of(records)
        if not first:
            return
        records = chain(first, records)
        if self.workers is None or (is_small and not self.always_share):
            self.job.check()
            for record in records:
                yield from self.job.run([record])
        else:
            with self.workers() as pool:
                yield from chain.from_iterable(pool.run(self.job, records))

    def _recall(self, key: str, is_file: bool) -> bool:
        for cache in filter(None, [self.cache, *self.lenders]):
            keys = cache.documents(key) if is_file else [key]
            found = {own: account for own in keys or () if (account := cache.account(own))}
            if keys is None or len(found) < len(keys):
                continue
            self.accounts |= found
            if self.cache and cache != self.cache:
                for own, account in found.items():
                    self.cache.put_account(own, account.model_dump_json().encode())
                if is_file:
                    self.cache.put_documents(key, keys)
            return True
        return False

    def _keep(self, outcome: Outcome, file: str | None) -> None:
        """A fault is not remembered, since it may be the machine's and not the file's."""
        keys = []
        for json in outcome.accounts:
            account = Account.model_validate_json(json)
            keys.append(self.job.key(self.job.record(account.source)))
            self.accounts[keys[-1]] = account
            if self.cache:
                self.cache.put_account(keys[-1], json)
        if self.cache and file and not outcome.faults:
            self.cache.put_documents(file, keys)
        self.faults |= outcome.faults
        self.newly_read += len(keys)


def _first_of(records: Iterator[Record]) -> tuple[list[Record], bool]:
    """Enough records to tell whether workers would pay, and whether they would not."""
    first, size = [], 0
    for record in records:
        first.append(record)
        is_packed = isinstance(record.content, bytes) and record.content.startswith(_PACKED)
        size += len(record.content) // (_BYTES_PER_CHARACTER if is_packed else 1)
        if size > _SMALL_MATTER and len(first) > 1:
            return first, False
    return first, True
