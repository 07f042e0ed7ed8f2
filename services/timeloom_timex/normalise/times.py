"""Writing clock times and their offsets into values."""

from datetime import tzinfo
from zoneinfo import ZoneInfo

from timeloom_core.time.values import DAY_PARTS, stretch_of
from timeloom_timex.normalise.parts import Clock, Parts

_AMBIGUOUS_ZONE = "?"
_LAST_GUESSED_PM = 5  # people who say "at 4" seldom mean before dawn
FIRST_MORNING_HOUR = DAY_PARTS["MO"][0]


def write_clock(parts: Parts, clock: Clock, assumptions: list[str]) -> tuple[str, int] | None:
    """The time as a value writes it, and the days to add: "1 am tonight" falls tomorrow."""
    hour = clock.hour
    if hour > 24 or clock.minute > 59 or clock.second[:2] > "60":
        return None
    if parts.meridiem and hour <= 12:
        hour = hour % 12 + (12 if parts.meridiem == "pm" else 0)
    elif not clock.settled and parts.day_part:
        early = parts.day_part == "MO" or (
            parts.day_part == "NI" and hour % 12 < FIRST_MORNING_HOUR
        )
        hour = hour % 12 + (0 if early else 12)
    elif not clock.settled and not (parts.year and hour >= 10):  # "28/12/2022 10:00" is a stamp
        hour += 12 if hour <= _LAST_GUESSED_PM else 0
        assumptions.append(f"the hour is {'before' if hour < 12 else 'after'} noon")
    days = int(parts.day_part == "NI" and hour < FIRST_MORNING_HOUR)
    minutes = hour * 60 + clock.minute
    if minutes > 24 * 60:
        return None
    hour, minute = divmod(minutes if minutes >= 0 else minutes + 24 * 60, 60)
    return f"T{hour:02}:{minute:02}" + (f":{clock.second}" if clock.second else ""), days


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
