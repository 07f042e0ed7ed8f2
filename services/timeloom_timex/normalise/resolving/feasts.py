"""The day on which a holiday falls. The lexicon's feasts.toml explains how each is described."""

import re
from datetime import date, timedelta
from functools import cache, lru_cache
from typing import NamedTuple

from dateutil.easter import EASTER_ORTHODOX, easter

_GREGORIAN_EASTERS = range(1583, 4100)
_HINDU_YEARS = range(2001, 2036)  # as far as the tables in `holidays` reach
_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_DESCRIPTION = re.compile(
    r"""(?: (?P<month>\d\d)-(?P<day>\d\d) (?:\ (?P<weekday>\w\w))? (?:\ (?P<custom>\w\w))?
          | (?P<source>\w+)\ (?P<days_later>[+-]\d+) (?:\ (?P<name>[^,]+))? | \? )
        (?:,\ (?P<length>\d+)\ days)? (?P<last>,\ last)?""",
    re.VERBOSE,
)


class Feast(NamedTuple):
    start: tuple[int, int] | None  # a month and day
    weekday: str | None
    source: str | None  # an Easter, or a country
    name: str | None
    days_later: int
    length: int
    country: str | None  # whose custom it follows


@cache
def feast(holiday: str) -> Feast:
    found = _DESCRIPTION.fullmatch(holiday)
    assert found, holiday
    length = int(found["length"] or 1)
    return Feast(
        (int(found["month"]), int(found["day"])) if found["month"] else None,
        found["weekday"],
        found["source"],
        found["name"],
        int(found["days_later"] or 0) + (length - 1 if found["last"] else 0),
        length,
        found["source"] if found["name"] else found["custom"],
    )


def last_day(holiday: str) -> str:
    """The description of the day on which a feast ends."""
    return f"{holiday}, last" if feast(holiday).length > 1 else holiday


def guesses(holiday: str) -> list[str]:
    *_, length, country = feast(holiday)
    kept = [f"the holiday is the one kept in {country}"] if country else []
    return kept + ([f"the value is one of the feast's {length} days"] if length > 1 else [])


def fixed_day(holiday: str | None) -> tuple[int, int] | None:
    """The month and day of a holiday that never moves."""
    known = feast(holiday) if holiday else None
    return known.start if known and not (known.weekday or known.days_later) else None


@lru_cache(maxsize=1024)
def month_and_day(holiday: str, year: int | None) -> tuple[int, int] | None:
    if (fixed := fixed_day(holiday)) or year is None or year not in _GREGORIAN_EASTERS:
        return fixed
    known = feast(holiday)
    days = (start + timedelta(known.days_later) for start in _starts(known, year))
    return next(((day.month, day.day) for day in days if day.year == year), None)


def _starts(known: Feast, year: int) -> list[date]:
    """The days to count from. A feast of the year before may reach into this one."""
    if known.start:
        days = [date(near, *known.start) for near in (year, year - 1)]
        if known.weekday is None:
            return days
        return [
            day + timedelta((_WEEKDAYS.index(known.weekday) - day.weekday()) % 7) for day in days
        ]
    if known.source and known.name:
        kept = {day for near in (year - 1, year) for day in _kept(known.source, known.name, near)}
        return sorted(day for day in kept if day - timedelta(1) not in kept)
    if known.source:
        return [easter(year, EASTER_ORTHODOX) if known.source == "orthodox" else easter(year)]
    return []


def _kept(country: str, name: str, year: int) -> list[date]:
    # "Dussehra (Saptami)" is not Dussehra, but "Ashura (estimated)" is Ashura.
    named = [(title.removesuffix(" (estimated)"), day) for title, day in _calendar(country, year)]
    exact = [day for title, day in named if title == name]
    return exact or [day for title, day in named if title.startswith(f"{name} ")]


@lru_cache(maxsize=256)
def _calendar(country: str, year: int) -> list[tuple[str, date]]:
    if country == "IN" and year not in _HINDU_YEARS:
        return []
    import holidays  # a tenth of a second that most texts never need

    kinds = holidays.country_holidays(country).supported_categories
    # Israel moves some days off the Sabbath. Elsewhere, only the day of rest moves.
    calendar = holidays.country_holidays(
        country, years=year, observed=country == "IL", language="en_US", categories=kinds
    )
    return [(title, day) for day in calendar for title in calendar.get_list(day)]
