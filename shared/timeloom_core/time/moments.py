"""Points of time in any year, on a clock whose zone may be unknown."""

import math
import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import NamedTuple

DAY = 86_400
# The Gregorian calendar repeats every 400 years, so `datetime` can stand in for any year.
CYCLE_YEARS = 400
CYCLE_DAYS = 146_097

_CYCLE = CYCLE_DAYS * DAY
_EPOCH = datetime(1970, 1, 1)
_YEAR = re.compile(r"([+-]\d{6}|\d{4})(-.*)")


class Moment(NamedTuple):
    """Moments sort by `seconds`. One in no zone counts as UTC until it is told otherwise."""

    seconds: float  # since 1970 began in UTC
    local: float  # since 1970 began on its own clock
    is_zoned: bool = False

    @classmethod
    def at(cls, local: float) -> "Moment":
        return cls(local, local)

    @classmethod
    def of(cls, clock: datetime, cycles: int = 0) -> "Moment":
        """The moment that lies `cycles` times 400 years after a `datetime`."""
        offset = clock.utcoffset()
        naive = clock if offset is None else clock.replace(tzinfo=None)
        local = (naive - _EPOCH).total_seconds() + cycles * _CYCLE
        if offset is None:
            return cls(local, local)
        # Local mean times have offsets with seconds, which ISO 8601 cannot write.
        return cls(local - 60 * int(offset.total_seconds() / 60), local, is_zoned=True)

    @staticmethod
    @lru_cache(maxsize=4096)
    def read(iso: str) -> "Moment":
        match = _YEAR.fullmatch(iso)
        if match is None:
            raise ValueError("expected an ISO 8601 date or date-time")
        cycles, year = divmod(int(match[1]) - 2000, CYCLE_YEARS)
        return Moment.of(datetime.fromisoformat(f"{2000 + year}{match[2]}"), cycles)

    @property
    def cycles(self) -> int:
        """How many times 400 years it lies after `clock`: 0 for all but the remotest years."""
        cycles = int(self.local // _CYCLE)
        return 0 if -4 < cycles < 15 else cycles

    @property
    def clock(self) -> datetime:
        """The right month, day and time, in a year that `datetime` can count from."""
        return _EPOCH + timedelta(0, self.local - self.cycles * _CYCLE)

    @property
    def year(self) -> int:
        """The astronomical year: 0 is 1 BC."""
        return self.clock.year + self.cycles * CYCLE_YEARS

    @property
    def era_year(self) -> int:
        """The year as historians count it: -44 is 44 BC, and there is no year 0."""
        return self.year if self.year > 0 else self.year - 1

    @property
    def zone(self) -> timezone | None:
        return timezone(timedelta(0, self.local - self.seconds)) if self.is_zoned else None

    @property
    def iso(self) -> str | None:
        """None for an open end. Years outside 0001-9999 are signed and have six digits."""
        if math.isinf(self.seconds):
            return None
        text = (self.clock.replace(tzinfo=self.zone) if self.is_zoned else self.clock).isoformat()
        if not self.cycles:
            return text
        return (f"{self.year:04}" if 1 <= self.year <= 9999 else f"{self.year:+07}") + text[4:]

    def plus(self, seconds: float) -> "Moment":
        return Moment(self.seconds + seconds, self.local + seconds, self.is_zoned)

    def in_zone(self, zone: tzinfo | None) -> "Moment":
        """The same reading of the clock, in `zone` unless it has one of its own."""
        if zone is None or self.is_zoned or math.isinf(self.seconds):
            return self
        return Moment.of(self.clock.replace(tzinfo=zone), self.cycles)

    def compared_in(self, zone: tzinfo | None) -> "Moment":
        """As `in_zone` for sorting, but still written without a zone."""
        return self._replace(seconds=self.in_zone(zone).seconds)


DAWN, DOOM = Moment.at(-math.inf), Moment.at(math.inf)


def read_offset(offset: str) -> timezone:
    """Z, +05, +0530 or +05:30."""
    digits = offset[1:].replace(":", "").ljust(4, "0")
    length = timedelta(hours=int(digits[:2]), minutes=int(digits[2:]))
    return timezone(-length if offset[0] == "-" else length)
