"""Expressions that complete each other: "noon on Friday", "14-17 June", "May and June 2019"."""

from copy import copy
from itertools import pairwise
from typing import Any

from timeloom_core.wire.recognize import Range
from timeloom_timex.normalise.clocks import clock_from_digits, write_clock
from timeloom_timex.normalise.expression import Expression
from timeloom_timex.normalise.lexicon import CONTEXT, plain
from timeloom_timex.normalise.parts import Amount, Parts

_LONGEST_JOINT = 24

# The levels of a date, from coarse to fine, as bits.
_YEAR, _MONTH, _DAY, _WEEKDAY, _DAY_PART, _CLOCK = (1 << bit for bit in range(6))
_FIELDS = {
    _YEAR: (
        "year",
        "era",
        "no_century",
        "fiscal",
        "unit",
        "definite",
        "length",
        "direction",
        "origin",
    ),
    _MONTH: ("month", "year_part", "holiday"),
    _DAY: ("day", "numeric", "nth"),
    _WEEKDAY: ("weekday", "recurs", "quant"),
    _DAY_PART: ("day_part",),
}
# What would place an expression whose coarsest level is the key.
_COMPLETED_BY = {
    _MONTH: _YEAR, _DAY: _MONTH, _WEEKDAY: _DAY, _DAY_PART: _DAY | _WEEKDAY,
    _CLOCK: _DAY | _WEEKDAY | _DAY_PART,
}  # fmt: skip
_UNIT_LEVELS = {
    "year": _YEAR,
    "month": _YEAR | _MONTH,
    "week": _YEAR | _MONTH | _DAY,
    "day": _YEAR | _MONTH | _DAY,
}


def connect(expressions: list[Expression]) -> None:
    """Let each expression borrow what it leaves out, and mark the ranges."""
    joints = [
        (left, joint, right)
        for left, right in pairwise(expressions)
        if 0 <= right.mention.start - left.mention.end <= _LONGEST_JOINT
        and (joint := _joint(left, right))
    ]
    # Each expression's group: those that describe one time together, the finest first.
    groups = {member: [member] for left, _, right in joints for member in (left, right)}
    # A comma binds last: "4 May at 10:00, 5 May at 11:00".
    for kinds in (("part", "time"), ("comma",)):
        for left, joint, right in joints:
            if joint in kinds:
                _join(groups, left, right, times_only=joint == "time")
    series = [
        (groups[left], joint, groups[right])
        for left, joint, right in joints
        if joint in ("range", "list", "comma") and groups[left] is not groups[right]
    ]
    for first, _, last in series:
        if (number := last[0].parts.number) and len(number) <= 2:
            _read_after(last[0], number, first[0].parts)
    for first, joint, last in reversed(series):
        _share_backwards(first, last[0], is_range=joint == "range")
    for first, joint, last in series:
        _share_forwards(first[0], last, is_range=joint == "range")


def _joint(left: Expression, right: Expression) -> str | None:
    gap = plain(left.text[left.mention.end : right.mention.start]).replace(">", " ")
    words = " ".join(gap.replace(",", " ").split())
    if not words:
        return None if gap.count("\n") > 1 else "comma" if "," in gap or "\n" in gap else "part"
    joint = CONTEXT["joint"].get(words)
    if joint is None and left.parts.clock and words.replace(" ", "").isalpha():
        # "5:34 am Baghdad time on 20 March"
        return "time" if CONTEXT["joint"].get(words.split()[-1]) == "part" else None
    between = any(CONTEXT["preposition"].get(word) == "between" for word in left.before[-2:])
    return "range" if joint == "list" and between else joint


def _levels(parts: Parts) -> int:
    if parts.length and not (parts.direction or parts.recurs):
        return 0
    unit = parts.unit or (parts.length[-1].unit if parts.length else "")
    return (
        _UNIT_LEVELS.get(unit, 0)
        | _YEAR * (parts.year is not None)
        | _MONTH * parts.names_year_field
        | _DAY * (parts.day is not None or bool(parts.holiday or parts.nth))
        | _WEEKDAY * (parts.weekday is not None)
        | _DAY_PART * (parts.day_part is not None)
        | _CLOCK * (parts.clock is not None)
    )


def _coarsest(levels: int) -> int:
    return levels & -levels


def _join(
    groups: dict[Expression, list[Expression]],
    left: Expression,
    right: Expression,
    *,
    times_only: bool,
) -> None:
    finer, coarser = sorted(
        (groups[left], groups[right]), key=lambda group: -_levels(group[0].parts)
    )
    head, lender = finer[0], coarser[0]
    needs, gives = _levels(head.parts), _levels(lender.parts)
    is_time = _coarsest(needs) >= _DAY_PART
    if (
        needs & gives
        or not gives & _COMPLETED_BY.get(_coarsest(needs), 0)
        or (times_only and not is_time)
        or (is_time and lender.parts.unit == "week" and not lender.parts.weekday)
        or (head.parts.pointer and not lender.parts.unit and not head.parts.weekday)
    ):
        return
    for member in finer:
        _borrow(member, lender)
    finer += coarser
    groups.update(dict.fromkeys(coarser, finer))


