"""Which Friday, which 14th and which May is meant."""

from collections.abc import Iterable
from datetime import timedelta
from enum import Enum, auto

from timeloom_core.time.moments import DAY as SECONDS_IN_DAY
from timeloom_core.time.values import stretch_of, write, write_year
from timeloom_timex.normalise.anchors import DAY, MONTH, WEEK, Anchor
from timeloom_timex.normalise.parts import Parts
from timeloom_timex.normalise.resolving.fields import in_year


class Lean(Enum):
    LAST = auto()  # wholly before the anchor
    BACK = auto()  # before it or holding it
    SAME = auto()  # in the anchor's own week or year
    RECENT = auto()  # behind, unless it is just ahead
    NEAREST = auto()
    ONWARD = auto()  # near, but sooner ahead than behind, as in a story
    UPCOMING = auto()  # as in a timetable: ahead, unless it has only just gone
    FORWARD = auto()  # after it or holding it
    NEXT = auto()  # wholly after it


# The share of a cycle that may lie before the anchor, for the leans that look both ways.
_SHARE_BEHIND = {Lean.RECENT: 0.75, Lean.NEAREST: 0.55, Lean.ONWARD: 0.3, Lean.UPCOMING: 0.18}
_DAYS_IN_YEAR, _DAYS_IN_MONTH = 365, 30
_SATURDAY = 6
_LONGEST_WAIT = 15  # months


def nearest_year(
    parts: Parts, anchor: Anchor | None, lean: Lean, limit: int | None = None
) -> str | None:
    """`limit` is the year that the story will have reached by its next full date."""
    if anchor is None or anchor.year is None or not anchor.fineness:
        return in_year(parts, None)
    year = anchor.year
    if anchor.stretch.grain == "year":
        return in_year(parts, year + (lean is Lean.NEXT) - (lean is Lean.LAST))
    if parts.year_part == "WI" and anchor.moment.month > 6:
        year += 1  # the nearest winter is next year's
    value = in_year(parts, year)
    is_leap_day = (parts.month, parts.day) == (2, 29)
    step = _cycles_away(f"{write_year(year)}-03-01" if is_leap_day else value, anchor, lean)
    if step > 0 and limit == year:
        step = 0
    if parts.weekday and parts.day:
        years = (year + near for near in (step, 0, -1, 1))
        return _first_that_fits([in_year(parts, near) for near in years], parts)
    value = in_year(parts, year + step) if step else value
    return in_year(parts, None) if is_leap_day and stretch_of(value) is None else value


def nearest_month(parts: Parts, anchor: Anchor | None, lean: Lean) -> str | None:
    if anchor is None or anchor.fineness < MONTH:
        return in_year(parts, anchor.year if anchor and anchor.fineness else None)

    def in_month(step: int) -> str | None:
        years, month = divmod(anchor.moment.month - 1 + step, 12)
        return in_year(parts, None if anchor.year is None else anchor.year + years, month + 1)

    if anchor.fineness == MONTH:
        return in_month(0)
    days_ahead = (parts.day or 0) - anchor.moment.day
    step = _step(days_ahead, days_ahead + 1, lean, _DAYS_IN_MONTH)
    # Not every month has a 31st, and a Friday the 13th can be over a year away.
    onward = -1 if lean in (Lean.LAST, Lean.BACK, Lean.RECENT) else 1
    return _first_that_fits((in_month(step + onward * n) for n in range(_LONGEST_WAIT)), parts)


def nearest_weekday(parts: Parts, anchor: Anchor | None, lean: Lean) -> str | None:
    if parts.weekday is None or parts.weekday == "WD":
        return None
    if anchor is None or anchor.year is None or anchor.fineness < WEEK:
        return f"XXXX-WXX-{parts.weekday}"
    is_weekend = parts.weekday == "WE"
    ahead = (_SATURDAY if is_weekend else int(parts.weekday)) - anchor.moment.isoweekday()
    if anchor.fineness >= DAY:
        ahead += 7 * _step(ahead, ahead + 1 + is_weekend, lean, 7)
    if lean is Lean.NEXT and ahead == 1 and not (parts.pointer and parts.pointer.from_story):
        ahead += 7  # nobody calls tomorrow "next Friday"
    if not is_weekend:
        return anchor.day(ahead)
    week = write(anchor.moment + timedelta(ahead), "week", anchor.cycles)
    return week and f"{week}-WE"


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
        case Lean.NEXT:
            return int(begins <= 0)
    middle = (begins + ends - 1) / 2 / cycle
    return (middle < -_SHARE_BEHIND[lean]) - (middle > 1 - _SHARE_BEHIND[lean])


def _first_that_fits(values: Iterable[str | None], parts: Parts) -> str | None:
    """The first that exists and falls on the weekday named, or else simply the first."""
    first = None
    for value in values:
        first, found = first or value, stretch_of(value)
        if found and parts.weekday in (None, "WE", str(found.low.clock.isoweekday())):
            return value
    return first
