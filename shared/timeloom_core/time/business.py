"""Business days: those that are neither a weekend nor, in a named calendar, a holiday."""

from datetime import date
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from holidays import HolidayBase

# Forty years. Nobody counts further in business days, and each year's holidays take time to find.
_MOST_DAYS = 10_000
_FEWEST_A_YEAR = 200


def add_business_days(day: date, count: int, calendar: str | None) -> date | None:
    """The day itself never counts: one business day after a Saturday is Monday."""
    if abs(count) > _MOST_DAYS:
        return None
    years = abs(count) // _FEWEST_A_YEAR + 1
    found = np.busday_offset(
        np.datetime64(day),
        count,
        roll="backward" if count > 0 else "forward",
        busdaycal=_business_days(calendar, day.year - years, day.year + years),
    ).item()
    return found if isinstance(found, date) else None


def holidays_of(calendar: str, year: int | None = None) -> "HolidayBase":
    """A country's (US), a region's (GB-ENG) or a market's (NYSE). Any other is a `ValueError`."""
    import holidays  # slow to import, and most requests name no calendar

    place, _, region = calendar.upper().partition("-")
    if region in ("", *holidays.list_supported_countries().get(place, ())):
        if place in holidays.list_supported_financial():
            return holidays.financial_holidays(place, years=year)
        if place in holidays.list_supported_countries():
            return holidays.country_holidays(place, subdiv=region or None, years=year)
    raise ValueError(
        f"there is no holiday calendar {calendar!r}; name a country, a region or a market, "
        "such as US, GB-ENG or NYSE"
    )


@lru_cache(maxsize=256)
def _business_days(calendar: str | None, first_year: int, last_year: int) -> np.busdaycalendar:
    if calendar is None:
        return np.busdaycalendar()
    years = [_year(calendar, year) for year in range(max(first_year, 1), min(last_year, 9998) + 1)]
    return np.busdaycalendar(
        weekmask=[weekday not in years[0].weekend for weekday in range(7)],
        holidays=[day for year in years for day in year],
    )


_year = lru_cache(maxsize=1024)(holidays_of)
