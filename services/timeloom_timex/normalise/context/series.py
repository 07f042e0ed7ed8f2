"""Ranges and lists, whose items share what they leave out: "14-17 June", "2 to 5 pm"."""

from typing import NamedTuple

from timeloom_core import deadline
from timeloom_core.wire.recognize import Range
from timeloom_timex.normalise.context.borrowing import WEEKDAY, borrow, coarsest, finest, levels
from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.parsing.figures import clock_from_digits
from timeloom_timex.normalise.parts import Amount, Clock, Count, Date, Facet, Parts, Time, Year
from timeloom_timex.normalise.times import minute_of_day

_HALF_A_DAY = 12 * 60  # minutes
_LONGEST_SPAN = 80  # years, of a range whose end leaves out the century
_OTHER = {"am": "pm", "pm": "am"}


class Step(NamedTuple):
    """Two items in a row. Each is a cluster of expressions, the finest first."""

    earlier: list[Expression]
    later: list[Expression]
    is_range: bool


def share(steps: list[Step]) -> None:
    for earlier, later, is_range in steps:
        is_short = len(later[0].parts.number or "") == 2
        later[0].parts = _number_after(later[0].parts, earlier[0].parts)
        if is_range and is_short:
            _straddle(earlier[0], later[0])
    for step in reversed(steps):
        deadline.check()
        first, model = step.earlier[0], step.later[0].parts
        is_hour = step.is_range and model.time.clock and not model.names_date
        parts = _day_as_hour(first.parts) if is_hour else first.parts
        first.parts = _clock_before(_number_before(parts, model), model)
        _share_backwards(step)
    for step in steps:
        _share_forwards(step)


def _straddle(first: Expression, last: Expression) -> None:
    """In "the second half of 2012-13", the part is one of both years together, not of the first."""
    part, year = first.parts.date.year_part, last.parts.year
    if part is None or year.single != (first.parts.year.single or 0) + 1:
        return
    if part == "WI":
        first.parts = last.parts = first.parts._replace(year=year)
    else:
        first.parts = first.parts._replace(date=Date())


def _as(parts: Parts, role: Facet) -> Parts:
    """The parts, with their bare number in a role and no longer a year or an hour."""
    is_year = str(parts.year.number) == parts.number
    return parts._replace(number=None, time=Time(), year=Year() if is_year else parts.year) | role


def _number_after(parts: Parts, model: Parts) -> Parts:
    """Give a bare number the role of the item before: "29" after "1826", "17" after "June 14"."""
    digits, year = parts.number, model.year
    if digits is None:
        return parts
    if model.time.clock and (clock := clock_from_digits(digits)) and not _is_year(digits, model):
        return _as(parts, Time(clock=clock))._replace(number=digits)  # "at 1, 3 and 6 months"
    if len(digits) > 2 or not digits.isdigit():
        return parts
    if model.date.day is not None:
        has_turned = int(digits) < model.date.day  # "30 May to 2" is in June
        return _as(parts, Date(day=int(digits), month=None if has_turned else model.date.month))
    if year.era:
        return _as(parts, Year(int(digits), era=year.era))
    if year.single is not None and model.date.month is None:
        later = year.single + (int(digits) - year.single) % 10 ** len(digits)
        is_near = later - year.single <= _LONGEST_SPAN
        return _as(parts, year._replace(number=later)) if is_near else parts
    if model.count.place:
        return _as(parts, model.count._replace(place=int(digits)))  # "days 1 and 8"
    if model.date.is_numbered_week:
        return _as(parts, Date(f"W{digits:0>2}"))
    return parts


def _is_year(digits: str, model: Parts) -> bool:
    """Tell "5 pm, 2019" from "1800 to 2000 hours"."""
    is_military = model.time.clock and model.time.clock.settled and not model.names_date
    return len(digits) == 4 and not is_military


