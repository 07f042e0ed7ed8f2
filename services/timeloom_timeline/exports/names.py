"""Values and bounds as a reader would write them."""

import re
from calendar import day_name, month_abbr

from timeloom_core.time.moments import Moment
from timeloom_core.time.stretches import Grain
from timeloom_core.time.values import stretch_of

_PARTIAL = re.compile(
    r"XXXX-(?:(0[1-9]|1[0-2])(?:-(\d\d))?|WXX-([1-7])|XX-XX)(?:T([\w:]{2,8})([+-]\d\d:\d\d)?)?"
)
_PARTS = {
    "WI": "winter", "SP": "spring", "SU": "summer", "FA": "autumn", "MO": "morning",
    "MI": "midday", "AF": "afternoon", "EV": "evening", "NI": "night", "DT": "daytime",
}  # fmt: skip
_AMOUNT = re.compile(r"([\d.]+|X+)([A-Z])")
_DATE_UNITS = {"Y": "year", "M": "month", "W": "week", "D": "day"}
_CLOCK_UNITS = {"H": "hour", "M": "minute", "S": "second"}


def grain_of(moment: Moment) -> Grain:
    """The largest unit of the calendar that begins at this moment."""
    clock = moment.clock
    if clock.hour or clock.minute or clock.second:
        return "second" if clock.second else "minute"
    return "day" if clock.day > 1 else "month" if clock.month > 1 else "year"


def name_moment(moment: Moment, grain: Grain | None = None) -> str:
    clock, year = moment.clock, _year(moment.era_year)
    month = f"{month_abbr[clock.month]} {year}"
    day = f"{clock.day} {month}"
    match grain or grain_of(moment):
        case "year":
            return year
        case "month":
            return month
        case "week" | "weekend":
            return f"{grain} of {day}"
        case "hour" | "minute":
            return f"{day}, {clock:%H:%M}"
        case "second":
            return f"{day}, {clock:%H:%M:%S}"
        case _:
            return day


def name_value(value: str) -> str:
    """A TIMEX3 value in words. One that has none is left as it is."""
    if (found := stretch_of(value)) is None:
        return _name_partial(value)
    begin, last = found.low, Moment.at(found.high.local - 1)
    part = _PARTS.get(value[-2:], value[-2:])
    match found.grain:
        case "decade" if begin.year > 0:
            return f"{begin.year}s"
        case "decade" | "century" | "millennium":
            return f"{name_moment(begin, 'year')} to {name_moment(last, 'year')}"
        case "season" | "quarter" | "half":
            return f"{part} {name_value(value[:-3])}"
        case "daypart":
            return f"{name_moment(begin, 'day')}, {part}"
        case _:
            zone = f" {begin.zone}" if begin.zone else ""
            return name_moment(begin, found.grain) + zone


def name_offset(offset: str, origin: str) -> str:
    """A signed ISO 8601 duration from something: "3 days before admission"."""
    date, _, clock = offset.partition("T")
    amounts = [
        (amount, units.get(letter))
        for part, units in ((date, _DATE_UNITS), (clock, _CLOCK_UNITS))
        for amount, letter in _AMOUNT.findall(part)
    ]
    words = [
        f"{'some' if 'X' in amount else amount} {unit}{'' if amount == '1' else 's'}"
        for amount, unit in amounts
        if amount.strip("0.")
    ]
    if not all(unit for _, unit in amounts):
        words = []
    elif amounts and not words:
        return f"same {'time' if clock else amounts[-1][1]} as {origin}"
    return " ".join([*words, "before" if offset.startswith("-") else "after", origin])


def _name_partial(value: str) -> str:
    if (match := _PARTIAL.fullmatch(value)) is None:
        return value
    month, day, weekday, time, zone = match.groups("")
    time = f"{time} UTC{zone}" if zone else time
    if month:
        date, unknown = f"{day.lstrip('0')} {month_abbr[int(month)]}".strip(), "year unknown"
    else:
        date, unknown = weekday and day_name[int(weekday) - 1], "date unknown"
    return ", ".join(filter(None, [date, _PARTS.get(time, time), unknown]))


def _year(era_year: int) -> str:
    if era_year < 0:
        return f"{-era_year} BC"
    return f"AD {era_year}" if era_year < 1000 else str(era_year)
