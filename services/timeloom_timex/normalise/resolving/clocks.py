"""Adding a time of day to the day that has been resolved."""

from timeloom_core.english.tense import AHEAD
from timeloom_core.time.values import DAY_PARTS
from timeloom_timex.normalise.anchors import CLOCK, DAY, Anchor
from timeloom_timex.normalise.context.discourse import Discourse
from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.parts import Parts, Time
from timeloom_timex.normalise.times import (
    FIRST_MORNING_HOUR,
    minute_of_day,
    write_clock,
    write_offset,
)

_EVENING_HOUR = DAY_PARTS["EV"][0]
_LONGEST_LULL = 4 * 60  # minutes, between two times that are told in order


def with_time(
    day: str, parts: Parts, anchor: Anchor | None, expression: Expression, discourse: Discourse
) -> str:
    """`anchor` is what the day was counted from."""
    known = Anchor.of("", day)
    if day.count("-") < 2 or (known and known.fineness < DAY):
        return _without_day(day, parts, expression)
    if (clock := parts.time.clock) is None:
        return f"{day}T{parts.time.day_part}"
    story = anchor if anchor is not discourse.reference and not parts.names_date else None
    parts = _in_sequence(parts, story, expression)
    time, days_later = write_clock(parts, clock, expression.assumptions)
    days_later += expression.days_later
    if not (parts.names_date or parts.time.day_part):
        is_midnight = time == "T24:00" and not expression.phrase.startswith("24")
        if is_midnight and anchor and not story and expression.tense not in (None, *AHEAD):
            time = "T00:00"  # a midnight that has been is the one that began the day
        days_later += bool(story and _is_past_midnight(time, story, expression))
    value = ((known.day(days_later) or day) if known and days_later else day) + time
    if (zone := parts.time.zone) is None:
        return value
    offset = write_offset(zone, value, discourse.zone)
    if offset is None:
        expression.assumptions.append(f"no offset, since that of {zone[1]} is not certain")
    return value + (offset or "")


def _without_day(period: str, parts: Parts, expression: Expression) -> str:
    """As in "a May morning" and "next week at 5 pm"."""
    if not parts.time.clock:
        time = f"T{parts.time.day_part}"
    else:
        time = write_clock(parts, parts.time.clock, expression.assumptions)[0]
    expression.assumptions.append(f"the day is somewhere in {period}")
    year, _, rest = period.partition("-")
    month = rest if rest.isdigit() else "XX"
    return f"{year if year[-4:].isdigit() else 'XXXX'}-{month}-XX{time}"


def _in_sequence(parts: Parts, story: Anchor | None, expression: Expression) -> Parts:
    """After "03:15", "4:30" is in the morning too, and after "7 pm", "8" is in the evening."""
    day_part, clock, meridiem, _ = parts.time
    if (
        story is None
        or story.fineness < CLOCK
        or not clock
        or clock.settled
        or day_part
        or meridiem
    ):
        return parts
    last = story.moment.hour * 60 + story.moment.minute
    for half in ("am", "pm"):
        guess = parts | Time(meridiem=half)
        if 0 <= (minute_of_day(guess) or 0) - last <= _LONGEST_LULL:
            expression.assumptions.append(f"the hour is {half}, like the time before it")
            return guess
    return parts


def _is_past_midnight(time: str, story: Anchor, expression: Expression) -> bool:
    """As in "from 10 pm to 2 am", or "by 4 am" after a fire on Monday night."""
    if "T" not in story.value:
        return False
    if expression.range and expression.follows:
        return time < f"T{story.moment:%H:%M}"
    return story.moment.hour >= _EVENING_HOUR and int(time[1:3]) < FIRST_MORNING_HOUR
