"""TIMEX3 values as stretches of the calendar. docs/values.md tabulates the conventions."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Literal, NamedTuple

from dateutil.relativedelta import relativedelta

from timeloom_core.instants import CYCLE_DAYS, CYCLE_YEARS, DAY
from timeloom_core.wire.recognize import Bounds

Grain = Literal[
    "second", "minute", "hour", "daypart", "day", "weekend", "week", "month", "season",
    "quarter", "half", "year", "decade", "century", "millennium",
]  # fmt: skip

# The first month, counted from January as 0, and the number of months. Seasons are the northern
# meteorological ones, and a winter belongs to the year of its January.
YEAR_PARTS: dict[str, tuple[Grain, int, int]] = {
    "WI": ("season", -1, 3), "SP": ("season", 2, 3), "SU": ("season", 5, 3), "FA": ("season", 8, 3),
    "Q1": ("quarter", 0, 3), "Q2": ("quarter", 3, 3), "Q3": ("quarter", 6, 3),
    "Q4": ("quarter", 9, 3), "H1": ("half", 0, 6), "H2": ("half", 6, 6),
}  # fmt: skip
# Hours from midnight. A night runs into the next day.
DAY_PARTS = {
    "MO": (6, 12), "MI": (11, 14), "AF": (12, 18), "EV": (18, 22), "NI": (21, 30), "DT": (6, 18)
}  # fmt: skip

_BY_DIGITS: dict[int, Grain] = {4: "year", 3: "decade", 2: "century", 1: "millennium"}
_EPOCH = datetime(1970, 1, 1)
_VALUE = re.compile(
    r"""(?P<bc>BC)?(?:(?P<years>\d{1,3})X{0,3}|(?P<year>\d{4})(?:-(?:
        (?P<part>WI|SP|SU|FA|Q[1-4]|H[12])
        | (?: W(?P<week>\d\d?)(?:-(?P<weekday>[1-7]|WE))? | (?P<month>\d\d)(?:-(?P<day>\d\d))? )
          (?:T(?: (?P<daypart>MO|MI|AF|EV|NI|DT)
                | (?P<hour>\d\d)(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?)?
                  (?P<offset>Z|[+-]\d\d(?::?\d\d)?)? ))?
    ))?)""",
    re.VERBOSE | re.ASCII,
)
_AMOUNT = r"(?:(\d{1,9}(?:\.\d+)?)%s)?"
_DURATION = re.compile(
    "P"
    + "".join(_AMOUNT % unit for unit in ("ML", "CE", "DE", "Y", "Q", "M", "W", "D"))
    + "(?:T{})?".format("".join(_AMOUNT % unit for unit in "HMS")),
    re.ASCII,
)
# What each group of _DURATION counts: its grain, its months and its seconds.
_DURATION_UNITS: tuple[tuple[Grain, int, int], ...] = (
    ("year", 12_000, 0), ("year", 1200, 0), ("year", 120, 0), ("year", 12, 0), ("month", 3, 0),
    ("month", 1, 0), ("week", 0, 7 * DAY), ("day", 0, DAY), ("minute", 0, 3600),
    ("minute", 0, 60), ("second", 0, 1),
)  # fmt: skip


class Period(NamedTuple):
    """A half-open stretch of the local clock.

    `datetime` cannot hold every year, so the true dates lie `cycles` times 400 years later.
    """

    begin: datetime
    end: datetime
    grain: Grain
    cycles: int = 0
    offset: tzinfo | None = None

    @property
    def year(self) -> int:
        """The astronomical year in which it begins: 0 is 1 BC."""
        return self.begin.year + self.cycles * CYCLE_YEARS

    def bounds(self, zone: tzinfo | None = None) -> Bounds:
        zone = self.offset or zone
        return Bounds(
            begins_at=_iso(self.begin, self.cycles, zone),
            ends_before=_iso(self.end, self.cycles, zone),
        )


@lru_cache(maxsize=4096)
def period(value: str | None) -> Period | None:
    """None for what has no place on the calendar: XXXX, PAST_REF, a duration, 30 February."""
    match = _VALUE.fullmatch(value or "")
    try:
        return _period(match) if match else None
    except ValueError:
        return None


def extent(value: str | None) -> tuple[float, float] | None:
    """Half-open seconds since 1970 on the local clock: an offset in the value is ignored."""
    if (found := period(value)) is None:
        return None
    cycles = found.cycles * CYCLE_DAYS * DAY
    return (
        (found.begin - _EPOCH).total_seconds() + cycles,
        (found.end - _EPOCH).total_seconds() + cycles,
    )


def bounds(value: str | None, zone: tzinfo | None = None) -> Bounds | None:
    """The value's interval, with its own offset or else that of `zone`."""
    found = period(value)
    return found.bounds(zone) if found else None


