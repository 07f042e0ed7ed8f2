"""Counting from an anchor: "last quarter", "three days later"."""

from calendar import monthrange
from datetime import UTC, timedelta, tzinfo

from timeloom_core.time.durations import shift
from timeloom_core.time.stretches import Grain
from timeloom_core.time.values import stretch_of, write, write_year
from timeloom_timex.normalise.anchors import CLOCK, DAY, MONTH, WEEK, YEAR, Anchor
from timeloom_timex.normalise.parts import Amount, Parts, Pointer
from timeloom_timex.normalise.resolving.durations import write_duration
from timeloom_timex.normalise.resolving.fields import UNKNOWN

_DIGITS_DROPPED = {"year": 0, "decade": 1, "century": 2, "millennium": 3}
_MONTHS_IN = {"quarter": 3, "half": 6}


def step_from(
    anchor: Anchor | None, unit: str, step: int, fiscal_start: int | None = None
) -> str | None:
    """The day, week, month or longer period that lies `step` after the one holding the anchor."""
    if anchor is None:
        return UNKNOWN[unit]
    if unit == "day":
        return anchor.day(step) if anchor.fineness >= DAY else UNKNOWN[unit]
    if unit == "month" and anchor.fineness >= MONTH:
        year, month = divmod(anchor.moment.month - 1 + step, 12)
        name = UNKNOWN["year"] if anchor.year is None else write_year(anchor.year + year)
        return name and f"{name}-{month + 1:02}"
    if anchor.year is None:
        return UNKNOWN[unit]
    if unit == "week" and anchor.fineness >= WEEK:
        return write(anchor.moment + timedelta(weeks=step), "week", anchor.cycles)
    # Months since year 0. A fiscal year takes the name of the calendar year in which it ends.
    months = 12 * anchor.year + anchor.moment.month - 1 + (13 - (fiscal_start or 1)) % 12
    if unit in _MONTHS_IN and (anchor.fineness >= MONTH or anchor.stretch.grain == unit):
        year, month = divmod(months + step * _MONTHS_IN[unit], 12)
        name = write_year(year)
        return name and f"{name}-{unit[0].upper()}{month // _MONTHS_IN[unit] + 1}"
    if unit in _DIGITS_DROPPED and (anchor.fineness >= YEAR or unit != "year"):
        dropped = _DIGITS_DROPPED[unit]
        name = write_year(months // 12 + step * 10**dropped)
        return name and name[: len(name) - dropped]
    return UNKNOWN[unit]


def offset_from(anchor: Anchor | None, parts: Parts, zone: tzinfo | None) -> str | None:
    """The date that lies a length before or after the anchor, no finer than that length."""
    number, unit = parts.count.length[-1]
    sign, from_story = parts.count.direction or Pointer(0)
    if number is None and not from_story:
        return "PAST_REF" if sign < 0 else "FUTURE_REF"
    if number is None or anchor is None or parts.count.business:
        return UNKNOWN[unit]
    if anchor.stretch.grain == "quarter" and parts.count.length == ((1, "year"),):
        return step_from(anchor, "quarter", 4 * sign)
    if unit == "quarter":
        return step_from(anchor, unit, round(number) * sign)
    duration = write_duration(parts.count.length)
    if "T" in duration and anchor.fineness < CLOCK:
        duration = (
            duration.partition("T")[0] if unit == "day" else _in_whole_days(parts.count.length)
        )
    elif "T" in duration and zone and not (anchor.stretch.low.is_zoned or anchor.cycles):
        return _across_clock_changes(anchor, duration, sign, zone)
    value = shift(anchor.value, duration, sign)
    found = Anchor.of("", value)
    if found is None or (anchor.year is None and found.fineness <= YEAR):
        return UNKNOWN[unit]
    if parts.count.origin and found.fineness < DAY <= anchor.fineness:
        # "A year ago today" keeps its day.
        month = (found if found.fineness == MONTH else anchor).moment.month
        year = found.year or 0
        day = min(anchor.moment.day, monthrange(year, month)[1])
        value = f"{write_year(year)}-{month:02}-{day:02}"
    elif (
        unit in ("week", "fortnight")
        and (parts.period.definite or not from_story)
        and not (parts.count.origin or parts.names_time)
    ):
        value = write(found.moment, "week", found.cycles)
    return anchor.masked(value)


def _in_whole_days(length: tuple[Amount, ...]) -> str:
    """Forty-eight hours after a day is a day, but which day five hours lead to is not known."""
    number, unit = length[0]
    is_whole = len(length) == 1 and unit == "hour" and number and number % 24 == 0
    return f"P{(number or 0) // 24:.0f}D" if is_whole else ""


def _across_clock_changes(anchor: Anchor, duration: str, sign: int, zone: tzinfo) -> str | None:
    """Hours are counted in UTC, since the local clock may have jumped."""
    grain: Grain = "second" if anchor.stretch.grain == "second" else "minute"
    start = anchor.stretch.low.clock.replace(tzinfo=zone, fold=anchor.moment.fold)
    end = stretch_of(shift(write(start.astimezone(UTC), grain), duration, sign))
    if end is None or end.low.cycles:
        return None
    local = end.low.clock.replace(tzinfo=UTC).astimezone(zone)
    # An hour that comes twice needs its offset.
    comes_twice = local.replace(fold=1 - local.fold).utcoffset() != local.utcoffset()
    return write(local if comes_twice else local.replace(tzinfo=None), end.grain or grain)
