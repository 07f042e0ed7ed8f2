"""Dates, clocks and lengths that are written in figures alone."""

import re
from datetime import date, timedelta

from timeloom_timex.normalise.parts import Amount, Clock, Date, Parts, Unreadable, Year

_CLOCK = re.compile(r"(\d\d??)(?:[:.h]?(\d\d)(?:[:.]?(\d\d(?:[.,]\d+)?))?)?")
_ISO_AMOUNT = re.compile(r"([\d.,]+)([a-z])")
_ISO_UNITS = (
    {"y": "year", "m": "month", "w": "week", "d": "day"},
    {"h": "hour", "m": "minute", "s": "second"},
)


def clock_from_digits(digits: str) -> Clock | None:
    """7, 7.30, 730, 0730, 7h30, 07:30 or 07:30:15.250."""
    match = _CLOCK.fullmatch(digits)
    if match is None:
        return None
    hour, minute, second = match.groups("")
    is_military = (len(digits) == 4 and digits.isdigit()) or "h" in digits
    settled = hour[0] == "0" or int(hour) > 12 or bool(second) or is_military
    return Clock(int(hour), int(minute or 0), second.replace(",", "."), settled)


def year_from_digits(digits: str) -> Year:
    return Year(int(digits), no_century=len(digits) <= 2)


def numeric_date(figures: str) -> tuple[Year, Date]:
    """2021-04-07, 04/07/21, 09/2021, 4/7, 20210407 or 07042021."""
    if figures.isdigit():
        year_first = figures[4:6] <= "12"
        cuts = (4, 6) if year_first else (2, 4)
        figures = f"{figures[: cuts[0]]}-{figures[cuts[0] : cuts[1]]}-{figures[cuts[1] :]}"
    first, mark, second, *rest = re.split(r"(\D)", figures)
    third = rest[-1] if rest else None
    if third and (len(first) > 2 or int(first) > 31):
        return year_from_digits(first), Date(month=int(second), day=int(third))
    if len(first) > 2:
        if len(second) > 2 or int(second) > 12:
            raise Unreadable("it names two years")
        return year_from_digits(first), Date(month=int(second))
    if not third and (len(second) > 2 or int(second) > 31):
        return year_from_digits(second), Date(month=int(first))
    return year_from_digits(third) if third else Year(), _either_way(int(first), mark, int(second))


def _either_way(first: int, mark: str, second: int) -> Date:
    """Month first, unless only the other order can be meant."""
    if first > 12 >= second:
        return Date(month=second, day=first, day_first=True)
    if second > 12 >= first:
        return Date(month=first, day=second, day_first=False)
    return Date(month=first, day=second, numeric=mark if first != second else None)


def iso_week(figures: str) -> tuple[Year, Date]:
    """2021-W14 or 2021W143."""
    digits = re.sub(r"\D", "", figures)
    return Year(int(digits[:4])), Date(f"W{digits[4:6]}", weekday=digits[6:] or None)


def iso_ordinal(figures: str) -> tuple[Year, Date]:
    """2021-097."""
    year, place = map(int, figures.split("-"))
    day = date(year, 1, 1) + timedelta(place - 1)
    if day.year != year:
        raise Unreadable(f"{year} has no day {place}")
    return Year(year), Date(month=day.month, day=day.day)


def iso_length(figures: str) -> tuple[Amount, ...]:
    """P3Y6M or PT1H30M."""
    return tuple(
        Amount(float(number.replace(",", ".")), units[designator])
        for half, units in zip(figures.split("t"), _ISO_UNITS, strict=False)
        for number, designator in _ISO_AMOUNT.findall(half)
    )


def fiscal_year(parts: Parts, years: str) -> Parts:
    """2023/24 is named after the year in which it ends."""
    first, last = re.split(r"\D", years)
    ending = first[: -len(last)] + last
    year = int(ending) + (10 ** len(last) if int(ending) < int(first) else 0)  # 1999/00
    return parts & year_from_digits(ending)._replace(number=year)
