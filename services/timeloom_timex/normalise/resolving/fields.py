"""Writing the named fields of a date, once its year or month is known."""

from datetime import timedelta

from dateutil.relativedelta import relativedelta, weekday

from timeloom_core.time.values import stretch_of, write, write_year
from timeloom_timex.normalise.anchors import STAND_IN_YEAR, UNKNOWN_YEAR
from timeloom_timex.normalise.parts import CLOCK_UNITS, UNITS, Parts
from timeloom_timex.normalise.resolving.feasts import month_and_day

_SATURDAY, _THURSDAY = 5, 3
_DAYS_IN_YEAR = 366
# The value of a date that could be anywhere, by the unit that it is counted in.
UNKNOWN = (
    dict.fromkeys(UNITS, "XXXX")
    | dict.fromkeys(CLOCK_UNITS, "XXXX-XX-XXTXX:XX")
    | dict.fromkeys(("week", "fortnight"), "XXXX-WXX")
    | {"day": "XXXX-XX-XX", "month": "XXXX-XX", "quarter": "XXXX-QX", "half": "XXXX-HX"}
)


def in_year(parts: Parts, year: int | None, month: int | None = None) -> str | None:
    """The value that the parts have in a year, which may be unknown. It may not exist."""
    name = UNKNOWN_YEAR if year is None else write_year(year)
    month, day = parts.month or month, parts.day
    if name is None or parts.month == 0:
        return None
    if parts.holiday and not (month and day):
        if (found := month_and_day(parts.holiday, year)) is None:
            return f"{name}-XX-XX"
        month, day = found
    if month is None and parts.year_part:
        is_day = parts.year_part[0] == "W" and parts.year_part[1].isdigit() and parts.weekday
        return f"{name}-{parts.year_part}" + (f"-{parts.weekday}" if is_day else "")
    if parts.nth:
        return _nth(parts, parts.nth, year, month)
    if month is None:
        return name if day is None else f"{name}-XX-{day:02}"
    return f"{name}-{month:02}" if day is None else f"{name}-{month:02}-{day:02}"


def _nth(parts: Parts, nth: tuple[int, str], year: int | None, month: int | None) -> str | None:
    """The first Monday, the last day or the second week of a month or of a year."""
    place, unit = nth
    if year is None:
        return (
            UNKNOWN["week"]
            if unit == "week"
            else f"XXXX-{month:02}-XX"
            if month
            else UNKNOWN["day"]
        )
    start = stretch_of(f"{write_year(year)}-{month:02}" if month else write_year(year))
    if start is None or place > _DAYS_IN_YEAR:
        return None
    first, cycles = start.low.clock, start.low.cycles
    end = first + timedelta(0, start.length)
    origin = first if place > 0 else end - timedelta(1)
    if unit == "day":
        found = origin + timedelta(max(place - 1, 0))
    else:
        # As in ISO 8601, a week belongs to the month that holds its Thursday.
        named = parts.weekday or ""
        index = int(named) - 1 if named.isdigit() else _SATURDAY if named == "WE" else _THURSDAY
        found = origin + relativedelta(weekday=weekday(index, place))
    if not first <= found < end:
        return None
    if unit == "week" or parts.weekday == "WE":
        return f"{write(found, 'week', cycles)}" + ("-WE" if parts.weekday == "WE" else "")
    return write(found, "day", cycles)


def exists(value: str) -> bool:
    """False for 30 February, the 13th month and the like."""
    known = value.replace(UNKNOWN_YEAR, STAND_IN_YEAR, 1).replace("-XX", "-01")
    return "X" in known or known.endswith("_REF") or stretch_of(known) is not None
