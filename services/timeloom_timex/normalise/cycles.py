"""Which Friday, which 14th and which May is meant."""

from datetime import timedelta
from enum import Enum, auto

from timeloom_core.instants import CYCLE_DAYS
from timeloom_core.timeml.values import period, write
from timeloom_timex.normalise.anchors import DAY, MONTH, WEEK, Anchor
from timeloom_timex.normalise.fields import in_year
from timeloom_timex.normalise.parts import Parts


class Lean(Enum):
    LAST = auto()  # wholly before the anchor
    BACK = auto()  # before it or holding it
    SAME = auto()  # in the anchor's own week or year
    RECENT = auto()  # behind, unless it is just ahead
    NEAREST = auto()
    STORY = auto()  # near, but stories move on more than they look back
    UPCOMING = auto()  # as in a timetable: ahead, unless it has only just gone
    FORWARD = auto()  # after it or holding it
    NEXT = auto()  # wholly after it


# The share of a cycle that may lie before the anchor, for the leans that look both ways.
_SHARE_BEHIND = {Lean.RECENT: 0.75, Lean.NEAREST: 0.55, Lean.STORY: 0.4, Lean.UPCOMING: 0.25}
_DAYS_IN_YEAR, _DAYS_IN_MONTH = 365, 30
_SATURDAY = 6


def nearest_year(parts: Parts, anchor: Anchor | None, lean: Lean, limit: tuple[int, int | None] | None = None) -> str | None:
    """`limit` is the year and month that the story will have reached by its next full date."""
    if anchor is None or anchor.year is None or not anchor.fineness:
        return in_year(parts, None)
    year = anchor.year
    if anchor.period.grain == "year":
        return in_year(parts, year + (lean is Lean.NEXT) - (lean is Lean.LAST))
    if parts.year_part == "WI" and anchor.moment.month > 6:
        year += 1  # the nearest winter is next year's
    value = in_year(parts, year)
    step = _cycles_away(value, anchor, lean, _DAYS_IN_YEAR)
    if step > 0 and limit and limit[0] == year:
        step = 0
    if parts.day is not None and (parts.weekday or period(value) is None):
        return _first_that_fits([in_year(parts, year + near) for near in _around(step)], parts)
    return in_year(parts, year + step) if step else value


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
    return _first_that_fits([in_month(near) for near in _around(step)], parts)


def nearest_weekday(parts: Parts, anchor: Anchor | None, lean: Lean) -> str | None:
    if parts.weekday is None or parts.weekday == "WD":
        return None
    if anchor is None or anchor.year is None or anchor.fineness < WEEK:
        return f"XXXX-WXX-{parts.weekday}"
    is_weekend = parts.weekday == "WE"
    ahead = (_SATURDAY if is_weekend else int(parts.weekday)) - anchor.moment.isoweekday()
    if anchor.fineness >= DAY:
        ahead += 7 * _step(ahead, ahead + 1 + is_weekend, lean, 7)
    if not is_weekend:
        return anchor.day(ahead)
    week = write(anchor.moment + timedelta(ahead), "week", anchor.period.cycles)
    return week and f"{week}-WE"


def _cycles_away(value: str | None, anchor: Anchor, lean: Lean, cycle: int) -> int:
    found = period(value)
    if found is None:
        return 0
    day = anchor.moment.toordinal() + (anchor.period.cycles - found.cycles) * CYCLE_DAYS
    begins, ends = found.begin.toordinal() - day, found.end.toordinal() - day
    if (
        anchor.fineness < DAY
        and found.begin < anchor.period.end
        and anchor.period.begin < found.end
    ):
        begins, ends = 0, 1  # "June" holds "3 June" as much as the other way round
    return _step(begins, ends, lean, cycle)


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


def _around(step: int) -> tuple[int, ...]:
    return (step, 0, -step) if step else (0, -1, 1)


def _first_that_fits(values: list[str | None], parts: Parts) -> str | None:
    """The first that exists and falls on the weekday named, or else simply the first."""
    for value in values:
        found = period(value)
        if found and parts.weekday in (None, "WE", str(found.begin.isoweekday())):
            return value
    return values[0]
