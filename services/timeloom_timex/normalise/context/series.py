"""Ranges and lists, whose items share what they leave out: "14-17 June", "2 to 5 pm"."""

from typing import NamedTuple

from timeloom_core import deadline
from timeloom_core.wire.recognize import Range
from timeloom_timex.normalise.context.borrowing import (
    WEEKDAY,
    borrow,
    change,
    coarsest,
    finest,
    levels,
)
from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.parsing.clocks import clock_from_digits
from timeloom_timex.normalise.parts import Amount, Parts
from timeloom_timex.normalise.times import write_clock


class Step(NamedTuple):
    """Two items in a row. Each is a cluster of expressions, the finest first."""

    earlier: list[Expression]
    later: list[Expression]
    is_range: bool


def share(steps: list[Step]) -> None:
    for earlier, later, _ in steps:
        _number_after(later[0], earlier[0].parts)
    for step in reversed(steps):
        deadline.check()
        _number_before(step.earlier[0], step.later[0].parts)
        _share_clock(step.earlier[0], step.later[0].parts)
        _share_backwards(step)
    for step in steps:
        _share_forwards(step)


def _number_after(expression: Expression, model: Parts) -> None:
    """Give a bare number the role of the item before: "29" after "1826", "17" after "June 14"."""
    digits = expression.parts.number
    if digits is None or len(digits) > 2:
        return
    if model.clock:
        change(expression, clock=clock_from_digits(digits))
    elif model.day is not None:
        change(expression, day=int(digits), month=model.month, number=None)
    elif model.era:
        change(expression, year=int(digits), era=model.era, number=None)
    elif model.year is not None and model.month is None:
        year = model.year + (int(digits) - model.year) % 10 ** len(digits)
        change(expression, year=year, no_century=model.no_century, fiscal=model.fiscal, number=None)


def _number_before(expression: Expression, model: Parts) -> None:
    """Give a bare number the role of the next item: "14" before "17 June", "2" before "5 pm"."""
    parts = expression.parts
    digits = parts.number
    if model.epoch and parts.day and not parts.month:  # "the 18th and 19th centuries"
        change(expression, day=None, epoch=f"{parts.day - 1:02}", era=model.era)
    elif model.era and parts.year and not parts.era:
        change(expression, era=model.era, no_century=False)
    elif digits is None or parts.names_year_field or parts.era:
        return
    elif parts.clock and not model.is_duration:
        return  # "at 5" stands, except in "at 1, 3 and 6 months"
    elif model.clock and (parts.year is None or len(digits) == 3):
        change(expression, clock=clock_from_digits(digits), year=None, number=None)
    elif model.length and (parts.year is None or len(digits) == 3):
        length = (Amount(float(digits), model.length[0].unit),)
        change(
            expression, length=length, direction=model.direction, year=None, clock=None, number=None
        )
    elif len(digits) <= 2 and model.day is not None:
        change(expression, day=int(digits), number=None)
    elif len(digits) <= 2 and model.era:
        change(expression, year=int(digits), era=model.era, number=None)


def _share_clock(expression: Expression, later: Parts) -> None:
    """In "2 to 5 pm EST" the first is pm and EST too, but in "9 to 5 pm" it is am."""
    parts = expression.parts
    if parts.clock is None or later.clock is None:
        return
    change(expression, zone=parts.zone or later.zone)
    if later.meridiem and not (parts.meridiem or parts.clock.settled):
        change(expression, meridiem=later.meridiem)
        if _time_of_day(expression.parts) > _time_of_day(later):
            change(expression, meridiem="am" if later.meridiem == "pm" else "pm")


def _share_backwards(step: Step) -> None:
    first, last = step.earlier[0], step.later[0]
    if (
        first.parts.pointer
        or (last.parts.recurs and not first.parts.clock)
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
    if earlier.year and not earlier.era and (earlier.month or 0) > (later.month or 12):
        for member in step.earlier:
            change(member, year=earlier.year - 1)  # "28 December to 3 January 2022"
    elif earlier.day == later.day and _time_of_day(earlier) > _time_of_day(later):
        first.days_later = -1
        first.assumptions.append("the date is the one on which the range ends")


def _share_forwards(step: Step) -> None:
    first, last = step.earlier[0], step.later[0]
    earlier = first.parts
    if earlier.clock and last.parts.clock and not last.parts.zone:
        change(last, zone=earlier.zone)
    if earlier.recurs and not last.parts.recurs and coarsest(last.parts) >= WEEKDAY:
        borrow(last, first)
    if earlier.recurs != last.parts.recurs:
        return  # "every Tuesday until June"
    # A weekday counts on in "Monday to Friday", not in "Monday or Friday" or "3 May to Friday".
    is_weekday = levels(last.parts) == WEEKDAY
    if levels(earlier) and (not is_weekday or (step.is_range and levels(earlier) == WEEKDAY)):
        for member in step.later:
            member.follows = first
    if step.is_range and earlier.is_duration == last.parts.is_duration and not first.range:
        first.range = last.range = Range(first=first.id, last=last.id)


def _time_of_day(parts: Parts) -> tuple[int, str]:
    written = write_clock(parts, parts.clock, []) if parts.clock else None
    return written[::-1] if written else (0, "")
