"""TIMEX3 durations, and counting them from a value."""

import re

from dateutil.relativedelta import relativedelta

from timeloom_core.time.moments import CYCLE_YEARS, DAY
from timeloom_core.time.stretches import Grain
from timeloom_core.time.values import stretch_of, write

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


def shift(value: str | None, duration: str | None, sign: int) -> str | None:
    """The value that lies `duration` after (`sign` 1) or before (-1) another.

    The result is no finer than either: two years after a day is a year. None when the duration
    is vague, or the value too coarse for it, as a month is for three days.
    """
    start, length = stretch_of(value), length_of(duration or "")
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
    origin = start.low if daily else start.middle
    cycles, months = divmod(sign * months, 12 * CYCLE_YEARS)
    try:
        moment = origin.clock + relativedelta(months=months, seconds=sign * seconds)
    except (OverflowError, ValueError):
        return None
    if grain == "minute" and start.grain == "second":
        grain = "second"
    return write(moment.replace(tzinfo=start.low.zone), grain, origin.cycles + cycles)


def length_of(duration: str) -> tuple[Grain, int, int] | None:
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
