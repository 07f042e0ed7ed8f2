"""The day on which a holiday falls. The lexicon's feasts.toml explains how each is described."""

from datetime import date, timedelta
from functools import lru_cache

from dateutil.easter import easter

_GREGORIAN_EASTERS = range(1583, 4100)


def fixed_day(holiday: str | None) -> tuple[int, int] | None:
    """The month and day of a holiday that never moves."""
    return (int(holiday[:2]), int(holiday[3:])) if holiday and holiday[0].isdigit() else None


def country(holiday: str) -> str | None:
    """The country whose calendar dates the holiday, if it takes one."""
    return holiday[:2] if holiday[0].isupper() else None


@lru_cache(maxsize=1024)
def month_and_day(holiday: str, year: int | None) -> tuple[int, int] | None:
    if (
        (fixed := fixed_day(holiday))
        or holiday == "?"
        or year is None
        or year not in _GREGORIAN_EASTERS
    ):
        return fixed
    source, days, *name = holiday.split(maxsplit=2)
    start = _observed(source, name[0], year) if name else easter(year)
    if start is None:
        return None
    day = start + timedelta(int(days))
    return day.month, day.day


def _observed(country: str, name: str, year: int) -> date | None:
    import holidays  # a tenth of a second that most texts never need

    kinds = holidays.country_holidays(country).supported_categories
    calendar = holidays.country_holidays(
        country, years=year, observed=False, language="en_US", categories=kinds
    )
    return min(calendar.get_named(name, lookup="startswith"), default=None)
