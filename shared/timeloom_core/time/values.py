"""TIMEX3 values as stretches of the calendar. docs/values.md tabulates the conventions."""

import re
from datetime import datetime, timedelta
from functools import lru_cache

from timeloom_core.time.moments import CYCLE_YEARS, DAY, Moment, read_offset
from timeloom_core.time.stretches import Grain, Stretch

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


@lru_cache(maxsize=4096)
def stretch_of(value: str | None) -> Stretch | None:
    """None for what has no place on the calendar: XXXX, PAST_REF, a duration, 30 February."""
    match = _VALUE.fullmatch(value or "")
    try:
        return _stretch(match) if match else None
    except ValueError:
        return None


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


def _stretch(match: re.Match[str]) -> Stretch | None:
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
        return Stretch(Moment.of(begin, cycles), Moment.of(end, cycles), grain)
    return _within_day(begin, match, cycles) if grain == "day" else None


def _within_day(day: datetime, match: re.Match[str], cycles: int) -> Stretch | None:
    daypart, hour, minute, second, offset = match.groups()[8:]
    if daypart:
        begin, end = (day + timedelta(hours=hours) for hours in DAY_PARTS[daypart])
        return Stretch(Moment.of(begin, cycles), Moment.of(end, cycles), "daypart")
    seconds = int(hour) * 3600 + int(minute or 0) * 60 + int(second or 0)
    if seconds > DAY or int(minute or 0) > 59 or int(second or 0) > 60:
        return None
    begin = day.replace(tzinfo=read_offset(offset) if offset else None) + timedelta(0, seconds)
    grain: Grain = "second" if second else "minute" if minute else "hour"
    end = begin + timedelta(0, 1 if second else 60 if minute else 3600)
    return Stretch(Moment.of(begin, cycles), Moment.of(end, cycles), grain)


def _month(year: int, months: int) -> datetime:
    return datetime(year + months // 12, months % 12 + 1, 1)
