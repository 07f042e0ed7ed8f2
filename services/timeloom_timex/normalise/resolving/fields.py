"""Writing the named fields of a date, once its year or month is known."""

from datetime import timedelta

from dateutil.relativedelta import relativedelta, weekday

from timeloom_core.time.values import stretch_of, write, write_year
from timeloom_timex.normalise.anchors import STAND_IN_YEAR, UNKNOWN_YEAR
from timeloom_timex.normalise.parts import CLOCK_UNITS, UNITS, Date, Unreadable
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


def in_year(date: Date, year: int | None, month: int | None = None) -> str | None:
    """The value that a date has in a year, which may be unknown. It may not exist."""
    name = UNKNOWN_YEAR if year is None else write_year(year)
    if name is None or date.month == 0:
        return None
    month, day, part = date.month or month, date.day, date.year_part
    if date.holiday and not (month and day):
        if (found := month_and_day(date.holiday, year)) is None:
            return f"{name}-XX-XX"
        month, day = found
    frame = f"{name}-{month:02}" if month else f"{name}-{part}" if part else name
    if date.nth:
        return nth_in(frame, date)
    if day is not None:
        return f"{frame}-{day:02}" if month else f"{name}-XX-{day:02}"
    if date.weekday is None:
        return frame
    if date.is_numbered_week:
        return f"{frame}-{date.weekday}"
    return f"{frame}-XX" if month else f"{name}-WXX-{date.weekday}"  # "a Monday in May"


def nth_in(frame: str | None, date: Date) -> str | None:
    """The first Monday, the last day or the second week of a longer period."""
    place, unit = date.nth or (1, "day")
    if (whole := stretch_of(frame)) is None:
        is_in_month = date.month and unit in ("day", "weekday")
        return f"XXXX-{date.month:02}-XX" if is_in_month else UNKNOWN.get(unit, UNKNOWN["day"])
    if abs(place) > _DAYS_IN_YEAR:
        return None
    first, cycles = whole.low.clock, whole.low.cycles
    end = first + timedelta(0, whole.length)
    origin = first if place > 0 else end - timedelta(1)
    further = place - 1 if place > 0 else place + 1
    if unit in ("day", "month"):
        found = origin + (timedelta(further) if unit == "day" else relativedelta(months=further))
    else:
        # As in ISO 8601, a week belongs to the month that holds its Thursday.
        named = date.weekday or ""
        index = int(named) - 1 if named.isdigit() else _SATURDAY if named == "WE" else _THURSDAY
        found = origin + relativedelta(weekday=weekday(index, place))
    if not first <= found < end:
        return None
    if date.weekday == "WE" or (unit == "week" and not date.weekday):
        return f"{write(found, 'week', cycles)}" + ("-WE" if date.weekday else "")
    return write(found, "month" if unit == "month" else "day", cycles)


def existing(value: str | None) -> str:
    """Refuse 30 February, the 13th month and the like."""
    known = (value or "").replace(UNKNOWN_YEAR, STAND_IN_YEAR, 1).replace("-XX", "-01")
    if value and ("X" in known or known.endswith("_REF") or stretch_of(known)):
        return value
    raise Unreadable("there is no such date")
