"""Writing clock times and their offsets into values."""

from datetime import tzinfo
from zoneinfo import ZoneInfo

from timeloom_core.time.values import DAY_PARTS, stretch_of
from timeloom_timex.normalise.parts import Clock, Parts, Time, Unreadable

_AMBIGUOUS_ZONE = "?"
_LAST_GUESSED_PM = 5  # people who say "at 4" seldom mean before dawn
FIRST_MORNING_HOUR = DAY_PARTS["MO"][0]
# The hours that nobody would count to a part of the day.
_NEVER = {
    "MO": range(13, 24), "MI": range(16, 24), "AF": range(1, 12), "EV": range(3, 13),
    "NI": range(8, 16),
}  # fmt: skip


def write_clock(parts: Parts, clock: Clock, assumptions: list[str]) -> tuple[str, int]:
    """The time as a value writes it, and the days to add: "1 am tonight" falls tomorrow."""
    hour = _hour(parts.time, clock)
    if hour is None:
        hour = clock.hour
        if not (parts.year.number and hour >= 10):  # "28/12/2022 10:00" is a stamp
            hour += 12 if hour <= _LAST_GUESSED_PM else 0
            assumptions.append(f"the hour is {'before' if hour < 12 else 'after'} noon")
    minutes = hour * 60 + clock.minute
    if minutes > 24 * 60 or clock.minute > 59 or clock.second[:2] > "60":
        raise Unreadable("there is no such time")
    if hour in _NEVER.get(parts.time.day_part or "", ()):
        raise Unreadable("the hour is not in that part of the day")
    days = int(parts.time.day_part in ("NI", "EV") and hour < FIRST_MORNING_HOUR)
    hour, minute = divmod(minutes if minutes >= 0 else minutes + 24 * 60, 60)
    return f"T{hour:02}:{minute:02}" + (f":{clock.second}" if clock.second else ""), days


def _hour(time: Time, clock: Clock) -> int | None:
    """On the 24-hour clock. None if it could be before or after noon."""
    if time.meridiem:
        if (clock.hour > 12 and time.meridiem == "am") or (
            not clock.hour and time.meridiem == "pm"
        ):
            raise Unreadable(f"hour {clock.hour} is not {time.meridiem}")
        return clock.hour if clock.hour > 12 else clock.hour % 12 + 12 * (time.meridiem == "pm")
    if clock.settled and not (clock.second and 0 < clock.hour < 12 and time.day_part):
        return clock.hour
    hour = clock.hour % 12
    match time.day_part:
        case "MO":
            return hour
        case "NI":
            return hour + 12 * (hour >= FIRST_MORNING_HOUR)
        case "EV" if not hour:
            return 0
        case "AF" | "EV":
            return hour + 12
        case "MI" | "DT":
            return hour + 12 * (hour < FIRST_MORNING_HOUR)
    return None


def minute_of_day(parts: Parts) -> int | None:
    """For putting times in order. The small hours of a night come after its evening."""
    try:
        written = parts.time.clock and write_clock(parts, parts.time.clock, [])
    except Unreadable:
        return None
    return written and (24 * written[1] + int(written[0][1:3])) * 60 + int(written[0][4:6])


def write_offset(zone: tuple[str, str], value: str, local: tzinfo | None) -> str | None:
    """The zone's offset at the time of a value; None if that is not known."""
    meaning, name = zone
    if meaning != _AMBIGUOUS_ZONE and "/" not in meaning:
        return meaning
    if (found := stretch_of(value)) is None:
        return None
    # Of a name's several meanings, the request's own zone may be one.
    moment = found.low.clock.replace(tzinfo=ZoneInfo(meaning) if "/" in meaning else local)
    if meaning == _AMBIGUOUS_ZONE and moment.tzname() != name:
        return None
    offset = moment.strftime("%z")
    return "Z" if offset == "+0000" else f"{offset[:3]}:{offset[3:5]}"
