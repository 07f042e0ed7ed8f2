"""Reading a unit, which can be a length ("two years") or pick a period ("last year")."""

from timeloom_timex.normalise.parsing.groups import END, Group
from timeloom_timex.normalise.parts import CLOCK_UNITS, UNITS, Amount, Parts, Pointer

POINTERS = {
    "last": Pointer(-1), "past": Pointer(-1), "latest": Pointer(-1), "this": Pointer(0),
    "next": Pointer(1), "coming": Pointer(1), "previous": Pointer(-1, from_story=True),
    "that": Pointer(0, from_story=True), "following": Pointer(1, from_story=True),
}  # fmt: skip
_IN_A_YEAR = {"half": 2, "quarter": 4, "month": 12, "week": 52}
_EPOCH_DIGITS = {"century": 2, "millennium": 1}


def read_unit(group: Group, rest: list[Group], parts: Parts) -> None:
    unit, count = group.head.meaning, group.quantity
    after = rest[0] if rest else END
    if count.kind == "ordinal" and (unit in _EPOCH_DIGITS or not group.head.plural):
        _read_nth(int(count.meaning), group, rest, parts)
    elif count.kind in ("several", "ordinal") or (group.head.plural and not count.meaning):
        _measure(None, group, parts)
    elif count.meaning:
        _measure(1 if count.kind == "article" else count.amount, group, parts)
    elif group.pointer == "last" and (unit == "day" or after.head.means("link", "of")):
        _read_nth(-1, group, rest, parts)
    elif parts.recurs or (after.head.kind == "direction" and not group.pointer):
        _measure(1, group, parts)  # "every week", "the week before"
    elif not (_introduces_date(group, rest, parts) or _picks_period(group, parts)):
        _measure(1, group, parts)


def pointer_of(group: Group) -> Pointer | None:
    # "Next day" and "the next year" go on from the story, but "next year" from today.
    if group.pointer == "next" and (group.definite or group.head.meaning in ("day", "MO")):
        return POINTERS["following"]
    return POINTERS.get(group.pointer or "")


def _measure(number: float | None, group: Group, parts: Parts) -> None:
    unit = group.head.meaning
    if parts.direction:
        return  # "the year-ago quarter"
    if parts.recurs and number == 1 and (parts.nth or parts.weekday):
        parts.unit = unit  # "the first Monday of every month"
    elif not parts.length or (number and _continues(parts.length[-1], unit)):
        parts.length += (Amount(number, unit),)
        parts.definite = parts.definite or group.definite or group.pointer is not None


def _continues(amount: Amount, unit: str) -> bool:
    """Tell "a year and a day" from "eight hours a day" and "weeks or months"."""
    return amount.number is not None and UNITS.index(unit) > UNITS.index(amount.unit)


def _read_nth(place: int, group: Group, rest: list[Group], parts: Parts) -> None:
    """The 18th century, the third quarter, the last day of May. -1 is the last."""
    unit = group.head.meaning
    if unit in _EPOCH_DIGITS and 0 < place <= 10 ** _EPOCH_DIGITS[unit]:
        parts.epoch = f"{place - 1:0{_EPOCH_DIGITS[unit]}}"
    elif unit in ("quarter", "half") and 0 != place <= _IN_A_YEAR[unit]:
        parts.year_part = f"{unit[0].upper()}{_IN_A_YEAR[unit] if place < 0 else place}"
    elif unit in ("day", "week") and place and _is_of_a_date(rest):
        parts.nth = (place, unit)
    else:
        _measure(1, group, parts)
        parts.place = place


def _is_of_a_date(rest: list[Group]) -> bool:
    return (
        bool(rest)
        and rest[0].head.means("link", "of")
        and any(
            group.head.kind in ("month", "unit", "holiday", "date") or group.head.is_year
            for group in rest
        )
    )


def _introduces_date(group: Group, rest: list[Group], parts: Parts) -> bool:
    """Read "the year 2000", "the month of May", "week 12 of 2021" and "the week of 3 May"."""
    unit = group.head.meaning
    first, second = (following.head for following in (*rest, END, END)[:2])
    if group.pointer:
        return False
    if unit == "week" and first.kind == "number" and (parts.year or len(rest) > 1):
        parts.year_part = f"W{rest.pop(0).head.meaning:0>2}"
    elif unit == "week" and (parts.holiday or _is_of_a_date(rest)):
        parts.around = unit
    elif unit == "year":
        is_numbered = first.kind in ("number", "short_year", "pair")
        return (
            first.is_year
            or parts.year is not None
            or (is_numbered and (parts.fiscal or group.definite))
        )
    elif unit == "month":
        return second.kind == "month"
    elif unit == "day":  # "end of day Thursday"
        return bool(parts.names_date) or first.kind in ("weekday", "day_name", "month", "date")
    else:
        return False
    return True


def _picks_period(group: Group, parts: Parts) -> bool:
    """Read "last week" and "the week", but not the lengths "the past week" and "week"."""
    unit, pointer = group.head.meaning, group.pointer
    if parts.direction or (parts.year_part and unit == "quarter"):
        return True
    if parts.unit:
        # "the same quarter last year", "last year's quarter"
        part = unit if parts.unit == "year" else parts.unit
        step = parts.pointer if parts.unit == "year" else pointer_of(group)
        if step and part in _IN_A_YEAR:
            parts.unit, parts.pointer = part, Pointer(step.step * _IN_A_YEAR[part], from_story=True)
        return True
    if unit == "fortnight" or unit in CLOCK_UNITS or pointer == "past":
        return False
    is_named = parts.fiscal or unit == "quarter"
    if pointer is None and not (is_named or group.definite or parts.mod in ("START", "MID", "END")):
        return False
    if pointer == "last" and group.definite and not is_named and unit != "century":
        return False
    if pointer in ("next", "coming") and group.definite and unit == "decade":
        return False
    parts.unit, parts.pointer, parts.definite = (
        unit,
        pointer_of(group),
        group.definite or not pointer,
    )
    return True
