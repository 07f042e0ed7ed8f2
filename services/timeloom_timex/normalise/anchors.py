"""The dates that other expressions are counted from."""

from datetime import datetime, timedelta, tzinfo
from functools import lru_cache
from typing import NamedTuple

from timeloom_core.time.moments import CYCLE_YEARS, Moment
from timeloom_core.time.reference import LocalReference
from timeloom_core.time.stretches import Stretch
from timeloom_core.time.values import stretch_of, write
from timeloom_core.timeml.types import REFERENCE_ID
from timeloom_core.wire.recognize import RecognizeRequest

UNKNOWN_YEAR = "XXXX"
# A date with no year is counted in this one, which has a 29 February.
STAND_IN_YEAR = "2000"

# How finely each grain places a date. Other grains place it no better than a decade.
YEAR, MONTH, WEEK, DAY, CLOCK = range(1, 6)
_FINENESS = {
    "year": YEAR, "half": YEAR, "quarter": YEAR, "season": YEAR, "month": MONTH, "week": WEEK,
    "weekend": WEEK, "day": DAY, "daypart": DAY, "hour": CLOCK, "minute": CLOCK, "second": CLOCK,
}  # fmt: skip


class Anchor(NamedTuple):
    id: str
    value: str
    stretch: Stretch
    fineness: int
    moment: datetime  # its beginning if it lies within a day, or else its middle
    cycles: int  # of 400 years, by which the true date lies after `moment`
    year: int | None

    @classmethod
    def of(cls, id: str, value: str | None) -> "Anchor | None":
        found = _anchor(value) if value else None
        return found and cls(id, *found[1:])

    @property
    def local(self) -> float:
        """Its `moment`, as seconds on the local clock."""
        return Moment.of(self.moment, self.cycles).local

    def day(self, days_later: int = 0) -> str | None:
        return self.masked(write(self.moment + timedelta(days_later), "day", self.cycles))

    def masked(self, value: str | None) -> str | None:
        """A value counted from this anchor, without the year if that only stood in."""
        return UNKNOWN_YEAR + value[4:] if value and self.year is None else value


@lru_cache(maxsize=4096)
def _anchor(value: str) -> Anchor | None:
    yearless = value.startswith(UNKNOWN_YEAR)
    if yearless:
        value = STAND_IN_YEAR + value.removeprefix(UNKNOWN_YEAR)
    found = stretch_of(value)
    if found is None or (yearless and "W" in value):
        return None
    fineness = _FINENESS.get(found.grain or "", 0)
    point = found.low if fineness >= DAY else found.middle
    moment = point.clock
    if "T24" in value:
        moment -= timedelta(microseconds=1)  # midnight belongs to the day that it ends
    year = None if yearless else moment.year + point.cycles * CYCLE_YEARS
    return Anchor("", value, found, fineness, moment, point.cycles, year)


def reference_of(request: RecognizeRequest) -> tuple[Anchor | None, tzinfo | None]:
    """The reference time on the request's local clock, and that clock's zone."""
    return _reference(request.reference_time, request.timezone)


@lru_cache(maxsize=256)
def _reference(time: str | None, timezone: str | None) -> tuple[Anchor | None, tzinfo | None]:
    moment, has_clock, zone = LocalReference.of(time, timezone)
    if moment is None:
        return None, zone
    if not has_clock:
        return Anchor.of(REFERENCE_ID, write(moment, "day")), zone
    now = Anchor.of(REFERENCE_ID, write(moment, "second" if moment.second else "minute"))
    # When the clocks go back, only `fold` tells the second 1:30 from the first.
    return now and now._replace(moment=now.moment.replace(fold=moment.fold)), zone
