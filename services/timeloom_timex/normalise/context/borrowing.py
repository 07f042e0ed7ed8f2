"""Filling in one expression from another, level by level."""

from functools import lru_cache

from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.parts import Date, Parts, Recurrence, Time
from timeloom_timex.normalise.times import minute_of_day

# The levels of a date, from coarse to fine, as bits.
YEAR, MONTH, DAY, WEEKDAY, DAY_PART, CLOCK = (1 << bit for bit in range(6))

# The levels that "last year" or "two days later" settles.
_COUNTED_LEVELS = {"year": YEAR, "month": YEAR | MONTH} | dict.fromkeys(
    ("week", "day"), YEAR | MONTH | DAY
)


@lru_cache(maxsize=4096)
def levels(parts: Parts) -> int:
    """The levels that the parts state. A duration states none."""
    if parts.is_duration:
        return 0
    date, length = parts.date, parts.count.length
    unit = parts.period.unit or (length[-1].unit if length else "")
    return (
        _COUNTED_LEVELS.get(unit, 0)
        | YEAR * (parts.year.single is not None)
        | MONTH * date.is_yearly
        | DAY * (date.day is not None or bool(date.holiday or date.nth))
        | WEEKDAY * (date.weekday is not None)
        | DAY_PART * (parts.time.day_part is not None)
        | CLOCK * (parts.time.clock is not None)
    )


def coarsest(parts: Parts) -> int:
    stated = levels(parts)
    return stated & -stated


def finest(parts: Parts) -> int:
    return 1 << levels(parts).bit_length() >> 1


def borrow(borrower: Expression, lender: Expression) -> None:
    """Take every level that is coarser than those the borrower has."""
    parts, lent = borrower.parts, lender.parts
    own, date = coarsest(parts), lent.date
    if own > YEAR:
        parts = parts | lent.year | lent.period | lent.count
        parts |= Recurrence(lent.recurrence.recurs, lent.recurrence.quant)
    if own > MONTH:
        parts |= Date(date.year_part, date.holiday, date.month)
    if own > DAY:
        parts |= Date(day=date.day, nth=date.nth, around=date.around, numeric=date.numeric)
    if own > WEEKDAY:
        parts |= Date(weekday=date.weekday)
    # The clock in "in the afternoon (0300 GMT)" is in another zone's day.
    if own > DAY_PART and minute_of_day(parts | Time(lent.time.day_part)) is not None:
        parts |= Time(lent.time.day_part)
    borrower.parts, borrower.lender = parts, lender.lender or lender.id
