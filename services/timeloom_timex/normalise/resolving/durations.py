"""Writing lengths as ISO 8601 durations."""

from functools import lru_cache

from timeloom_timex.normalise.parts import CLOCK_UNITS, Amount

# In ISO 8601's order. Centuries and millennia keep their own designators only when vague.
_DESIGNATORS = {
    "millennium": "ML", "century": "CE", "year": "Y", "quarter": "Q", "month": "M",
    "week": "W", "day": "D", "hour": "H", "minute": "M", "second": "S",
}  # fmt: skip
_WRITTEN_AS = {
    "millennium": (1000, "year"), "century": (100, "year"), "decade": (10, "year"),
    "half": (6, "month"), "fortnight": (2, "week"), "millisecond": (0.001, "second"),
}  # fmt: skip
_DIVIDES_INTO = {
    "year": (12, "month"), "quarter": (3, "month"), "day": (24, "hour"), "hour": (60, "minute"),
    "minute": (60, "second"),
}  # fmt: skip


@lru_cache(maxsize=1024)
def write_duration(length: tuple[Amount, ...]) -> str:
    amounts = in_iso_units(length)
    days = time = ""
    for unit, designator in _DESIGNATORS.items():
        if unit in CLOCK_UNITS and unit in amounts:
            time += _written(amounts[unit]) + designator
        elif unit in amounts:
            days += _written(amounts[unit]) + designator
    return f"P{days}T{time}" if time else f"P{days}"


def _written(number: float | None) -> str:
    return "X" if number is None else f"{number:f}".rstrip("0").rstrip(".")


def in_iso_units(length: tuple[Amount, ...]) -> dict[str, float | None]:
    """The number of each unit: a fortnight is 2 weeks, and 1.5 hours is 1 hour and 30 minutes."""
    amounts: dict[str, float | None] = {}
    for number, unit in length:
        if unit in _WRITTEN_AS and (number is not None or unit not in _DESIGNATORS):
            factor, unit = _WRITTEN_AS[unit]
            number = None if number is None else round(number * factor, 6)
        if number is not None and number % 1 and unit in _DIVIDES_INTO:
            factor, smaller = _DIVIDES_INTO[unit]
            if (rest := round(number % 1 * factor, 6)).is_integer():
                amounts |= {unit: number // 1 + (amounts.get(unit) or 0)} if number > 1 else {}
                number, unit = rest, smaller
        amounts[unit] = number and number + (amounts.get(unit) or 0)  # a decade and two years
    return amounts
