"""Filling in one expression from another, level by level."""

from copy import copy
from typing import Any

from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.parts import Parts

# The levels of a date, from coarse to fine, as bits.
YEAR, MONTH, DAY, WEEKDAY, DAY_PART, CLOCK = (1 << bit for bit in range(6))

_COUNTED = ("unit", "definite", "length", "direction", "origin", "recurs", "quant")
_FIELDS = {
    YEAR: ("year", "era", "no_century", "fiscal", "pointer", *_COUNTED),
    MONTH: ("month", "year_part", "holiday"),
    DAY: ("day", "numeric", "nth"),
    WEEKDAY: ("weekday",),
    DAY_PART: ("day_part",),
}
# The levels that "last year" or "two days later" settles.
_COUNTED_LEVELS = {"year": YEAR, "month": YEAR | MONTH} | dict.fromkeys(
    ("week", "day"), YEAR | MONTH | DAY
)


def levels(parts: Parts) -> int:
    """The levels that the parts state. A duration states none."""
    if parts.is_duration:
        return 0
    unit = parts.unit or (parts.length[-1].unit if parts.length else "")
    return (
        _COUNTED_LEVELS.get(unit, 0)
        | YEAR * (parts.year is not None)
        | MONTH * parts.names_year_field
        | DAY * (parts.day is not None or bool(parts.holiday or parts.nth))
        | WEEKDAY * (parts.weekday is not None)
        | DAY_PART * (parts.day_part is not None)
        | CLOCK * (parts.clock is not None)
    )


def coarsest(parts: Parts) -> int:
    stated = levels(parts)
    return stated & -stated


def finest(parts: Parts) -> int:
    return 1 << levels(parts).bit_length() >> 1


def borrow(borrower: Expression, lender: Expression) -> None:
    """Take every level that is coarser than those the borrower has."""
    own = coarsest(borrower.parts)
    wanted = (name for level, names in _FIELDS.items() if level < own for name in names)
    change(borrower, **{name: field for name in wanted if (field := getattr(lender.parts, name))})
    borrower.lender = lender.lender or lender.id


def change(expression: Expression, **fields: Any) -> None:
    expression.parts = copy(expression.parts)
    for name, field in fields.items():
        setattr(expression.parts, name, field)