def _borrow(borrower: Expression, lender: Expression) -> None:
    """Take every level that is coarser than those the borrower has."""
    own = _coarsest(_levels(borrower.parts))
    fields = {
        name: getattr(lender.parts, name)
        for level, names in _FIELDS.items()
        if level < own
        for name in names
    }
    fields["pointer"] = lender.parts.pointer or borrower.parts.pointer
    _change(
        borrower,
        **{
            name: field
            for name, field in fields.items()
            if field is not None and field is not False
        },
    )
    borrower.lender = lender.lender or lender.id


def _change(expression: Expression, **fields: Any) -> None:
    expression.parts = copy(expression.parts)
    for name, field in fields.items():
        setattr(expression.parts, name, field)


def _share_backwards(group: list[Expression], last: Expression, *, is_range: bool) -> None:
    first, later = group[0], last.parts
    if (number := first.parts.number) and not (first.parts.names_year_field or first.parts.era):
        _read_like(first, number, later)
    parts = first.parts
    if later.epoch and parts.day and not parts.month:  # "the 18th and 19th centuries"
        _change(first, day=None, epoch=f"{parts.day - 1:02}", era=later.era)
    if parts.year and later.era and not parts.era:
        _change(first, era=later.era, no_century=False)
    if parts.clock and later.clock:
        _share_clock(first, later)
    levels, later_levels = _levels(first.parts), _levels(later)
    same_grain = levels.bit_length() == later_levels.bit_length()
    if not (same_grain and _coarsest(later_levels) < _coarsest(levels)) or first.parts.pointer:
        return
    for member in group:
        _borrow(member, last)
    parts = first.parts
    if is_range and parts.year and not parts.era and (parts.month or 0) > (later.month or 13):
        for member in group:
            _change(member, year=parts.year - 1)
    elif is_range and levels >= _CLOCK > levels >> 1 and _time_of_day(parts) > _time_of_day(later):
        first.days_later = -1


def _share_forwards(first: Expression, group: list[Expression], *, is_range: bool) -> None:
    last, earlier = group[0], first.parts
    if last.parts.clock and earlier.clock and not last.parts.zone:
        _change(last, zone=earlier.zone)
    if earlier.recurs and not last.parts.recurs and _levels(last.parts) >= _WEEKDAY:
        _borrow(last, first)
        _change(last, recurs=True, quant=earlier.quant)
    # "Monday to Friday" counts on from the Monday, but "14 May to Friday" and "Monday or Friday" do not.
    is_weekday = _levels(last.parts) == _WEEKDAY
    if _levels(earlier) and (not is_weekday or (is_range and _levels(earlier) == _WEEKDAY)):
        for member in group:
            member.follows = first
    if is_range and bool(_levels(earlier)) == bool(_levels(last.parts)) and not first.range:
        first.range = last.range = Range(first=first.id, last=last.id)


def _read_like(expression: Expression, number: str, model: Parts) -> None:
    """Give a bare number the role of the next item: "14" before "17 June", "2" before "5 pm"."""
    if model.clock and len(number) <= 2:
        _change(expression, clock=clock_from_digits(number), number=None)
    elif model.length and len(number) < 4:
        length = (Amount(float(number), model.length[0].unit),)
        _change(expression, year=None, number=None, length=length, direction=model.direction)
    elif len(number) <= 2 and (model.day is not None or (model.number and len(model.number) <= 2)):
        _change(expression, day=int(number), number=None)
    elif model.era:
        _change(expression, year=int(number), number=None)


def _read_after(expression: Expression, number: str, model: Parts) -> None:
    """Give a bare number the role of the item before: "29" after "1826", "17" after "June 14"."""
    if model.clock:
        _change(expression, clock=clock_from_digits(number), number=None)
    elif model.day is not None:
        _change(expression, day=int(number), number=None, month=model.month)
    elif model.year is not None and not (model.era or model.month):
        scale = 10 ** len(number)
        year = model.year + (int(number) - model.year) % scale
        _change(
            expression, year=year, no_century=model.no_century, fiscal=model.fiscal, number=None
        )
    elif model.era:
        _change(expression, year=int(number), era=model.era, number=None)


def _share_clock(first: Expression, later: Parts) -> None:
    """In "2 to 5 pm EST" the first is pm and EST too, but in "9 to 5 pm" it is am."""
    clock = first.parts.clock
    _change(first, zone=first.parts.zone or later.zone)
    if clock and not clock.settled and later.meridiem and not first.parts.meridiem:
        _change(first, meridiem=later.meridiem)
        if _time_of_day(first.parts) > _time_of_day(later):
            _change(first, meridiem="am" if later.meridiem == "pm" else "pm")


def _time_of_day(parts: Parts) -> str:
    written = write_clock(parts, parts.clock, []) if parts.clock else None
    return written[0] if written else ""
