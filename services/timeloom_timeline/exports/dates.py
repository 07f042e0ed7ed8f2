"""Values and bounds as a reader would write them. Times are seconds on the text's own clock."""

import re
from calendar import day_name, month_abbr
from datetime import datetime, timedelta
from typing import NamedTuple

from timeloom_core import instants
from timeloom_core.instants import CYCLE_DAYS, CYCLE_YEARS, DAY
from timeloom_core.timeml.values import Grain, period

_EPOCH = datetime(1970, 1, 1)
_PARTIAL = re.compile(r"XXXX-(?:(0[1-9]|1[0-2])(?:-(\d\d))?|WXX-([1-7])|XX-XX)(?:T([\w:]{2,8}))?")
_PARTS = {
    "WI": "winter", "SP": "spring", "SU": "summer", "FA": "autumn", "MO": "morning",
    "MI": "midday", "AF": "afternoon", "EV": "evening", "NI": "night", "DT": "daytime",
}  # fmt: skip


class Moment(NamedTuple):
    """A time in any year. `clock` has the right month, day and hour, but a stand-in year."""

    year: int
    clock: datetime

    @classmethod
    def at(cls, seconds: float) -> "Moment":
        cycles, rest = divmod(seconds, CYCLE_DAYS * DAY)
        clock = _EPOCH + timedelta(seconds=rest)
        return cls(clock.year + int(cycles) * CYCLE_YEARS, clock)

    @property
    def era_year(self) -> int:
        """The year as historians count it: -44 is 44 BC, and there is no year 0."""
        return self.year if self.year > 0 else self.year - 1

    @property
    def grain(self) -> Grain:
        """The largest unit of the calendar that begins at this moment."""
        if self.clock.hour or self.clock.minute or self.clock.second:
            return "second" if self.clock.second else "minute"
        return "day" if self.clock.day > 1 else "month" if self.clock.month > 1 else "year"

    def name(self, grain: Grain) -> str:
        year = _year(self.era_year)
        month = f"{month_abbr[self.clock.month]} {year}"
        day = f"{self.clock.day} {month}"
        match grain:
            case "year":
                return year
            case "month":
                return month
            case "week" | "weekend":
                return f"{grain} of {day}"
            case "hour" | "minute":
                return f"{day}, {self.clock:%H:%M}"
            case "second":
                return f"{day}, {self.clock:%H:%M:%S}"
            case _:
                return day


def local_seconds(bound: str) -> float:
    return instants.seconds(bound[: bound.index("T") + len("T00:00:00")])


def name_moment(seconds: float) -> str:
    moment = Moment.at(seconds)
    return moment.name(moment.grain)


def name_value(value: str) -> str:
    """A TIMEX3 value in words. One that has none is left as it is."""
    if (found := period(value)) is None:
        return _name_partial(value)
    begin = Moment(found.year, found.begin)
    last = Moment(found.end.year + found.cycles * CYCLE_YEARS - 1, found.end)
    part = _PARTS.get(value[-2:], value[-2:])
    match found.grain:
        case "decade" if begin.year > 0:
            return f"{begin.year}s"
        case "decade" | "century" | "millennium":
            return f"{begin.name('year')} to {last.name('year')}"
        case "season" | "quarter" | "half":
            return f"{part} {name_value(value[:-3])}"
        case "daypart":
            return f"{begin.name('day')}, {part}"
        case _:
            zone = f" {found.offset}" if found.offset else ""
            return begin.name(found.grain) + zone


def _name_partial(value: str) -> str:
    if (match := _PARTIAL.fullmatch(value)) is None:
        return value
    month, day, weekday, time = match.groups("")
    if month:
        date, unknown = f"{day.lstrip('0')} {month_abbr[int(month)]}".strip(), "year unknown"
    else:
        date, unknown = weekday and day_name[int(weekday) - 1], "date unknown"
    return ", ".join(filter(None, [date, _PARTS.get(time, time), unknown]))


def _year(era_year: int) -> str:
    if era_year < 0:
        return f"{-era_year} BC"
    return f"AD {era_year}" if era_year < 1000 else str(era_year)
