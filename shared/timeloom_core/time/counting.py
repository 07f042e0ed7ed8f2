"""Where a count from an origin leads: "within 30 days after", "at least 3 business days before"."""

from datetime import datetime, timedelta, tzinfo
from typing import Literal, NamedTuple

from dateutil.relativedelta import relativedelta

from timeloom_core.time.business import add_business_days
from timeloom_core.time.durations import length_of
from timeloom_core.time.moments import DAY, Moment
from timeloom_core.time.stretches import Stretch

Limit = Literal["exactly", "within", "at_least"]

_TICK = timedelta(seconds=1)


class Calendar(NamedTuple):
    zone: tzinfo | None = None
    holidays: str | None = None


class Count(NamedTuple):
    amount: str  # an ISO 8601 duration
    sign: int  # 1 is after the origin, and -1 before it
    limit: Limit = "exactly"
    business_days: bool = False

    def reversed(self) -> "Count":
        """The way back to the origin."""
        return self._replace(sign=-self.sign)

    def reach(self, origin: Stretch, calendar: Calendar) -> Stretch | None:
        """All that the count can lead to from somewhere in `origin`. None if it cannot be told.

        The last day counts: within 30 days after 1 March is up to the end of 31 March.
        """
        low = self._moved(origin.low, calendar, is_end=False)
        high = self._moved(origin.high, calendar, is_end=True)
        if low is None or high is None:
            return None
        if self.limit == "within":
            origin = origin.in_zone(calendar.zone)
            return Stretch(origin.low, high) if self.sign > 0 else Stretch(low, origin.high)
        if self.limit == "at_least":
            return Stretch(low=low) if self.sign > 0 else Stretch(high=high)
        return Stretch(low, high, origin.grain)

    def lived(self, birth: Stretch, calendar: Calendar) -> Stretch | None:
        """The same for an age: one is 34 until the eve of the next birthday."""
        reached = self.reach(birth, calendar)
        if reached is None or self.limit != "exactly":
            return reached
        unit = "PT1" if "T" in self.amount else "P1"
        year = Count(unit + self.amount[-1], 1, "within").reach(reached, calendar)
        return Stretch(year.low, year.high.plus(-DAY)) if year and unit == "P1" else year

    def _moved(self, moment: Moment, calendar: Calendar, *, is_end: bool) -> Moment | None:
        if moment.iso is None:
            return moment
        # An end belongs to the day before it, which may lie in a month of another length.
        tick = _TICK * is_end
        zone = calendar.zone or moment.zone
        start = moment.in_zone(zone)
        try:
            clock = start.clock.replace(tzinfo=start.zone)
            found = self._added((clock.astimezone(zone) if zone else clock) - tick, calendar)
            return Moment.of(found + tick, moment.cycles) if found else None
        except (OverflowError, ValueError):
            return None

    def _added(self, clock: datetime, calendar: Calendar) -> datetime | None:
        if (length := length_of(self.amount)) is None:
            return None
        grain, months, seconds = length
        if self.business_days:
            if grain != "day" or months or seconds % DAY:
                return None
            day = add_business_days(clock.date(), self.sign * seconds // DAY, calendar.holidays)
            return datetime.combine(day, clock.timetz()) if day else None
        if grain in ("minute", "second") and clock.tzinfo and not months:
            # Hours are counted as they pass, even if the clocks change.
            return datetime.fromtimestamp(clock.timestamp() + self.sign * seconds, clock.tzinfo)
        return clock + relativedelta(months=self.sign * months, seconds=self.sign * seconds)