def shift(value: str | None, duration: str | None, sign: int) -> str | None:
    """The value that lies `duration` after (`sign` 1) or before (-1) another.

    The result is no finer than either: two years after a day is a year. None when the duration
    is vague, or the value too coarse for it, as a month is for three days.
    """
    start, length = period(value), _length(duration or "")
    if value is None or start is None or length is None:
        return None
    grain, months, seconds = length
    clocked = start.grain in ("second", "minute", "hour")
    daily = clocked or start.grain in ("day", "daypart")
    match grain:
        case "year":
            fine_enough = len(value.removeprefix("BC").rstrip("X")) >= 4
        case "month":
            fine_enough = daily or start.grain in ("weekend", "week", "month")
        case "week" if start.grain in ("week", "weekend"):
            fine_enough = True
        case "week" | "day":
            fine_enough, grain = daily, "day"
        case _:
            fine_enough = clocked
    if not fine_enough:
        return None
    # A winter, or a week, can begin in the year before the one that it is named after.
    origin = start.begin if daily else start.begin + (start.end - start.begin) / 2
    cycles, months = divmod(sign * months, 12 * CYCLE_YEARS)
    try:
        moment = origin + relativedelta(months=months, seconds=sign * seconds)
    except (OverflowError, ValueError):
        return None
    if grain == "minute" and start.grain == "second":
        grain = "second"
    return write(moment.replace(tzinfo=start.offset), grain, start.cycles + cycles)


def write(moment: datetime, grain: Grain, cycles: int = 0) -> str | None:
    """The value of the year, month, week, day, minute or second that holds a moment."""
    year, week, _ = moment.isocalendar() if grain == "week" else (moment.year, 0, 0)
    if (name := write_year(year + cycles * CYCLE_YEARS)) is None or grain == "year":
        return name
    if grain == "week":
        return f"{name}-W{week:02}"
    if grain in ("month", "day"):
        return name + moment.isoformat()[4 : 7 if grain == "month" else 10]
    clock = moment.isoformat(timespec="minutes" if grain == "minute" else "seconds")
    return name + clock[4:].replace("+00:00", "Z")


def write_year(year: int) -> str | None:
    """An astronomical year as TIMEX3 writes it, if four digits can."""
    if not -9998 <= year <= 9999:
        return None
    return f"{year:04}" if year > 0 else f"BC{1 - year:04}"


def read_offset(offset: str) -> timezone:
    """Z, +05, +0530 or +05:30."""
    digits = offset[1:].replace(":", "").ljust(4, "0")
    length = timedelta(hours=int(digits[:2]), minutes=int(digits[2:]))
    return timezone(-length if offset[0] == "-" else length)


def _period(match: re.Match[str]) -> Period | None:
    bc, years, year, part, week, weekday, month, day, daypart, hour, *_ = match.groups()
    digits = year or years
    count = 10 ** (4 - len(digits))
    first = 2 - (int(digits) + 1) * count if bc else int(digits) * count
    cycles = 0 if CYCLE_YEARS < first < 8000 else first // CYCLE_YEARS - 2
    first -= cycles * CYCLE_YEARS
    if week:
        begin = datetime.fromisocalendar(
            first, int(week), 6 if weekday == "WE" else int(weekday or 1)
        )
        grain: Grain = "weekend" if weekday == "WE" else "day" if weekday else "week"
        end = begin + timedelta(2 if weekday == "WE" else 1 if weekday else 7)
    elif day:
        begin, grain = datetime(first, int(month), int(day)), "day"
        end = begin + timedelta(1)
    else:
        if month and not "01" <= month <= "12":
            return None
        grain, skipped, months = (
            ("month", int(month) - 1, 1)
            if month
            else YEAR_PARTS.get(part, (_BY_DIGITS[len(digits)], 0, 12 * count))
        )
        begin, end = _month(first, skipped), _month(first, skipped + months)
    if not (daypart or hour):
        return Period(begin, end, grain, cycles)
    return _within_day(begin, match, cycles) if grain == "day" else None


def _within_day(day: datetime, match: re.Match[str], cycles: int) -> Period | None:
    daypart, hour, minute, second, offset = match.groups()[8:]
    if daypart:
        begin, end = (day + timedelta(hours=hours) for hours in DAY_PARTS[daypart])
        return Period(begin, end, "daypart", cycles)
    seconds = int(hour) * 3600 + int(minute or 0) * 60 + int(second or 0)
    if seconds > DAY or int(minute or 0) > 59 or int(second or 0) > 60:
        return None
    begin = day + timedelta(0, seconds)
    grain: Grain = "second" if second else "minute" if minute else "hour"
    end = begin + timedelta(0, 1 if second else 60 if minute else 3600)
    return Period(begin, end, grain, cycles, read_offset(offset) if offset else None)


def _month(year: int, months: int) -> datetime:
    return datetime(year + months // 12, months % 12 + 1, 1)


def _length(duration: str) -> tuple[Grain, int, int] | None:
    """A duration's finest grain, its whole months and its further seconds."""
    match = _DURATION.fullmatch(duration)
    if match is None or match.lastindex is None:
        return None
    amounts = [float(amount or 0) for amount in match.groups()]
    months = sum(amount * unit[1] for amount, unit in zip(amounts, _DURATION_UNITS, strict=True))
    seconds = sum(amount * unit[2] for amount, unit in zip(amounts, _DURATION_UNITS, strict=True))
    grain = _DURATION_UNITS[match.lastindex - 1][0]
    if grain == "year" and months % 12:
        grain = "month"
    return grain, round(months), round(seconds)


def _iso(moment: datetime, cycles: int, zone: tzinfo | None) -> str:
    text = moment.isoformat()
    if zone is not None:
        # Local mean times have offsets with seconds, which ISO 8601 cannot write.
        text = moment.replace(tzinfo=zone).isoformat()[: len(text) + len("+00:00")]
    if not cycles:
        return text
    year = moment.year + cycles * CYCLE_YEARS
    return (f"{year:04}" if 1 <= year <= 9999 else f"{year:+07}") + text[4:]
