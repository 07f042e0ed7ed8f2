"""What the statements of a phrase come to, once all its words are read."""

from timeloom_core.english.lexicon import Word
from timeloom_core.timeml.types import Mod
from timeloom_timex.normalise.parts import (
    CLOCK_UNITS,
    Count,
    Date,
    Parts,
    Period,
    Pointer,
    Recurrence,
    Time,
    Unreadable,
)

_HALF_DAYS = {"am": "MO", "pm": "AF"}
_MODS: dict[str, Mod] = {"H1": "START", "Q1": "START", "H2": "END", "Q4": "END"}
_ONCE = Recurrence(True, freq="1X")


def counted_from(parts: Parts, way: Word, rest: Parts | None) -> Parts:
    """Join an offset to what follows its direction: its origin, or its own date or time."""
    count = parts.count
    has_object = way.kind != "direction" or way.takes_object
    if not count.length:
        return _turn(parts, rest)
    if rest is None:
        return parts
    in_hours = count.length[-1].unit in CLOCK_UNITS
    is_point = _is_point(rest) or (in_hours and rest.time.clock is not None)
    is_day = rest.date.weekday or rest.period.unit == "day"
    if is_point and (has_object or (way.meaning == "ago" and is_day)):
        if in_hours:
            return parts & Count(origin=whole(rest))
        # The time in "two days from tomorrow at 5 pm" is that of the result.
        return parts & rest.time & Count(origin=whole(rest._replace(time=Time())))
    if rest.vague == "PRESENT_REF" and has_object:
        return parts | Count(direction=Pointer((count.direction or Pointer(0)).step))
    if has_object and not (rest.names_time and not rest.names_date):
        # An offset from something undated is only a length.
        return parts._replace(count=count._replace(direction=None))
    return parts & rest.year & rest.date & rest.time  # "two days later, on Monday"


def _turn(parts: Parts, origin: Parts | None) -> Parts:
    """Read "the Friday before", "two Fridays ago" and "the third Tuesday after Easter"."""
    step, from_story = parts.count.direction or Pointer(0)
    turns = parts.date.nth[0] if parts.date.nth else 1
    if origin and not origin.names_date and origin.names_time:
        parts, origin = parts & origin.time, None
    if origin:
        origin = whole(origin) if _is_point(origin) else Parts()  # "the Friday before the vote"
    return parts._replace(
        date=parts.date._replace(nth=None),
        period=parts.period._replace(pointer=Pointer(step * turns, from_story)),
        count=Count(origin=origin),
    )


def _is_point(parts: Parts) -> bool:
    is_loose = parts.period.unit and not (parts.period.pointer or parts.date.nth or parts.date.day)
    return parts.names_date and not (parts.recurrence.recurs or parts.date.year_part or is_loose)


def whole(parts: Parts) -> Parts:
    """The parts, if they make one expression."""
    if parts.recurrence == _ONCE and not (parts.count.length or parts.names_date):
        return Parts(vague="PAST_REF")
    parts = _with_time(_with_place(parts))
    if parts.is_duration:
        parts = _as_length(parts)
    elif parts.recurrence.recurs and parts.count.length and (parts.date.nth or parts.date.weekday):
        number, unit = parts.count.length[0]
        if number == 1:  # "the first Monday of every month"
            parts = parts._replace(count=parts.count._replace(length=())) | Period(unit=unit)
    if parts.year.era:
        parts = parts._replace(year=parts.year._replace(no_century=False))
    if parts.names_date or parts.names_time or parts.count.length:
        return parts._replace(vague=None) if parts.vague else parts
    if not (parts.vague or parts.number or parts.recurrence.recurs):
        raise Unreadable("it names no date, time or length")
    return parts


def _with_place(parts: Parts) -> Parts:
    year, date, unit = parts.year, parts.date, parts.period.unit
    part = date.year_part or ""
    is_halved = part[:1] == "H" and (date.month or unit not in (None, "year")) and not date.day
    if (year.span or is_halved) and part[1:].isdigit() and part[0] in "HQ":
        # TIMEX3 has no value for "the first half of May", but it has a modifier.
        return parts._replace(date=date._replace(year_part=None), mod=_MODS.get(part, "MID"))
    if date.nth and date.nth[1] == "day" and date.nth[0] > 0 and date.month:
        return _with_place(parts._replace(date=date._replace(nth=None)) & Date(day=date.nth[0]))
    if part and (date.month or date.holiday or date.day) and not parts.count.length:
        raise Unreadable("it names both a date and a longer part of the year")
    if year.span and (date != Date() or parts.names_time) and not parts.recurrence.recurs:
        raise Unreadable(f"it names no one year of the {year.span}")
    return parts


def _with_time(parts: Parts) -> Parts:
    time = parts.time
    if time.clock or not time.meridiem:
        return parts
    if not parts.names_date:
        raise Unreadable(f'"{time.meridiem}" belongs to no hour')
    return parts._replace(time=Time(time.day_part or _HALF_DAYS[time.meridiem]))  # "Friday pm"


def _as_length(parts: Parts) -> Parts:
    date = parts.date
    names_day = date.weekday or date.day or date.holiday or parts.period.unit == "day"
    if names_day and parts.count.length == ((1, "day"),):
        return parts._replace(count=Count())  # "all day tomorrow"
    is_dated = date.month or parts.year.number is not None or parts.period.unit
    if names_day or is_dated:
        raise Unreadable("it names both a length and a date")
    return parts
