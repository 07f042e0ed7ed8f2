"""Which Friday, which 14th and which May is meant."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from enum import Enum, auto

from timeloom_core.time.moments import DAY as SECONDS_IN_DAY
from timeloom_core.time.values import stretch_of, write, write_year
from timeloom_timex.normalise.anchors import DAY, MONTH, WEEK, Anchor
from timeloom_timex.normalise.parts import Date
from timeloom_timex.normalise.resolving.fields import UNKNOWN, in_year


class Lean(Enum):
    LAST = auto()  # wholly before the anchor
    BACK = auto()  # before it or holding it
    MOSTLY_BACK = auto()  # unless that is nearly a whole cycle away
    SAME = auto()  # in the anchor's own week or year
    RECENT = auto()  # behind, unless it is just ahead
    NEAREST = auto()
    ONWARD = auto()  # near, but sooner ahead than behind
    AS_TOLD = auto()  # the same, but a story says so when it goes back into another year
    UPCOMING = auto()  # as in a timetable: ahead, unless it has only just gone
    FORWARD = auto()  # after it or holding it
    NEXT = auto()  # wholly after it
    NEXT_BUT_TOMORROW = auto()  # nobody calls tomorrow "next Friday"


# The share of a cycle that may lie before the anchor, for the leans that look both ways.
_SHARE_BEHIND = {
    Lean.MOSTLY_BACK: 0.85,
    Lean.RECENT: 0.75,
    Lean.NEAREST: 0.55,
    Lean.ONWARD: 0.3,
    Lean.AS_TOLD: 0.3,
    Lean.UPCOMING: 0.18,
}
_DAYS_IN_YEAR, _DAYS_IN_MONTH = 365, 30
LAST_JULIAN_YEAR = 1752  # in Britain and its colonies
_SATURDAY = 6
_LONGEST_WAIT = 15  # months
_CLOSE = 21  # days


def nearest_year(
    date: Date, anchor: Anchor | None, lean: Lean, limit: int | None = None, further: int = 0
) -> str | None:
    """`limit` is the year that the story will have reached by its next full date.

    `further` is the cycles to go past the nearest, as in "the summer before last".
    """
    if anchor is None or anchor.year is None or not anchor.fineness:
        return in_year(date, None)
    year = anchor.year
    is_next = lean in (Lean.NEXT, Lean.NEXT_BUT_TOMORROW)
    if anchor.stretch.grain == "year":
        return in_year(date, year + is_next - (lean is Lean.LAST) + further)
    if date.year_part == "WI" and anchor.moment.month > 6:
        year += 1  # the nearest winter is next year's
    value = in_year(date, year)
    is_leap_day = (date.month, date.day) == (2, 29)
    step = _cycles_away(f"{write_year(year)}-03-01" if is_leap_day else value, anchor, lean)
    if (step > 0 and limit == year) or (step < 0 and lean is Lean.AS_TOLD):
        step = 0
    step += further
    if date.weekday and date.day:
        values = [in_year(date, year + near) for near in (step, 0, -1, 1)]
        if year <= LAST_JULIAN_YEAR or _is_close(values[0], anchor):
            return values[0]
        return _first_that_fits(values, date) or in_year(date, None)
    value = in_year(date, year + step) if step else value
    return in_year(date, None) if is_leap_day and stretch_of(value) is None else value


def nearest_month(date: Date, anchor: Anchor | None, lean: Lean) -> str | None:
    if anchor is None or anchor.fineness < MONTH:
        return in_year(date, anchor.year if anchor and anchor.fineness else None)

    def in_month(step: int) -> str | None:
        years, month = divmod(anchor.moment.month - 1 + step, 12)
        return in_year(date, None if anchor.year is None else anchor.year + years, month + 1)

    if anchor.fineness == MONTH:
        return in_month(0)
    days_ahead = (date.day or 0) - anchor.moment.day
    step = _step(days_ahead, days_ahead + 1, lean, _DAYS_IN_MONTH)
    # Not every month has a 31st, and a Friday the 13th can be over a year away.
    onward = -1 if lean in (Lean.LAST, Lean.BACK, Lean.RECENT) else 1
    return _first_that_fits(
        (in_month(step + onward * n) for n in range(_LONGEST_WAIT)), date
    ) or in_month(step)


def nearest_weekday(date: Date, anchor: Anchor | None, lean: Lean, further: int = 0) -> str | None:
    if date.weekday is None or date.weekday == "WD":
        return UNKNOWN["day"]
    if anchor is None or anchor.year is None or anchor.fineness < WEEK:
        return f"XXXX-WXX-{date.weekday}"
    is_weekend = date.weekday == "WE"
    ahead = (_SATURDAY if is_weekend else int(date.weekday)) - anchor.moment.isoweekday()
    if anchor.fineness >= DAY:
        ahead += 7 * _step(ahead, ahead + 1 + is_weekend, lean, 7)
    ahead += 7 * (further + (lean is Lean.NEXT_BUT_TOMORROW and ahead == 1))
    if not is_weekend:
        return anchor.day(ahead)
    week = write(anchor.moment + timedelta(ahead), "week", anchor.cycles)
    return week and f"{week}-WE"


def _is_close(value: str | None, anchor: Anchor) -> bool:
    """So close that a wrong weekday is likelier than another year."""
    found = stretch_of(value)
    return found is not None and abs(found.low.local - anchor.local) <= _CLOSE * SECONDS_IN_DAY


def _cycles_away(value: str | None, anchor: Anchor, lean: Lean) -> int:
    found = stretch_of(value)
    if found is None:
        return 0
    day = anchor.local // SECONDS_IN_DAY
    begins, ends = (int(edge.local // SECONDS_IN_DAY - day) for edge in (found.low, found.high))
    if anchor.fineness < DAY and (found & anchor.stretch).length > 0:
        begins, ends = 0, 1  # "June" holds "3 June" as much as the other way round
    return _step(begins, ends, lean, _DAYS_IN_YEAR)


def _step(begins: int, ends: int, lean: Lean, cycle: int) -> int:
    """How many cycles to move a candidate that begins and ends so many days after the anchor."""
    match lean:
        case Lean.LAST:
            return -(ends > 0)
        case Lean.BACK:
            return -(begins > 0)
        case Lean.SAME:
            return 0
        case Lean.FORWARD:
            return int(ends <= 0)
        case Lean.NEXT | Lean.NEXT_BUT_TOMORROW:
            return int(begins <= 0)
    middle = (begins + ends - 1) / 2 / cycle
    return (middle < -_SHARE_BEHIND[lean]) - (middle > 1 - _SHARE_BEHIND[lean])


def falls_on(day: datetime, weekday: str | None) -> bool:
    number = day.isoweekday()
    return weekday in (None, str(number), "WE" if number >= _SATURDAY else "WD")


def _first_that_fits(values: Iterable[str | None], date: Date) -> str | None:
    """The first that exists and falls on the weekday named."""
    for value in values:
        if (found := stretch_of(value)) and falls_on(found.low.clock, date.weekday):
            return value
    return None