def _number_before(parts: Parts, model: Parts) -> Parts:
    """Give a bare number the role of the next item: "14" before "17 June", "2" before "5 pm"."""
    digits, date = parts.number, parts.date
    if date.day and not (date.month or date.weekday):  # "the 18th and 19th centuries"
        if model.year.span == "century":
            return Parts(model.year._replace(number=100 * (date.day - 1)), mod=parts.mod)
        if (model.date.year_part or "")[:1] == "Q":
            return Parts(date=Date(f"Q{date.day}"), mod=parts.mod)
    if model.year.era and parts.year.number and not parts.year.era:
        return parts._replace(year=parts.year._replace(era=model.year.era, no_century=False))
    if digits is None or (parts.time.clock and not model.is_duration):
        return parts  # "at 5" stands, except in "at 1, 3 and 6 months"
    if model.time.clock and (clock := clock_from_digits(digits)) and not _is_year(digits, model):
        return _as(parts, Time(clock=clock))
    if model.count.length and (parts.year.number is None or len(digits) == 3):
        length = (Amount(float(digits), model.count.length[0].unit),)
        return _as(parts, Count(length, model.count.direction))
    if len(digits) <= 2 and model.date.day is not None:
        return _as(parts, Date(day=int(digits)))
    if len(digits) <= 2 and model.year.era:
        return _as(parts, Year(int(digits), era=model.year.era))
    return parts


def _day_as_hour(parts: Parts) -> Parts:
    """As in "Thursday 1-2 pm"."""
    date = parts.date
    if not (date.weekday and date.day and date.day <= 12) or date.month or parts.names_time:
        return parts
    return parts._replace(date=Date(weekday=date.weekday)) | Time(
        clock=Clock(date.day, settled=False)
    )


def _clock_before(parts: Parts, later: Parts) -> Parts:
    """In "2 to 5 pm EST" the first is pm and EST too, but in "9 to 5 pm" it is am."""
    time = parts.time
    if time.clock is None or later.time.clock is None:
        return parts
    parts |= Time(zone=time.zone or later.time.zone)
    meridiem = later.time.meridiem
    if not meridiem or time.meridiem or time.day_part or time.clock.settled:
        return parts
    alike = parts | Time(meridiem=meridiem)
    return parts | Time(meridiem=_OTHER[meridiem]) if _is_after(alike, later) else alike


def _clock_after(parts: Parts, earlier: Parts) -> Parts:
    """The end of "7 am until 5" is the first five o'clock to come."""
    time, start = parts.time, minute_of_day(earlier)
    if start is None or time.clock is None or time.clock.settled or time.meridiem or time.day_part:
        return parts
    ahead = ((time.clock.hour * 60 + time.clock.minute) - start - 1) % _HALF_A_DAY + 1
    return parts | Time(meridiem="pm" if (start + ahead) // _HALF_A_DAY % 2 else "am")


def _share_backwards(step: Step) -> None:
    first, last = step.earlier[0], step.later[0]
    if (
        first.parts.period.pointer
        or (last.parts.recurrence.recurs and not first.parts.time.clock)
        or finest(first.parts) != finest(last.parts)
    ):
        return
    if coarsest(first.parts) <= coarsest(last.parts):
        return
    for member in step.earlier:
        borrow(member, last)
    earlier, later = first.parts, last.parts
    if not step.is_range:
        return
    year = earlier.year
    if year.single and not year.era and (earlier.date.month or 0) > (later.date.month or 12):
        for member in step.earlier:
            member.parts |= Year(year.single - 1)  # "28 December to 3 January 2022"
    elif earlier.date.day == later.date.day and _is_after(earlier, _clock_after(later, earlier)):
        first.days_later = -1
        first.assumptions.append("the date is the one on which the range ends")


def _share_forwards(step: Step) -> None:
    first, last = step.earlier[0], step.later[0]
    earlier = first.parts
    if earlier.time.clock and last.parts.time.clock:
        last.parts |= Time(zone=last.parts.time.zone or earlier.time.zone)
        if step.is_range and (first.lender == last.id or not last.parts.names_date):
            last.parts = _clock_after(last.parts, earlier)
        elif not (last.parts.names_date or last.parts.time.day_part or last.parts.time.meridiem):
            last.parts |= Time(earlier.time.day_part)  # "tonight at 8 or 9"
    recurs = earlier.recurrence.recurs
    if recurs and not last.parts.recurrence.recurs and coarsest(last.parts) >= WEEKDAY:
        borrow(last, first)
    if recurs != last.parts.recurrence.recurs:
        return  # "every Tuesday until June"
    # A weekday counts on in "Monday to Friday", not in "Monday or Friday" or "3 May to Friday".
    is_weekday = levels(last.parts) == WEEKDAY
    if levels(earlier) and (not is_weekday or (step.is_range and levels(earlier) == WEEKDAY)):
        for member in step.later:
            member.follows = first
    if step.is_range and earlier.is_duration == last.parts.is_duration and not first.range:
        first.range = last.range = Range(first=first.id, last=last.id)
        first.runs_to = last


def _is_after(one: Parts, other: Parts) -> bool:
    return (minute_of_day(one) or 0) > (minute_of_day(other) or 0)
